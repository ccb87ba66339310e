"""Makes the README's pictures by playing the practice table with scripted dice.

uv run --group screenshots python -m scripts.screenshots
"""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from bot.cli.demo import serve
from scripts.practice_table import PracticeTable, practice_table

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH = 480


def scripted(*faces: int) -> Sequence[str]:
    """The command for a practice table whose dice show `faces`, in order."""
    return (sys.executable, "-m", "scripts.screenshots", *map(str, faces))


def set_up_couple(table: PracticeTable) -> None:
    def next_form(player: str, answers: dict[str, str]) -> None:
        table.switch_to(player)
        table.slash("date next")
        table.fill(answers)

    def agree(player: str) -> None:
        table.switch_to(player)
        table.press("Agree")

    table.slash("date start", partner="Ben")
    table.switch_to("Ben")
    table.press("Accept")
    next_form("Ben", {"Genre": "Seaside romantic comedy"})
    agree("Ada")
    next_form("Ada", {"Name": "Mara", "Favourite colour": "sea green"})
    next_form("Ben", {"Name": "Jon", "Favourite colour": "rust"})
    table.press("Skip the webs")
    agree("Ada")
    next_form("Ada", {"Self": "Restless\nLaughs too loudly", "Work": "Night baker", "Play": "Cold swims"})
    next_form("Ben", {"Self": "Patient", "Work": "Ferryman", "Play": "Chess by post\nWhistles"})
    next_form("Ben", {"Conflict": "Still wears the ring"})
    next_form("Ada", {"Conflict": "Leaves for Lisbon in a month"})
    next_form("Ada", {"Setting": "A ferry town, out of season"})
    agree("Ben")
    table.press("Ada opens")


def turn(table: PracticeTable) -> None:
    set_up_couple(table)
    for label in ("Roll Attraction", "Bonus die", "Bonus die"):
        table.press(label)
    table.switch_to("Ada")
    table.say("Mara holds out the loaf she baked for him, and a gull takes it clean out of her hand.")
    table.switch_to("Ben")
    table.press("Ben: Re-Roll")
    table.screenshot(IMAGES / "turn.png", last=2)


def round_summary(table: PracticeTable) -> None:
    table.slash("adventure start", title="The Salt Road")
    cast = (("Ben", "Mira", "d10", "d8"), ("Cleo", "Oskar", "d6", "d6"), ("Ada", "Toll troll", "d6", "d12"))
    for player, name, action, approach in cast:
        table.switch_to(player)
        table.slash("character create")
        table.fill({"Name": name, "Action die": action, "Approach die": approach})
    table.slash("round start")
    for player, kind, intent in (
        ("Ben", "Finesse", "Slip under the barrier"),
        ("Cleo", "Force", "Lift the cart off the bridge"),
        ("Ada", "Consort", "Haggle over the toll"),
    ):
        table.switch_to(player)
        table.press(kind)
        table.fill({"What do they try": intent})
    table.press("Post and end")
    table.switch_to("Ben")
    table.screenshot(IMAGES / "round.png", last=2)


def main() -> None:
    for play, faces in ((turn, (2, 5, 3, 6)), (round_summary, (9, 7, 5, 2, 3, 11))):
        with practice_table(WIDTH, scale=1.5, command=scripted(*faces)) as table:
            play(table)


if __name__ == "__main__":
    if queue := [int(face) for face in sys.argv[1:]]:
        with patch("bot.engine.engine.keyed_face", lambda *_: queue.pop(0)):
            asyncio.run(serve())
    else:
        main()
