"""Rolls a logged romance's dice again by the rules, to learn the purpose of each face that it shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.games.breaking_the_ice import awards, dates, events
from bot.games.breaking_the_ice.sheet import DATES, MOST_COMPATIBILITIES, Sheet
from bot.games.breaking_the_ice.stages import Game, Saves
from bot.games.breaking_the_ice.turn_state import Awards, Die, Turn
from bot.games.following import LoggedDice, Mismatch, ShownDie, require
from bot.games.protocol import Dice, Seat, record

T = TypeVar("T")

_OUT_OF_ORDER = "It is out of order: the game had not come to that, or was past it."
_OTHER_NUMBER = "It shows another number of dice than the rules roll there."
_OTHER_DICE = "It shows other dice than those that were rolled."
_UNKNOWN_NAME = ""
"""Stands for a Compatibility's name after a correction, whose event does not give their order."""


@record
class _Position:
    sheet: Sheet = Sheet()
    """Only its levels, Compatibilities and house rules."""
    is_count_known: bool = True
    """Whether the number of Compatibilities is known."""
    date: int = 1
    turns: int = 0
    coin: Seat | None = None
    turn: Turn | None = None
    levels: tuple[Die, ...] = ()


class Follower:
    def __init__(self, logged: LoggedDice) -> None:
        self._logged = logged
        self.position = _Position()

    def rewind(self, position: _Position, *, keeps_secrets: bool) -> None:
        self.position = position

    def finish(self, state: Game) -> None:
        turn = _dice_of(state.stage) if isinstance(state.stage, Turn) else None
        levels = state.stage.dice if isinstance(state.stage, Saves) else ()
        require((turn, levels) == (self.position.turn, self.position.levels), _OTHER_DICE)

    def follow(self, move: Sequence[events.Event], seat: Seat | None) -> None:
        require(_is_one_move(move), "It does more than the rules do in one move.")
        for event in move:
            self.position = self._after(self.position, event)

    def _after(self, at: _Position, event: events.Event) -> _Position:
        between_turns = not (at.turn or at.levels)
        match event:
            case events.CoinFlipped(first):
                require((at.date, at.turns, at.coin) == (1, 0, None), _OUT_OF_ORDER)
                return replace(at, coin=self._roll([first + 1], partial(dates.coin, 0)))
            case events.TurnBegan(date, number, active):
                require(between_turns and (date, number) == (at.date, at.turns + 1), _OUT_OF_ORDER)
                require(at.coin in (None, active), "The coin chose the other player.")
                return replace(at, turns=number, coin=None, turn=Turn(date, number, active))
            case events.Rolled():
                return self._after_dice(at, event)
            case events.TurnEnded(turn):
                require(_dice_of(turn) == at.turn, _OTHER_DICE)
                return replace(at, turn=None, sheet=_with_gain(at, event))
            case events.LevelsRolled(date, dice):
                require(between_turns and at.turns and date == at.date, _OUT_OF_ORDER)
                return replace(at, levels=self._levels(at, dice))
            case events.SaveTried():
                require(at.date < DATES, _OUT_OF_ORDER)
                saved, was, _ = self._roll([event.face], partial(dates.saving_die, at.levels, at.date, 0))
                require(event.was == was, _OTHER_DICE)
                return replace(at, levels=saved)
            case events.LevelsSettled(date, levels, dice):
                require(not at.turn and at.turns and date == at.date, _OUT_OF_ORDER)
                require(dice == at.levels and (dice or not at.sheet.temporary), _OTHER_DICE)
                won = min(sum(die.success for die in dice), at.sheet.temporary)
                require(levels.kept == at.sheet.permanent + won, "It keeps other levels than its dice won.")
                sheet = replace(at.sheet, permanent=levels.kept, temporary=0)
                return replace(at, sheet=sheet, date=date + 1, turns=0, levels=())
        return _corrected(at, event)

    def _after_dice(self, at: _Position, event: events.Rolled) -> _Position:
        if at.turn is None:
            raise Mismatch(_OUT_OF_ORDER)
        ways = _ways_to_roll(at.turn, at.sheet, event)
        turn, rolled = self._roll([die.face for die in event.dice], *ways)
        require(rolled.dice == event.dice, _OTHER_DICE)
        names = list(at.sheet.compatibilities)
        for used in set(turn.compatibilities) - set(at.turn.compatibilities):
            names[used.index] = event.compatibility
        return replace(at, turn=turn, sheet=replace(at.sheet, compatibilities=tuple(names)))

    def _levels(self, at: _Position, shown: tuple[Die, ...]) -> tuple[Die, ...]:
        sheet = at.sheet
        if not at.is_count_known:
            sheet = replace(sheet, compatibilities=(_UNKNOWN_NAME,) * (len(shown) - sheet.attraction))
        return self._roll([die.face for die in shown], partial(dates.level_dice, sheet, at.date, 0))

    def _roll(self, faces: Sequence[int], *ways: Callable[[Dice], T]) -> T:
        """Applies a rule to the faces that an event shows. Of several, the log's purposes say which."""
        require(faces and ways, "The rules have no such dice to roll there.")
        dice = [_ShownDice(faces) for _ in ways]
        results = [way(each) for way, each in zip(ways, dice, strict=True)]
        require(all(len(each.shown) == len(faces) for each in dice), _OTHER_NUMBER)
        chosen = [self._logged.rolled(*options) for options in zip(*(d.shown for d in dice), strict=True)]
        return results[chosen[0]]


