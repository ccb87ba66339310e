"""A roll's buttons, within Discord's five rows of five."""

from dataclasses import dataclass

from bot.cogs.roll.free_roll import FreeRoll
from bot.cogs.roll.words import SHOWN_EARLIER
from bot.language import tr, trc, trn
from bot.roller.roll import Roll
from bot.ui.message import limits
from bot.ui.message.address import Address, to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Row, rows_of

_UNPAGED = 20
_PER_PAGE = 15
"""Turning pages takes one of the dice's four rows."""
_JUMP = 10
_ADDED_AT_ONCE = (1, 2, 3)


@dataclass(frozen=True)
class DicePage:
    number: int
    total: int
    places: range

    @classmethod
    def of(cls, dice: Roll, number: int) -> "DicePage":
        """Pages go round: the first follows the last."""
        places = range(len(dice.faces))
        size = _PER_PAGE if len(places) > _UNPAGED else _UNPAGED
        total = len(places[::size])
        return cls(number % total, total, places[number % total * size :][:size])


def rows(roll: FreeRoll, page: DicePage) -> list[Row]:
    result = rows_of(_dice(roll, page))
    if page.total > 1:
        result.append(_page_buttons(roll, page))
    elif roll.growing and len(result) < limits.ROWS - 1:
        result.append(_add_buttons(roll))
    actions, extras = _actions(roll, page), _extras(roll, page)
    if len(result) < limits.ROWS - 1:
        return [*result, actions, extras]
    return [*result, [*actions, *extras][: limits.ROW_WIDTH]]


def _to(verb: str, roll: FreeRoll, *args: int | str) -> Address:
    return to(f"roll.{verb}", None, roll.id, *args)


def _dice(roll: FreeRoll, page: DicePage) -> list[Button]:
    dice, sides, dropped = roll.dice, roll.dice.sides, roll.dice.dropped
    mixed = len(set(sides)) > 1
    buttons = []
    for place in page.places:
        selected = place in dice.selected
        face = f"({dice.faces[place]})" if place in dropped else dice.faces[place]
        label = f"{'✓ ' if selected else ''}{f'd{sides[place]}: ' if mixed else ''}{face}"
        address = _to("die", roll, dice.rerolls, page.number, place, not selected)
        buttons.append(Button(label, address, PRIMARY if selected else SECONDARY))
    return buttons


def _actions(roll: FreeRoll, page: DicePage) -> list[Button]:
    dice = roll.dice
    if dice.selected:
        label, which = trc("selection of dice", "Clear"), "none"
    else:
        label, which = (tr("Select failed"), "failed") if dice.failed else (tr("Select all"), "all")
    return [
        Button(
            tr("Re-roll {n:,}", n=len(dice.selected)) if dice.selected else tr("Re-roll"),
            _to("reroll", roll, dice.rerolls, page.number),
            SUCCESS if dice.selected else SECONDARY,
            disabled=not dice.selected,
        ),
        Button(label, _to("select", roll, dice.rerolls, page.number, which)),
        Button(tr("Roll again"), _to("again", roll, roll.repeats, page.number)),
    ]


def _extras(roll: FreeRoll, page: DicePage) -> list[Button]:
    """The most useful buttons come first, as a full roll has room for only two."""
    extras = []
    if roll.sight == "hidden":
        extras.append(Button(tr("Reveal"), _to("reveal", roll), PRIMARY))
    if roll.uncounted:
        extras.append(Button(tr("Make my game move"), to("table.show"), PRIMARY))
    if roll.perhaps_sides and not roll.dice.rerolls:
        extras.append(Button(tr("Meant d{sides}?", sides=roll.perhaps_sides), _to("meant", roll)))
    if page.total == 1 and any(len(faces) > SHOWN_EARLIER for faces in roll.dice.earlier):
        extras.append(Button(tr("All faces"), _to("list", roll)))
    return extras


def _add_buttons(roll: FreeRoll) -> list[Button]:
    return [
        Button(trn("+{n:,} die", "+{n:,} dice", n), _to("add", roll, len(roll.dice.faces), n))
        for n in _ADDED_AT_ONCE
    ]


def _page_buttons(roll: FreeRoll, page: DicePage) -> list[Button]:
    def turn(label: str, by: int) -> Button:
        return Button(label, _to("page", roll, page.number + by))

    row = [
        turn(trc("page", "◀ Back"), -1),
        Button(tr("All faces"), _to("list", roll)),
        turn(trc("page", "More ▶"), 1),
    ]
    return [turn(f"◀ {_JUMP}", -_JUMP), *row, turn(f"{_JUMP} ▶", _JUMP)] if page.total > _JUMP else row
