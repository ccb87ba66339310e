"""A roll's buttons, within Discord's five rows of five."""

from dataclasses import dataclass

from bot.cogs.roll.free_roll import FreeRoll
from bot.cogs.roll.words import SHOWN_EARLIER
from bot.roller.roll import Roll
from bot.ui.message import limits
from bot.ui.message.address import Address, to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Row, rows_of
from bot.ui.message.text import count

_UNPAGED = 20
_PER_PAGE = 15
"""Turning pages takes one of the dice's four rows."""
_LEAP = 10
_MORE = (1, 2, 3)


@dataclass(frozen=True)
class Page:
    number: int
    total: int
    places: range

    @classmethod
    def of(cls, dice: Roll, number: int) -> "Page":
        """Pages go round: the first follows the last."""
        places = range(len(dice.faces))
        size = _PER_PAGE if len(places) > _UNPAGED else _UNPAGED
        total = len(places[::size])
        return cls(number % total, total, places[number % total * size :][:size])


def rows(roll: FreeRoll, page: Page) -> list[Row]:
    result = rows_of(_dice(roll, page))
    if page.total > 1:
        result.append(_turner(roll, page))
    elif roll.growing and len(result) < limits.ROWS - 1:
        result.append(_more(roll))
    actions, extras = _actions(roll, page), _extras(roll, page)
    if len(result) < limits.ROWS - 1:
        return [*result, actions, extras]
    return [*result, [*actions, *extras][: limits.ROW_WIDTH]]


def _to(verb: str, roll: FreeRoll, *args: int | str) -> Address:
    return to(f"roll.{verb}", None, roll.id, *args)


def _dice(roll: FreeRoll, page: Page) -> list[Button]:
    dice, sides = roll.dice, roll.dice.sides
    mixed = len(set(sides)) > 1
    buttons = []
    for place in page.places:
        selected = place in dice.selected
        label = f"{'✓ ' if selected else ''}{f'd{sides[place]}: ' if mixed else ''}{dice.faces[place]}"
        address = _to("die", roll, dice.rerolls, page.number, place, not selected)
        buttons.append(Button(label, address, PRIMARY if selected else SECONDARY))
    return buttons


def _actions(roll: FreeRoll, page: Page) -> list[Button]:
    dice = roll.dice
    if dice.selected:
        label, which = "Clear", "none"
    else:
        label, which = ("Select failed", "failed") if dice.failed else ("Select all", "all")
    return [
        Button(
            f"Re-roll {len(dice.selected):,}" if dice.selected else "Re-roll",
            _to("reroll", roll, dice.rerolls, page.number),
            SUCCESS if dice.selected else SECONDARY,
            disabled=not dice.selected,
        ),
        Button(label, _to("select", roll, dice.rerolls, page.number, which)),
        Button("Roll again", _to("again", roll, roll.repeats, page.number)),
    ]


def _extras(roll: FreeRoll, page: Page) -> list[Button]:
    """The most useful buttons come first, as a full roll has room for only two."""
    extras = []
    if roll.sight == "hidden":
        extras.append(Button("Reveal", _to("reveal", roll), PRIMARY))
    if roll.uncounted:
        extras.append(Button("Make my game move", to("table.show"), PRIMARY))
    if roll.perhaps_sides and not roll.dice.rerolls:
        extras.append(Button(f"Meant d{roll.perhaps_sides}?", _to("meant", roll)))
    if page.total == 1 and any(len(faces) > SHOWN_EARLIER for faces in roll.dice.earlier):
        extras.append(Button("All faces", _to("list", roll)))
    return extras


def _more(roll: FreeRoll) -> list[Button]:
    return [Button(f"+{count(n, 'die', 'dice')}", _to("add", roll, len(roll.dice.faces), n)) for n in _MORE]


def _turner(roll: FreeRoll, page: Page) -> list[Button]:
    def turn(label: str, by: int) -> Button:
        return Button(label, _to("page", roll, page.number + by))

    row = [turn("◀ Back", -1), Button("All faces", _to("list", roll)), turn("More ▶", 1)]
    return [turn(f"◀ {_LEAP}", -_LEAP), *row, turn(f"{_LEAP} ▶", _LEAP)] if page.total > _LEAP else row
