"""Makes the README's picture of the book, from two Dates played at the practice table.

uv run python -m scripts.book_picture

It needs `pdftoppm`, from Poppler.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from bot.ui.drawing.look import MIST
from scripts.practice_table import PHONE, PracticeTable, practice_table
from scripts.screenshots import IMAGES, scripted

DPI, GAP = 110, 4
FIRST_PAGE = 10
"""Of the file: the left-hand page of the spread."""
POSTS = Path(__file__).with_name("two_dates.txt")
"""Each starts with its writer's name. A line that says "Turn" or "Date" begins the next of those."""


def play(table: PracticeTable) -> None:
    active, guide = "Ada", "Ben"
    for part in re.split(r"\n(?=Ada: |Ben: |Turn\n|Date\n)", POSTS.read_text("utf-8")):
        writer, _, words = part.strip().partition(": ")
        table.switch_to(writer if words else active)
        if words:
            table.say(words)
            continue
        table.slash("table show")
        onward = "Next Turn, without rolling" if part == "Turn" else "End the Date"
        for label in ("Roll Attraction", "End the Turn", onward):
            table.press(label)
        active, guide = guide, active
        if part == "Date":
            table.switch_to(active)
            table.press("Agree")


def printed(table: PracticeTable, folder: str) -> Path:
    table.slash("table keepsake")
    table.press("Proofread")
    table.submit()
    table.press("Title and cover")
    table.press("Title, dedication")
    table.fill({"Title": "Slack Water"})
    table.press("Chapter names")
    table.fill({"The first Date": "Rye", "The second Date": "The saucer"})
    table.press("Print")
    return table.download(folder, ".pdf")


def main() -> None:
    playing = practice_table(PHONE, way_in="Join a first Date", command=scripted(1, 2, 1))
    with playing as table, tempfile.TemporaryDirectory() as folder:
        play(table)
        span = f"-r {DPI} -f {FIRST_PAGE} -l {FIRST_PAGE + 1}".split()
        subprocess.run(["pdftoppm", "-png", *span, printed(table, folder), f"{folder}/page"], check=True)
        left, right = map(Image.open, sorted(Path(folder).glob("page*.png")))
        spread = Image.new("RGB", (left.width + right.width + 3 * GAP, left.height + 2 * GAP), MIST)
        spread.paste(left, (GAP, GAP))
        spread.paste(right, (left.width + 2 * GAP, GAP))
    spread.quantize(64).save(IMAGES / "book.png", optimize=True)


if __name__ == "__main__":
    main()
