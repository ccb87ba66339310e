"""Play without its dice: what was narrated speaks for itself, and anything else gets one line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.cogs.two_dice.keepsake.cast import Cast
from bot.cogs.two_dice.keepsake.intents import as_deed, as_sentence
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Who
from bot.games.two_dice.stages import Blow, Line
from bot.ui.keepsake.blocks import Block
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.speakers import mentions
from bot.ui.keepsake.teller import Teller

_MOST_HELD = 50


@dataclass(frozen=True)
class _Held:
    line: Markup
    who: Who
    was_introduced: bool
    """Whether its attempt was written down, so that only its outcome is missing."""


class Lines:
    """Holds each line back, since the next passage may tell the same thing better."""

    def __init__(self, teller: Teller, cast: Cast) -> None:
        self._teller, self._cast = teller, cast
        self._macros = macros(teller.templates, "lines.html")
        self._held: list[_Held] = []
        self._have_written: set[Seat] = set()
        """Since they last rolled, or the Narrator last wrote."""
        self._narration = ""
        """The Narrator's last words, if nobody has rolled or written since."""

    def round(self, encounter: int, number: int) -> Block:
        self._have_written.clear()
        return self._teller.ornament()

    def action(self, action: Action, within: str) -> Iterator[Block]:
        """A Contest is told by its verdict alone, and numbered extras only by the Narrator."""
        who, self._narration = action.who, ""
        if within == "contest":
            return
        if not who.in_a_group:
            if any(each.who.id == who.id for each in self._held):
                yield from self.flush()
            yield from self._hold(self._worded(action), who, who.seat in self._have_written)
        self._have_written.discard(who.seat)

    def line(self, line: Line, narration: Sequence[Block], blows: Sequence[Blow]) -> Iterator[Block]:
        if narration:
            yield from self.flush()
            yield from narration
            self._have_written.discard(line.who.seat)
        elif not line.struck:
            yield from self.action(line.final, "round")
        self._narration = line.narration
        for blow in blows:
            if blow.fatal or not narration:
                yield from self.blow(blow)

    def blow(self, blow: Blow) -> Iterator[Block]:
        """A Narrator often tells of harm and then deals it."""
        name = self._cast.name(blow.who)
        is_told = mentions(self._narration, [name])
        if (blow.cause or blow.fatal) and not (is_told or blow.who.in_a_group):
            yield from self._hold(self._macros.blow(name, blow), blow.who, was_introduced=False)

    def verdict(self, stakes: str, parties: Sequence[Who], winners: Sequence[Who]) -> Iterator[Block]:
        if winners:
            names = ([*dict.fromkeys(map(self._cast.name, whos))] for whos in (parties, winners))
            was_introduced = any(who.seat in self._have_written for who in parties)
            line = self._macros.verdict(as_sentence(stakes), *names)
            yield from self._hold(line, winners[0], was_introduced)

    def opposed(self, decided: events.Verdict) -> Iterator[Block]:
        return self.verdict(decided.opposition.stakes, decided.opposition.parties, decided.winners)

    def contest_ended(self, ended: events.ContestEnded) -> Iterator[Block]:
        return self.verdict(ended.contest.stakes, ended.contest.parties, ended.winners)

    def other(self, event: Tagged) -> Iterator[Block]:
        yield from ()

    def before_passage(self, seat: Seat | None, text: str) -> Iterator[Block]:
        """An outcome is told by the Narrator or by the character's own player, and waits for one of them."""
        held, self._held = self._held, []
        for each in held:
            may_tell = bool(text) and seat in (NARRATOR, each.who.seat)
            if may_tell and (each.was_introduced or mentions(text, [self._cast.name(each.who)])):
                continue
            if each.was_introduced and not may_tell:
                self._held.append(each)
            else:
                yield each.line
        if seat == NARRATOR and text:
            self._have_written, self._narration = {NARRATOR}, text
        elif seat is not None and text:
            self._have_written, self._narration = self._have_written - {NARRATOR} | {seat}, ""

    def leave_place(self) -> Iterator[Block]:
        """What is written in one place neither introduces nor tells a roll in another."""
        self._have_written, self._narration = set(), ""
        return self.flush()

    def flush(self) -> Iterator[Block]:
        held, self._held = self._held, []
        return (each.line for each in held)

    def _hold(self, line: Markup, who: Who, was_introduced: bool) -> Iterator[Block]:
        if len(self._held) >= _MOST_HELD:
            yield from self.flush()
        self._held.append(_Held(line, who, was_introduced))

    def _worded(self, action: Action) -> Markup:
        name, degree = self._cast.name(action.who), action.degree
        if deed := as_deed(action.intent):
            return Markup(self._macros.tries_to(name, deed, degree))
        if action.intent:
            return Markup(self._macros.tries(name, as_sentence(action.intent), degree))
        return Markup(self._macros.acts(name, degree))
