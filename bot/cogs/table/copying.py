"""Finding the characters that someone can copy to this table from any of their games."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple

from bot.engine.table import Table
from bot.engine.view import last_move, view_of
from bot.games.protocol import Refusal
from bot.store.queries.listing import Listed, ListingStore
from bot.ui.incoming.call import Call, Services
from bot.ui.message import limits
from bot.ui.message.text import as_label

_PATIENCE = 2.0
"""Seconds. Discord drops suggestions that take 3."""
_NOT_YOURS = "That is not a character of yours. Pick one from the copy option's list."


class Original(NamedTuple):
    label: str
    table_id: int
    character: int

    @property
    def value(self) -> str:
        return f"@{self.table_id:x}.{self.character}"


async def matching(services: Services, here: Table[Any], user_id: int, typed: str) -> list[Original]:
    """Those whose value is `typed` or whose label holds it, from the latest of their games first."""
    found: list[Original] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            async for table in _games(services, here, user_id):
                _, theirs = await _copyable(services, table, user_id)
                found += [o for o in theirs if typed == o.value or typed.casefold() in o.label.casefold()]
                if len(found) >= limits.OPTIONS:
                    break
    return found[: limits.OPTIONS]


async def source(call: Call, here: Table[Any], table_id: int, character: int) -> Table[Any]:
    """The original's table as the caller may see it, if the character is theirs to copy."""
    table = await call.engine.load(table_id) if table_id > 0 else None
    if table and table.rules is here.rules:
        seen, theirs = await _copyable(call.services, table, call.actor.user_id)
        if any(original.character == character for original in theirs):
            return seen
    raise Refusal(_NOT_YOURS)


async def _games(services: Services, here: Table[Any], user_id: int) -> AsyncIterator[Table[Any]]:
    store = ListingStore(services.engine.database)
    seated = set(await store.seated_at(user_id))

    def place(game: Listed) -> tuple[bool, bool, int, int]:
        """A game that they have left is rebuilt from its log, which may use up the time, so it goes last."""
        return game not in seated, game.id == here.id, -game.updated_at, -game.id

    for game in sorted({*seated, *await store.moved_at(user_id)}, key=place):
        if game.game == here.rules.key:
            with suppress(Refusal):  # One damaged game must not hide the others.
                if table := await services.engine.load(game.id):
                    yield table


async def _copyable(services: Services, table: Table[Any], user_id: int) -> tuple[Table[Any], list[Original]]:
    """From a game that they have left, someone copies their characters as they were then."""
    seats = table.seats_of(user_id)
    if not seats:
        last = await last_move(services.engine, table, user_id)
        if not (last and last.author and last.author.seat is not None):
            return table, []
        seats = (last.author.seat,)
        table = (await view_of(services.engine, table, user_id, sees_channel=False)).table
    theirs = services.presenters[table.rules.key].copyable(table, seats)
    return table, [Original(as_label(label, limits.OPTION), table.id, each) for label, each in theirs]
