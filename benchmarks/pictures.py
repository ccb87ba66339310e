"""How long each picture takes to draw and encode."""

import statistics
import time
from collections.abc import Iterator

from bot.cogs.breaking_the_ice import pictures as romance
from bot.cogs.two_dice.picture import action_picture
from bot.games.breaking_the_ice import turn_state
from bot.games.breaking_the_ice.sheet import Category, Character, DateLevels, Sheet, Trait, Word
from bot.games.two_dice import action, character
from bot.games.two_dice.dice import ActionType
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.drawing.dice import draw_or_recall
from bot.ui.message.screen import Picture

RUNS = 40


def couple(word: str) -> Sheet:
    web = tuple(Word(f"{word} {n}", n - 1 if n % 4 else None, n % 2) for n in range(12))
    traits = tuple(Trait(Category.SELF, f"{word} {n}") for n in range(5))
    one = Character("Marguerite", "sea green", "", web, traits, "She is leaving in May")
    arc = (DateLevels(4, 2), DateLevels(5, 4), DateLevels(7, 6))
    return Sheet(characters=(one, one), permanent=3, temporary=1, compatibilities=("Night owls",), arc=arc)


def pictures() -> Iterator[tuple[str, Picture]]:
    sheet, dice = couple("harbour"), tuple(turn_state.Die(face) for face in (5, 2, 6, 1))
    who = character.Who(1, 1, "Wren")
    deed = action.Action(who, 1, ActionType.FINESSE, action.Die(10, 7), action.Die(8, 3))
    yield "One d6", dice_picture([Group("", [Die(4)])])
    yield "30d20", dice_picture([Group("30d20", [Die(n % 20 + 1, 20) for n in range(30)])])
    yield "1000d1000", dice_picture([Group("1000d1000", [Die(n + 1, 1000) for n in range(1000)])])
    yield "A Turn", romance.turn_picture(turn_state.Turn(2, 1, 0, dice, dice[:2]))
    yield "End of a Date", romance.levels_picture(1, dice)
    yield "Both webs", romance.webs_picture(sheet)
    yield "Both webs, long phrases", romance.webs_picture(couple("the long slow walk home along the harbour"))
    yield "The couple's sheet", romance.sheet_picture(sheet)
    yield "The arc", romance.arc_picture(sheet)
    yield "An action", action_picture(deed)


def milliseconds(picture: Picture) -> float:
    draw_or_recall.cache_clear()
    start = time.process_time()
    picture.draw()
    return (time.process_time() - start) * 1000


def main() -> None:
    print("Processor time. The first drawing also makes the sprites that later ones reuse.")
    print(f"{'Picture':<26}{'first ms':>9}{'median ms':>11}{'KB':>6}  drawn on")
    for name, picture in pictures():
        first, *later = (milliseconds(picture) for _ in range(RUNS))
        size, where = len(picture.draw()) / 1000, "a thread" if picture.slow else "the event loop"
        print(f"{name:<26}{first:>9.1f}{statistics.median(later):>11.2f}{size:>6.0f}  {where}")