class _ShownDice:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self.shown: list[ShownDie] = []

    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        require(len(self.shown) < len(self._faces), _OTHER_NUMBER)
        self.shown.append(ShownDie(purpose, sides, self._faces[len(self.shown)]))
        return self.shown[-1].face


def _ways_to_roll(
    turn: Turn, sheet: Sheet, event: events.Rolled
) -> list[Callable[[Dice], tuple[Turn, events.Rolled]]]:
    def give(given: Awards, dice: Dice) -> tuple[Turn, events.Rolled]:
        awards.check(turn, given)
        after, [rolled] = awards.give(turn, sheet, given, "", dice)
        return after, rolled

    match event.sort:
        case "attraction":
            return [partial(awards.attraction, turn, sheet)]
        case "bonus":
            return [partial(give, Awards(bonus=len(event.dice)))]
        case "reroll":
            return [partial(give, Awards(rerolls=len(event.dice)))]
        case "conflict":
            return [partial(give, Awards(conflict=True))]
    names = sheet.compatibilities
    named = {index for index, name in enumerate(names) if name in (event.compatibility, _UNKNOWN_NAME)}
    return [
        *(
            partial(awards.first_compatibility_die, turn, sheet, i)
            for i in turn.unused(len(names))
            if i in named
        ),
        *(partial(give, Awards(compatibilities=(i,))) for i in turn.to_affirm if i in named),
    ]


def _is_one_move(move: Sequence[events.Event]) -> bool:
    """Nothing follows the end of a Turn, and no dice come with a change to the sheet."""
    edits = any(isinstance(e, events.Wrote | events.AttractionCorrected | events.HouseRulesSet) for e in move)
    rolls = any(isinstance(e, events.Rolled | events.LevelsRolled | events.SaveTried) for e in move)
    return not (edits and rolls) and not any(isinstance(e, events.TurnEnded) for e in move[:-1])


def _with_gain(at: _Position, event: events.TurnEnded) -> Sheet:
    rules = at.sheet.house_rules
    needed = {"attraction": rules.for_attraction, "compatibility": rules.for_compatibility, None: 0}
    require(event.turn.successes >= needed[event.gain], "The Turn has too few Successes for its gain.")
    sheet = replace(at.sheet, temporary=at.sheet.temporary + (event.gain == "attraction"))
    require(event.attraction == sheet.attraction, "Its Attraction does not follow from the Turns before it.")
    if event.gain == "compatibility" and at.is_count_known:
        return replace(sheet, compatibilities=(*sheet.compatibilities, event.compatibility))
    return sheet


def _corrected(at: _Position, event: events.Event) -> _Position:
    """Any correction may also reorder the Compatibilities. In a Turn or the saves, it only rewords them."""
    is_fixed = bool(at.levels or (at.turn and (at.turn.dice or (at.date, at.turns) != (2, 1))))
    match event:
        case events.HouseRulesSet(rules):
            return replace(at, sheet=replace(at.sheet, house_rules=rules))
        case events.AttractionCorrected(permanent, temporary):
            require(not is_fixed, _OUT_OF_ORDER)
            at = replace(at, sheet=replace(at.sheet, permanent=permanent, temporary=temporary))
        case events.Wrote("compatibilities", _, added, removed):
            at = replace(
                at, is_count_known=at.is_count_known and (is_fixed or len(added) == len(removed) > 0)
            )
        case _:
            return at
    number = len(at.sheet.compatibilities) if at.is_count_known else MOST_COMPATIBILITIES
    return replace(at, sheet=replace(at.sheet, compatibilities=(_UNKNOWN_NAME,) * number))


def _dice_of(turn: Turn) -> Turn:
    return replace(turn, request=None, with_guide=False, exchanges=0)
