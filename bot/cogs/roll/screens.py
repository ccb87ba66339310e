"""A roll as a message."""

from bot.cogs.roll import words
from bot.cogs.roll.buttons import Page, rows
from bot.cogs.roll.free_roll import FreeRoll
from bot.roller.roll import Roll
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.message.address import to
from bot.ui.message.paging import paged
from bot.ui.message.screen import Card, Picture, Screen
from bot.ui.message.text import bold, plain

_COLOUR = 0xE0B04A


def gist(roll: FreeRoll) -> str:
    notes = [words.rerolled(roll.dice)] if roll.dice.rerolls else []
    if roll.uncounted:
        notes.append(words.UNCOUNTED)
    # The label is not the embed's title, which it could outgrow once it is escaped.
    label = f"{bold(roll.label)} · " if roll.label else ""
    return "\n".join([f"{label}{plain(roll.name)} rolled {words.summary(roll.dice)}", *notes])


def roll_screen(roll: FreeRoll, page_number: int = 0) -> Screen:
    dice, page = roll.dice, Page.of(roll.dice, page_number)
    lines = zip(page.places, words.histories(dice, page.places, words.SHOWN_EARLIER), strict=True)
    body = [words.result(dice), *(line for place, line in lines if dice.earlier_at(place))]
    footer = [_whereabouts(dice, page), words.SIGHT[roll.sight], words.HOW]
    card = Card(
        body="\n".join(body),
        footer=" ".join(filter(None, footer)),
        colour=_COLOUR,
        picture=_picture(dice, page),
    )
    return Screen(gist(roll), card, rows(roll, page))


def list_screen(roll: FreeRoll, page_number: int) -> Screen:
    """Every die with every face that it remembers."""
    dice = roll.dice
    lines = words.histories(dice, range(len(dice.faces)), dice.memory)
    footer = f"Each die remembers its last {dice.memory:,} faces." if dice.rerolls > dice.memory else ""
    screen = Screen(gist(roll), Card("All faces", "\n".join(lines), footer=footer, colour=_COLOUR))
    return paged(screen, page_number, lambda number: to("roll.list", None, roll.id, number))


def _whereabouts(dice: Roll, page: Page) -> str:
    if page.total == 1:
        return ""
    return f"Dice {page.places[0] + 1:,} to {page.places[-1] + 1:,} of {len(dice.faces):,}."


def _picture(dice: Roll, page: Page) -> Picture:
    successes, dropped = dice.successes, dice.dropped
    # Without a target, a low d6 may be just what its roller wanted, so it is not drawn as failed.
    otherwise = False if dice.expression.target else None

    def die(place: int, sides: int) -> Die:
        earlier = dice.earlier_at(place)
        return Die(
            dice.faces[place],
            sides,
            success=place in successes or otherwise,
            selected=place in dice.selected,
            was=earlier[-1] if earlier else None,
            dropped=place in dropped,
        )

    several = len(dice.expression.pools) > 1
    return dice_picture(
        [
            Group(
                words.caption(pool) if several else "",
                [die(p, pool.sides) for p in page.places if p in places],
            )
            for pool, places in dice.pools()
        ]
    )
