"""All that the book and the recap need to know of a game."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.engine.events import Entry
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.games.protocol import Tagged
from bot.language import tr
from bot.ui.keepsake.blocks import Block, Chapter, Cover, Edition, Prose, Speaker
from bot.ui.keepsake.credits import Credits


class Teller:
    """Tells one table's story, once. The defaults tell what was written, and none of the dice.

    A book is made to be given away, so a teller is shown only what everyone may see, whoever asked.
    """

    templates = "bot.ui.keepsake"
    """The package whose `story.html` holds the game's macros, and whose `story.css` styles them."""

    def __init__(self, table: Table[Any], story: Story, edition: Edition = "story") -> None:
        self.table = table_seen(table, None)
        self.story = story
        self.edition = edition
        self.credits = Credits(table)
        self.images = {f"portrait-{character}.jpg": image for character, image in story.portraits.items()}
        """By file name. A teller adds any that it draws, before it gives the block that shows one."""

    def look_back(self, entry: Entry) -> None:
        """Is shown each move that stands, newest first, before anything is told."""
        self.credits.look_back(entry)

    def cover(self) -> Cover:
        names = list(dict.fromkeys(sitter.name for sitter in self.table.body.sitters if sitter.name))
        byline = tr("Told by {names}", names=names) if names else ""
        return Cover(self.table.rules.name, tr("A story"), names, byline)

    def opening(self) -> Iterator[Block]:
        """It starts with a chapter. Moves and passages then come in the order in which they happened."""
        yield Chapter(tr("The story"))

    def move(self, entry: Entry) -> Iterator[Block]:
        yield from ()

    def passage(self, passage: Passage) -> Iterator[Block]:
        yield Prose(self.speaker(passage), passage.text, passage.attachments)

    def ending(self) -> Iterator[Block]:
        yield from ()

    def speaker(self, passage: Passage) -> Speaker:
        return Speaker(passage.speaker or passage.name)

    def situation(self) -> Sequence[str]:
        """For a recap: how things stand, in lines of Markdown."""
        return ()

    def is_news(self, event: Tagged) -> bool:
        """Whether a recap lists it among what has changed."""
        return False
