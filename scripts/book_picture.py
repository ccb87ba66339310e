"""Makes the README's picture of the book, from a Date played at the practice table.

uv run python -m scripts.book_picture
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from bot.ui.drawing.look import MIST
from scripts.practice_table import PHONE, PracticeTable, practice_table
from scripts.screenshots import IMAGES, scripted

HEIGHT, SCALE, GAP = 720, 1.5, 18
FACES = (5, 6, 5)


def first_date(table: PracticeTable) -> None:
    def write(player: str, words: str) -> None:
        table.switch_to(player)
        table.say(words)

    write("Ben", "The ferry should have gone. “Engine trouble,” Jon says, over an engine that is *purring*.")
    table.switch_to("Ada")
    table.press("Roll Attraction")
    write("Ada", "She holds out the loaf, and a gull takes it clean out of her hand.")
    table.switch_to("Ben")
    table.press("Ben: Bonus die")
    table.press("Ben: Bonus die")
    write("Ben", "They watch it labour out to sea. “Rye,” he says at last. “He will not get far.”")
    table.switch_to("Ada")
    table.press("Raise Attraction")


def pages(table: PracticeTable, book: Path) -> list[Image.Image]:
    """The cover and the first Date, as a phone shows them."""
    table.page.goto(book.as_uri())
    table.page.set_viewport_size({"width": PHONE, "height": HEIGHT})
    cover = table.page.screenshot()
    table.page.evaluate("document.querySelector('#chapter-2').scrollIntoView(); scrollBy(0, 70)")
    return [Image.open(io.BytesIO(shot)) for shot in (cover, table.page.screenshot())]


def main() -> None:
    playing = practice_table(PHONE, way_in="Join a first Date", scale=SCALE, command=scripted(*FACES))
    with playing as table, tempfile.TemporaryDirectory() as folder:
        first_date(table)
        table.slash("table keepsake")
        left, right = pages(table, table.download(folder, ".html"))
    spread = Image.new("RGB", (left.width + GAP + right.width, left.height), MIST)
    spread.paste(left)
    spread.paste(right, (left.width + GAP, 0))
    spread.save(IMAGES / "book.png", optimize=True)


if __name__ == "__main__":
    main()
