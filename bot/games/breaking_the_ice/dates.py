"""The three Dates, and what happens between them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.breaking_the_ice import events, moves, stages
from bot.games.breaking_the_ice.sheet import DATES, MOST_TURNS, DateLevels, Sheet
from bot.games.breaking_the_ice.stages import BetweenTurns, EndOfDate, Game, Saves
from bot.games.breaking_the_ice.turn import roll_attraction, with_trait
from bot.games.breaking_the_ice.turn_state import Die, Turn
from bot.games.protocol import Dice, Outcome, Refusal, Seat
from bot.language import Plural

USUAL_TURNS = 4
"""Once this many are played, either player may end the Date alone."""
ENOUGH_TURNS = 6

Happened = Sequence[events.Event]


def open_date(game: Game, seat: Seat, move: moves.OpenDate, dice: Dice) -> Outcome[Game]:
    game.at(stages.Opening)
    if move.first is not None:
        return _begin_turn(game.sheet, 1, 1, move.first)
    first = coin(seat, dice)
    return _begin_turn(game.sheet, 1, 1, first, [events.CoinFlipped(first)])


def coin(seat: Seat, dice: Dice) -> Seat:
    return dice.roll(2, "who opens Date 1", seat) - 1


def next_turn(game: Game) -> Outcome[Game]:
    if isinstance(game.stage, stages.BeforeSecondDate):
        return _begin_turn(game.sheet, 2, 1, game.stage.next_active)
    between = game.at(BetweenTurns)
    if between.played == MOST_TURNS:
        raise Refusal(
            Plural(
                "A Date has at most {n} Turn. It is time to say goodbye.",
                "A Date has at most {n} Turns. It is time to say goodbye.",
                MOST_TURNS,
            )
        )
    return _begin_turn(game.sheet, between.date, between.played + 1, between.next_active)


def with_attraction(begun: Outcome[Game], dice: Dice) -> Outcome[Game]:
    """A Turn that has just begun, with its Attraction dice rolled."""
    rolled = roll_attraction(begun.state, dice)
    return replace(begun, state=rolled.state, events=[*begun.events, *rolled.events])


def end_date(game: Game) -> Outcome[Game]:
    between = game.at(BetweenTurns)
    ended = [events.DateEnded(between.date, between.played)]
    if not game.sheet.temporary:
        return _settle(game.sheet, between.date, between.next_active, (), ended)
    stage = (
        stages.FinalLevels()
        if between.date == DATES
        else EndOfDate(1 if between.date == 1 else 2, between.next_active)
    )
    return Outcome(replace(game, stage=stage), ended)


def with_levels(ended: Outcome[Game], seat: Seat, dice: Dice) -> Outcome[Game]:
    """A Date that has just ended, with the dice for its temporary levels rolled."""
    roll = roll_levels if isinstance(ended.state.stage, EndOfDate) else roll_final_levels
    rolled = roll(ended.state, seat, dice)
    return replace(rolled, events=[*ended.events, *rolled.events])


def nothing_to_roll(game: Game, before: Happened) -> Outcome[Game]:
    """A correction has taken away the last temporary level while its roll was due."""
    if isinstance(stage := game.stage, EndOfDate):
        return _settle(game.sheet, stage.date, stage.next_active, (), before)
    return _settle(game.sheet, DATES, 0, (), before)


def roll_levels(game: Game, seat: Seat, dice: Dice) -> Outcome[Game]:
    stage = game.at(EndOfDate)
    rolled = level_dice(game.sheet, stage.date, seat, dice)
    sheet = _made_permanent(game.sheet, sum(die.success for die in rolled))
    return _saves_or_settle(
        sheet, Saves(stage.date, stage.next_active, rolled), [events.LevelsRolled(stage.date, rolled)]
    )


def save_level(game: Game, seat: Seat, move: moves.SaveLevel, dice: Dice) -> Outcome[Game]:
    if move.date and move.date <= len(game.sheet.arc):
        sheet, setback = with_trait(game.sheet, move.who, move.setback)
        late = events.LateSetback(move.who, setback, move.date, move.narration)
        return Outcome(replace(game, sheet=sheet), [late])
    stage = game.at(Saves)
    sheet, setback = with_trait(game.sheet, move.who, move.setback)
    levels, was, die = saving_die(stage.dice, stage.date, seat, dice)
    tried = events.SaveTried(move.who, setback, was, die.face, move.narration)
    return _saves_or_settle(_made_permanent(sheet, die.success), replace(stage, dice=levels), [tried])


def saving_die(
    levels: tuple[Die, ...], date: int, seat: Seat, dice: Dice
) -> tuple[tuple[Die, ...], int, Die]:
    """The levels' dice with the first failure rolled again, its old face, and the new die."""
    at = next((at for at, die in enumerate(levels) if die.can_reroll), None)
    if at is None:
        raise Refusal("Every failed die has had its one try.")
    was = levels[at].face
    die = Die(dice.roll(6, f"end of Date {date}, save of level {at + 1}", seat), was)
    return (*levels[:at], die, *levels[at + 1 :]), was, die


