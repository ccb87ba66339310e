"""Which moves are open to whom. The panel's buttons are drawn from this."""

from bot.games.breaking_the_ice import awards, moves, webs
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.moves import Move
from bot.games.breaking_the_ice.sheet import (
    MOST_COMPATIBILITIES,
    MOST_LEVELS,
    MOST_TRAITS,
    MOST_TURNS,
    PLAYERS,
    Sheet,
)
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Seat


def open_moves(game: at.Game, seat: Seat) -> list[Move]:
    """The moves that take the game forward. Edits to the sheet are always open, and not listed."""
    stage, sheet = game.stage, game.sheet
    match stage:
        case Turn():
            shared: list[Move] = [] if stage.attraction else [moves.RollAttraction()]
            return shared + (_active(stage, sheet) if seat == stage.active else _guide(stage, sheet))
        case at.Webs(to_paste=(_, *_)):
            return [
                *map(moves.SetWeb, stage.to_paste),
                moves.PaceWebs(1),
                moves.PaceWebs(3),
                moves.SkipWebs(),
            ]
        case at.Webs():
            adding: list[Move] = [moves.AddWords()] if webs.webs_awaiting(sheet, seat) else []
            return [*adding, moves.PaceWebs(3 if stage.words_a_go == 1 else 1), moves.SkipWebs()]
        case at.Names() | at.Conflicts():
            return [moves.Describe(who) for who in PLAYERS]
        case at.Traits():
            return [moves.SetTraits(who) for who in PLAYERS]
        case at.BetweenTurns():
            return [moves.NextTurn(), moves.EndDate()] if stage.played < MOST_TURNS else [moves.EndDate()]
        case at.Doubts():
            return [moves.Retell(), moves.BeginLastDate()] if sheet.doubts else [moves.Retell()]
    return list(_ALWAYS[stage.kind])


_ALWAYS: dict[str, list[Move]] = {
    "tone": [moves.SetTone()],
    "setting": [moves.SetSetting()],
    "opening": [moves.OpenDate(0), moves.OpenDate(1), moves.OpenDate()],
    "end_of_date": [moves.RollLevels()],
    "saves": [moves.SaveLevel(), moves.LetFade()],
    "before_second_date": [moves.NextTurn()],
    "final_levels": [moves.RollFinalLevels()],
    "ending": [moves.Answer(), moves.Close()],
}


def _active(turn: Turn, sheet: Sheet) -> list[Move]:
    found: list[Move] = []
    house = sheet.house_rules
    if turn.successes >= house.for_attraction and sheet.attraction < MOST_LEVELS:
        found.append(moves.RaiseAttraction())
    if turn.successes >= house.for_compatibility and len(sheet.compatibilities) < MOST_COMPATIBILITIES:
        found.append(moves.MakeCompatibility())
    found += [moves.ShowCompatibility(index) for index in turn.unused(len(sheet.compatibilities))]
    if awards.to_earn(turn, sheet):
        found.append(moves.Ask())
    if house.on_trust:
        found += _to_give(turn, sheet)
    if len(sheet.characters[turn.active].traits) < MOST_TRAITS:
        found.append(moves.AddTrait())
    return [*found, moves.HandOver(), moves.Stop()]


def _guide(turn: Turn, sheet: Sheet) -> list[Move]:
    answers: list[Move] = [moves.Grant(), moves.Decline()] if turn.request else [moves.HandOver()]
    return answers + _to_give(turn, sheet)


def _to_give(turn: Turn, sheet: Sheet) -> list[Move]:
    offer = awards.on_offer(turn)
    found: list[Move] = [moves.AwardBonus()] if offer.bonus else []
    found += [moves.AwardRerolls(dice) for dice in range(1, offer.rerolls + 1)]
    return [*found, moves.Reward()] if awards.to_earn(turn, sheet) else found
