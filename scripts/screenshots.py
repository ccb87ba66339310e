"""Makes the README's pictures by playing the practice table's samples with scripted dice.

uv run python -m scripts.screenshots
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from bot import cli
from scripts.practice_table import PracticeTable, practice_table

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH = 480


def scripted(*faces: int) -> Sequence[str]:
    """The command for a practice table whose dice show `faces`, in order."""
    return (sys.executable, "-m", "scripts.screenshots", *map(str, faces))


def turn(table: PracticeTable) -> None:
    table.enter("Join a first Date")
    table.press("Roll Attraction")
    table.switch_to("Ben")
    table.press("2 Bonus dice")
    table.switch_to("Ada")
    table.say("Mara holds out the loaf she baked for him, and a gull takes it clean out of her hand.")
    table.switch_to("Ben")
    table.press("Give a Re-Roll")
    table.screenshot(IMAGES / "turn.png", last=2)


def round_summary(table: PracticeTable) -> None:
    table.enter("Join a fight")
    for player, kind, intent in (
        ("Ben", "Finesse", "Slip under the chain"),
        ("Cleo", "Force", "Lift the cart off the bridge"),
        ("Ada", "Consort", "Haggle over the toll"),
    ):
        table.switch_to(player)
        table.slash("act", type=kind, intent=intent)
    table.press("Narrate all")
    lines = (
        "Up goes the cart, with the mules still in it.",
        "She is across before anyone has seen her start.",
        "He is still naming his price to an empty bridge.",
    )
    for box, line in zip(table.form.locator("textarea").all(), lines, strict=True):
        table.write(box, line)
    table.submit()
    table.press("Post and end")
    table.switch_to("Ben")
    table.screenshot(IMAGES / "round.png", last=4, skip=1)


def main() -> None:
    for play, faces in ((turn, (2, 5, 3, 6)), (round_summary, (9, 7, 5, 2, 3, 11))):
        with practice_table(WIDTH, way_in=None, scale=1.5, command=scripted(*faces)) as table:
            play(table)


if __name__ == "__main__":
    if queue := [int(face) for face in sys.argv[1:]]:
        with patch("bot.engine.engine.keyed_face", lambda *_: queue.pop(0)):
            cli.main(["demo"])
    else:
        main()
