"""All that the book and the recap need to know of a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.events import Entry, game_events
from bot.engine.story.images.posted import is_covered
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.story.storyline import Storyline
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.language import tr
from bot.ui.keepsake.blocks import (
    Block,
    Chapter,
    Cover,
    Edition,
    LastWords,
    Ornament,
    Prose,
    Section,
    Shift,
    Speaker,
)
from bot.ui.keepsake.credits import Credits
from bot.ui.keepsake.markup import macros, prose
from bot.ui.keepsake.news import News, RecentMoves
from bot.ui.keepsake.speakers import needs_no_name
from bot.ui.keepsake.threads.steps import MoveKind
from bot.ui.keepsake.typography import is_scene_break


class Teller:
    """Tells one table's story, once. The defaults tell what was written, and none of the dice.

    A book is made to be given away, so a teller is shown only what everyone may see, whoever asked.
    """

    templates = "bot.ui.keepsake"
    """The package whose `story.html` holds the game's macros, and whose `story.css` styles them."""
    storyline = Storyline()

    def __init__(self, table: Table[Any], story: Story, edition: Edition = "story") -> None:
        self.table = table_seen(table, None)
        self.story, self.edition = story, edition
        self.with_dice = edition == "dice"
        self.credits = Credits(table, story.details.pen_names)
        self.images = {f"portrait-{character}.jpg": image for character, image in story.portraits.items()}
        """By file name. A teller adds any that it draws, before it gives the block that shows one."""
        self._parts = macros(self.templates, "parts.html")
        self._pictures = defaultdict(list)
        for picture in story.pictures:
            self._pictures[picture.passage_id].append(picture)

    def look_back(self, entry: Entry) -> None:
        """Is shown each move that stands, newest first, before anything is told."""
        self.credits.look_back(entry)

    def cover(self) -> Cover:
        """The game's, with whatever the writers have chosen in its place."""
        cover, details = self.default_cover(), self.story.details
        return replace(
            cover,
            title=details.title or cover.title,
            subtitle=details.subtitle or cover.subtitle,
            dedication=details.dedication,
            picture=next((each.image for each in self._pictures[None]), None),
        )

    def default_cover(self) -> Cover:
        sitters = (each for each in self.table.body.sitters if each.name)
        names = list(dict.fromkeys(self.credits.name_of(each.user_id, each.name) for each in sitters))
        byline = tr("Told by {names}", names=names) if names else ""
        return Cover(self.table.rules.name, tr("A story"), names, byline)

    def opening(self) -> Iterator[Block]:
        """It starts with a chapter. Moves and passages then come in order of time, but for side threads."""
        yield self.chapter(0)

    def move(self, entry: Entry) -> Iterator[Block]:
        yield from ()

    def kind_of(self, entry: Entry) -> MoveKind:
        """How far a side thread's section may take a move from its place among the others."""
        if any(map(self.storyline.opens_chapter, entry.events)):
            return "chapter"
        return "ordered" if game_events([entry]) else "silent"

    def shift(self, shift: Shift) -> Iterator[Block]:
        """A teller first gives whatever it has been holding back, which belongs to the place that is left."""
        yield shift

    def passage(self, passage: Passage) -> Iterator[Block]:
        """Of its attachments, only the pictures that were chosen are shown."""
        pictures = self._pictures.get(passage.id, ())
        if passage.text or pictures:
            yield from self.before_passage(passage)
        if is_scene_break(passage.text):
            yield Section(prose(passage.text))
        elif passage.text:
            yield self.prose(self.speaker(passage), passage.text)
        for picture in pictures:
            self.images[file := f"picture-{picture.id}.jpg"] = picture.image
            writer = self.credits.name_of(passage.author_id, passage.name)
            yield self._parts.picture(file, writer, covered=is_covered(picture.name))

    def before_passage(self, passage: Passage) -> Iterator[Block]:
        """Whatever the teller has been holding back that belongs above it."""
        yield from ()

    def ending(self) -> Iterator[Block]:
        yield self.last_words(tr("The end"))

    def speaker(self, passage: Passage) -> Speaker:
        return Speaker(passage.speaker or self.credits.name_of(passage.author_id, passage.name))

    def prose(self, speaker: Speaker, text: str) -> Prose:
        """Among dice, every change of speaker is named."""
        if self.with_dice:
            return Prose(speaker, text)
        names = speaker.characters or [speaker.name]
        return Prose(speaker, text, speaker.narrates or needs_no_name(text, names))

    def chapter(self, number: int, title: str = "", *, label: str = "") -> Chapter:
        label = label or self.storyline.chapter_label(number)
        title = self.story.details.chapters.get(number, title)
        return Chapter(title, label) if title else Chapter(label)

    def last_words(self, if_ended: str) -> Section:
        return LastWords(self._parts.last_words(if_ended if self.table.ended else tr("To be continued")))

    def ornament(self) -> Ornament:
        return Ornament(self._parts.ornament())

    def situation(self) -> Sequence[str]:
        """For a recap: how things stand, in lines of Markdown."""
        return ()

    def news(self, moves: RecentMoves) -> Iterator[News]:
        """For a recap: what has changed. `look_back` has been shown these moves."""
        yield from ()
