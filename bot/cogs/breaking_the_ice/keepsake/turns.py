"""The Turns of a Date: where each begins, and its dice among the prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.breaking_the_ice.dice_text import KINDS
from bot.cogs.breaking_the_ice.keepsake.late_narration import LateNarration
from bot.cogs.breaking_the_ice.keepsake.pair import Partner
from bot.cogs.breaking_the_ice.pictures.dice import drawn
from bot.engine.events import Agreed, Entry
from bot.engine.story.table_talk.sifting import without_asides
from bot.games.breaking_the_ice import events
from bot.games.protocol import Seat
from bot.ui.keepsake.blocks import Block, Section
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.teller import Teller

_TELLS_SOMETHING = re.compile(
    r"(?!(?:for|nice|good|great|lovely)\b)(?:\S++\s++){5,}\S*[.!?…]|.{10,}。", re.IGNORECASE
)
"""A whole sentence, as opposed to a reason such as "for the jar"."""


class Turns:
    """Keeps a heading and its dice back until `flush`, so that late prose can still go before them."""

    def __init__(self, teller: Teller, pair: Sequence[Partner], late: LateNarration) -> None:
        self._teller, self._pair, self._late = teller, pair, late
        self._macros = macros(teller.templates, "dice.html")
        self._latest_unmoved: dict[tuple[int, int], int] = {}
        """By Date and Turn, the last move that told how it left them."""
        self._unmoved_due = 0
        """That move, for the Turn that has just ended, until the book reaches it."""
        self._heading: list[Block] = []
        self._rolls: list[events.Rolled] = []
        self._active: Seat = 0
        self._late_writer: Seat | None = None
        """Whose Turn has just ended, if they have written nothing since."""
        self._has_written = False
        """Whether the Active Player has, in this Turn."""

    def look_back(self, entry: Entry) -> None:
        for event in entry.events:
            if isinstance(event, events.UnmovedTold):
                self._latest_unmoved.setdefault((event.date, event.number), entry.version)

    def tell(self, event: events.TurnEvent, entry: Entry) -> Iterator[Block]:
        match event:
            case events.TurnBegan():
                yield from self._begin(event, entry)
            case events.Rolled():
                yield from self._rolled(event, entry)
            case events.Asked(request):
                yield from self._narration(self._active, request.note)
            case events.TraitAdded():
                yield from self.flush()
                if self._teller.with_dice:
                    yield self._macros.trait(event.trait)
            case events.TurnEnded(turn):
                self._unmoved_due = self._latest_unmoved.get((turn.date, turn.number), 0)
                yield from self.flush()
                if self._teller.with_dice:
                    yield self._macros.outcome(event)
                self._late_writer = self._active
            case events.UnmovedTold(who=who, text=text) if self._late.has_place(entry.version):
                self._late.fill(entry.version, self.prose(who, text))
            case events.UnmovedTold(date, number, who, text):
                if self._latest_unmoved[date, number] == entry.version:
                    self._unmoved_due = 0
                    yield from self._narration(who, text)

    def defer(self, end_of_date: Iterator[Block], entry: Entry) -> Iterator[Block]:
        """Keeps the end of a Date back. With nothing to roll for, that move begins the next Date too.

        A player who has written their Turn and then chooses to end the Date has no more to say in it.
        """
        yield from self._leave_turn(entry)
        is_agreed = any(isinstance(event, Agreed) for event in entry.events)
        if self._has_written and (is_agreed or (entry.author and entry.author.seat == self._active)):
            self._late_writer = None
        late_writer, blocks = self._late_writer, list(end_of_date)
        self._heading, self._late_writer = [*blocks, *self._heading], late_writer

    def before_passage(self, seat: Seat | None) -> Iterator[Block]:
        """Players often go on while the last Turn is still being told, and that must not interrupt it."""
        self._has_written |= seat == self._active
        if self._heading and seat is not None and seat == self._late_writer:
            return
        if self._heading or seat == self._late_writer:
            self._late_writer = None
        yield from self.flush()

    def flush(self) -> Iterator[Block]:
        yield from self._heading
        if self._rolls and self._teller.with_dice:
            yield self._macros.rolls([(KINDS[roll.sort](), roll, drawn(roll.dice)) for roll in self._rolls])
        self._heading, self._rolls = [], []

    def prose(self, who: Seat, text: str) -> Iterator[Block]:
        if text := without_asides(text):
            yield self._teller.prose(self._pair[who].speaker, text)

    def _leave_turn(self, entry: Entry) -> Iterator[Block]:
        yield from self.flush()
        if self._unmoved_due > entry.version:
            self._late.keep_place(self._unmoved_due)
            self._unmoved_due, self._late_writer = 0, None

    def _begin(self, began: events.TurnBegan, entry: Entry) -> Iterator[Block]:
        yield from self._leave_turn(entry)
        self._active, self._has_written = began.active, False
        heading = Section(self._macros.turn(began.number, self._pair[began.active].face))
        self._heading = [heading if self._teller.with_dice else self._teller.ornament()]
        if began.number == 1:
            self._late_writer = None
            yield self._teller.chapter(began.date)

    def _rolled(self, roll: events.Rolled, entry: Entry) -> Iterator[Block]:
        """A note is the narration that earned the dice, unless the Guide typed it as their reason."""
        if not any(isinstance(event, events.TurnBegan) for event in entry.events):
            self._late_writer = None
        note, by = without_asides(roll.note), entry.author and entry.author.seat
        is_needed = not self._teller.with_dice and _TELLS_SOMETHING.match(note)
        if roll.quoted or by in (None, self._active) or is_needed:
            yield from self._narration(self._active, note)
            note = ""
        last = self._rolls[-1] if self._rolls else None
        if last and not last.note and (last.sort, last.compatibility) == (roll.sort, roll.compatibility):
            roll = replace(self._rolls.pop(), dice=last.dice + roll.dice)
        self._rolls.append(replace(roll, note=note))
        if note:
            yield from self.flush()

    def _narration(self, who: Seat, text: str) -> Iterator[Block]:
        for block in self.prose(who, text):
            self._late_writer = None
            yield from self.flush()
            yield block
