"""One page of the log. It is found by a move's version, so it costs the same in a game of any length."""

import re
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.table.log.holders import tables_with_past_holders
from bot.cogs.table.log.move_text import MOST_LINES, in_parts, marked_undone
from bot.engine.engine import Engine
from bot.engine.history import undone_among
from bot.engine.story.service import Stories
from bot.engine.view import View, with_narration
from bot.language import tr
from bot.ui.panel.presenter import Presenter

_PAGE_LENGTH = 1400
"""Characters: about a phone's screen."""
_BATCH_SIZE = 10
_GAP_BETWEEN_SESSIONS = 3 * 3600
_QUOTE_END = re.compile(r"^> .*\n(?!> )", re.MULTILINE)
"""A blank line goes after it, or the next move would seem to be part of the quotation."""


class LogPosition(NamedTuple):
    """A move, and which part of its text if it takes several pages."""

    version: int
    part: int = 0


START, END = LogPosition(0), LogPosition(2**31)


class _Piece(NamedTuple):
    position: LogPosition
    at: int
    text: str
    can_be_undone: bool
    """Undo leaves alone what a move did to the table, such as agreeing a Rating."""


@dataclass(frozen=True)
class LogPage:
    text: str
    earlier: LogPosition | None = None
    """The page before this one ends just before this position."""
    later: LogPosition | None = None
    """Where the page after this one starts."""


@dataclass(frozen=True)
class LogPages:
    engine: Engine
    stories: Stories
    presenter: Presenter
    view: View

    async def starting_at(self, start: LogPosition) -> LogPage:
        pieces, beyond = await self._fill(start, backwards=False)
        if not pieces:  # Its reader may see less now than when the button was drawn.
            return await self.ending_before(END)
        earlier = pieces[0].position if start > START else None
        return LogPage(await self._text(pieces), earlier, beyond and beyond.position)

    async def ending_before(self, end: LogPosition) -> LogPage:
        pieces, beyond = await self._fill(end, backwards=True)
        if not pieces:
            return LogPage(tr("Nothing has happened yet.")) if end == END else await self.starting_at(START)
        pieces.reverse()
        return LogPage(await self._text(pieces), beyond and pieces[0].position, end if end < END else None)

    async def _fill(self, edge: LogPosition, *, backwards: bool) -> tuple[list[_Piece], _Piece | None]:
        """The pieces that fit, going from `edge`, and the first that does not."""
        taken, room, lines = list[_Piece](), _PAGE_LENGTH, 0
        async with aclosing(self._pieces(edge.version, backwards)) as pieces:
            async for piece in pieces:
                if (piece.position < edge) == backwards:
                    lines += piece.text.count("\n") + 1
                    if taken and (len(piece.text) > room or lines > MOST_LINES):
                        return taken, piece
                    taken.append(piece)
                    room -= len(piece.text) + 1
        return taken, None

    async def _pieces(self, version: int, backwards: bool) -> AsyncGenerator[_Piece, None]:
        table = self.view.table
        first, last = (0, min(version, table.version)) if backwards else (version, table.version)
        async for batch in self.engine.log_batches(
            table, first, last, newest_first=backwards, size=_BATCH_SIZE
        ):
            narrated = await with_narration(self.engine, self.view, batch)
            entries = [seen for stored in narrated for seen in self.view.seen([stored], ())]
            then = await tables_with_past_holders(self.stories, self.presenter, table, entries)
            for entry in entries:
                parts = list(enumerate(in_parts(self.presenter, then[entry.version], entry)))
                for part, (words, of_game) in reversed(parts) if backwards else parts:
                    yield _Piece(LogPosition(entry.version, part), entry.at, words, of_game)

    async def _text(self, pieces: list[_Piece]) -> str:
        table = self.view.table
        undone = await undone_among(
            self.engine, table, pieces[0].position.version, pieces[-1].position.version
        )
        lines = _dated(
            p._replace(text=marked_undone(p.text)) if p.can_be_undone and p.position.version in undone else p
            for p in pieces
        )
        return _QUOTE_END.sub("\\g<0>\n", "\n".join(lines))


def _dated(pieces: Iterable[_Piece]) -> Iterator[str]:
    previous = None
    for _, at, text, _ in pieces:
        if previous is None or at - previous > _GAP_BETWEEN_SESSIONS:
            yield f"**<t:{at}:f>**"
        previous = at
        yield text
