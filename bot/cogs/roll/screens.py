"""A roll as a message."""

from bot.cogs.roll import words
from bot.cogs.roll.buttons import DicePage, rows
from bot.cogs.roll.free_roll import FreeRoll
from bot.language import Text, tr, trn
from bot.roller.expression import Pool
from bot.roller.roll import Roll
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.message.address import to
from bot.ui.message.paging import paged
from bot.ui.message.screen import Card, Picture, Screen
from bot.ui.message.text import bold, plain

_COLOUR = 0xE0B04A
_VISIBILITY = {
    "hidden": Text("Hidden until you reveal it."),
    "revealed": Text("Rolled hidden, then revealed."),
}


def gist(roll: FreeRoll) -> str:
    # The label is not the embed's title, which it could outgrow once it is escaped.
    label = f"{bold(roll.label)} · " if roll.label else ""
    lines = [label + tr("{name} rolled {dice}", name=plain(roll.name), dice=words.summary(roll.dice))]
    if roll.dice.rerolls:
        lines.append(trn("Re-rolled once.", "Re-rolled {n:,} times.", roll.dice.rerolls))
    if roll.uncounted:
        lines.append(tr("**Not counted** in the game, which is waiting for your move."))
    return "\n".join(lines)


def roll_screen(roll: FreeRoll, page_number: int = 0) -> Screen:
    dice, page = roll.dice, DicePage.of(roll.dice, page_number)
    rerolled = filter(dice.earlier_at, page.places)
    footer = [
        _page_position(dice, page),
        str(_VISIBILITY.get(roll.sight, "")),
        tr("Tap dice to select them, then re-roll."),
    ]
    card = Card(
        body="\n".join(words.histories(dice, rerolled, words.SHOWN_EARLIER)),
        footer=" ".join(filter(None, footer)),
        colour=_COLOUR,
        picture=_picture(dice, page),
    )
    return Screen(gist(roll), card, rows(roll, page))


def list_screen(roll: FreeRoll, page_number: int) -> Screen:
    """Every die with every face that it remembers."""
    dice = roll.dice
    lines = words.histories(dice, range(len(dice.faces)), dice.memory)
    memory = trn("Each die remembers its last face.", "Each die remembers its last {n:,} faces.", dice.memory)
    footer = memory if dice.rerolls > dice.memory else ""
    screen = Screen(gist(roll), Card(tr("All faces"), "\n".join(lines), footer=footer, colour=_COLOUR))
    return paged(screen, page_number, lambda number: to("roll.list", None, roll.id, number))


def _page_position(dice: Roll, page: DicePage) -> str:
    if page.total == 1:
        return ""
    return tr(
        "Dice {first:,} to {last:,} of {total:,}.",
        first=page.places[0] + 1,
        last=page.places[-1] + 1,
        total=len(dice.faces),
    )


def _caption(pool: Pool) -> str:
    return tr("minus {dice}", dice=str(pool)) if pool.subtracted else str(pool)


def _picture(dice: Roll, page: DicePage) -> Picture:
    successes, dropped = dice.successes, dice.dropped
    # Without a target, a low d6 may be just what its roller wanted, so it is not drawn as failed.
    otherwise = False if dice.expression.target else None

    def die(place: int, sides: int) -> Die:
        return Die(
            dice.faces[place],
            sides,
            success=place in successes or otherwise,
            selected=place in dice.selected,
            dropped=place in dropped,
        )

    several = len(dice.expression.pools) > 1
    return dice_picture(
        [
            Group(
                _caption(pool) if several else "",
                [die(p, pool.sides) for p in page.places if p in places],
            )
            for pool, places in dice.pools()
        ]
    )