def let_fade(game: Game) -> Outcome[Game]:
    stage = game.at(Saves)
    return _settle(game.sheet, stage.date, stage.next_active, stage.dice, [])


def begin_last_date(game: Game) -> Outcome[Game]:
    stage = game.at(stages.Doubts)
    if not game.sheet.doubts:
        raise Refusal("First name what is still unresolved between the two.")
    return _begin_turn(game.sheet, DATES, 1, stage.next_active)


def roll_final_levels(game: Game, seat: Seat, dice: Dice) -> Outcome[Game]:
    game.at(stages.FinalLevels)
    sheet = game.sheet
    rolled = level_dice(sheet, DATES, seat, dice)
    sheet = _made_permanent(sheet, sum(die.success for die in rolled))
    return _settle(sheet, DATES, 0, rolled, [events.LevelsRolled(DATES, rolled)])


def level_dice(sheet: Sheet, date: int, seat: Seat, dice: Dice) -> tuple[Die, ...]:
    if date == DATES:
        # Not translated: a die's purpose is stored.
        return _roll(final_dice(sheet), "Final Levels, die", seat, dice)
    # Not translated: a die's purpose is stored.
    return _roll(sheet.temporary, f"end of Date {date}, level", seat, dice)


def final_dice(sheet: Sheet) -> int:
    return sheet.attraction + len(sheet.compatibilities) if sheet.temporary else 0


def _begin_turn(sheet: Sheet, date: int, number: int, active: Seat, before: Happened = ()) -> Outcome[Game]:
    began = events.TurnBegan(date, number, active)
    return Outcome(Game(sheet, Turn(date, number, active)), [*before, began], summons=True)


def _roll(count: int, purpose: str, seat: Seat, dice: Dice) -> tuple[Die, ...]:
    return tuple(Die(dice.roll(6, f"{purpose} {n + 1}", seat)) for n in range(count))


def _made_permanent(sheet: Sheet, successes: int) -> Sheet:
    levels = min(successes, sheet.temporary)
    return replace(sheet, permanent=sheet.permanent + levels, temporary=sheet.temporary - levels)


def _saves_or_settle(sheet: Sheet, saves: Saves, before: Happened) -> Outcome[Game]:
    if saves.tries_left:
        return Outcome(Game(sheet, saves), before)
    return _settle(sheet, saves.date, saves.next_active, saves.dice, before)


def _settle(
    sheet: Sheet, date: int, next_active: Seat, dice: tuple[Die, ...], before: Happened
) -> Outcome[Game]:
    """The levels that are still temporary fade, and the story goes on."""
    levels = DateLevels(reached=sheet.attraction, kept=sheet.permanent)
    sheet = replace(sheet, temporary=0, arc=(*sheet.arc, levels))
    happened = [*before, events.LevelsSettled(date, levels, dice)]
    if date == 1 and any(die.was for die in dice):
        return Outcome(Game(sheet, stages.BeforeSecondDate(next_active)), happened)
    if date == 1:
        return _begin_turn(sheet, 2, 1, next_active, happened)
    return Outcome(Game(sheet, stages.Ending() if date == DATES else stages.Doubts(next_active)), happened)
