"""Finding the characters that someone can copy to this table from any of their games."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple

from bot.cogs.table.access import sees_from_elsewhere
from bot.engine.table import Actor, Table
from bot.engine.view import View, last_move, view_of
from bot.games.names import folded
from bot.games.protocol import Refusal
from bot.language import Text
from bot.store.queries.listing import ListingStore, TableSummary
from bot.ui.incoming.call import Call, Services
from bot.ui.message import limits
from bot.ui.message.text import as_label

_SEARCH_TIMEOUT = 2.0
"""Seconds. Discord drops suggestions that take 3."""
ADULT_ONLY = Text(
    "A character from a game that has had an adult Rating can be copied only in an age-restricted channel."
)


class Original(NamedTuple):
    label: str
    table_id: int
    character: int

    @property
    def value(self) -> str:
        return f"@{self.table_id:x}.{self.character}"


async def matching(services: Services, here: Table[Any], actor: Actor, typed: str) -> list[Original]:
    """Those whose value is `typed` or whose label holds it, from the latest of their games first."""
    found: list[Original] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(_SEARCH_TIMEOUT):
            async for table in _games(services, here, actor.user_id):
                if actor.age_restricted or not await _needs_age_restriction(services, table, here):
                    _, theirs = await _copyable(services, table, actor)
                    found += [o for o in theirs if typed == o.value or folded(typed) in folded(o.label)]
                if len(found) >= limits.OPTIONS:
                    break
    return found[: limits.OPTIONS]


async def source(call: Call, here: Table[Any], table_id: int, character: int) -> tuple[View, bool]:
    """The original's table as the caller may see it, and whether its words need an age restriction."""
    table = await call.engine.load(table_id) if table_id > 0 else None
    if table and table.rules is here.rules:
        view, theirs = await _copyable(call.services, table, call.actor)
        if view and any(original.character == character for original in theirs):
            is_adult = await _needs_age_restriction(call.services, table, here)
            if is_adult and not call.actor.age_restricted:
                raise Refusal(ADULT_ONLY)
            return view, is_adult
    raise Refusal("That is not a character of yours. Pick one from the copy option's list.")


async def _needs_age_restriction(services: Services, table: Table[Any], here: Table[Any]) -> bool:
    return table.id != here.id and await services.stories.is_adult(table)


async def _games(services: Services, here: Table[Any], user_id: int) -> AsyncIterator[Table[Any]]:
    store = ListingStore(services.engine.database)
    seated = set(await store.seated_at(user_id))

    def search_order(game: TableSummary) -> tuple[bool, bool, int, int]:
        """A game that they have left is rebuilt from its log, which may use up the time, so it goes last."""
        return game not in seated, game.id == here.id, -game.updated_at, -game.id

    for game in sorted({*seated, *await store.moved_at(user_id)}, key=search_order):
        if game.game == here.rules.key:
            with suppress(Refusal):  # One damaged game must not hide the others.
                if table := await services.engine.load(game.id):
                    yield table


async def _copyable(
    services: Services, table: Table[Any], actor: Actor
) -> tuple[View | None, list[Original]]:
    """From a game that they have left or cannot see, someone copies their characters as they were then."""
    seats = table.seats_of(actor.user_id)
    sees = bool(seats) and (
        table.channel_id == actor.channel_id or await sees_from_elsewhere(services, table, actor.user_id)
    )
    if not seats:
        last = await last_move(services.engine, table, actor.user_id)
        if not (last and last.author and last.author.seat is not None):
            return None, []
        seats = (last.author.seat,)
    view = await view_of(services.engine, table, actor.user_id, sees_channel=sees)
    theirs = services.presenters[table.rules.key].copyable(view.table, seats)
    return view, [Original(as_label(label, limits.OPTION), table.id, each) for label, each in theirs]
