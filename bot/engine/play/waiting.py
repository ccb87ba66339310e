"""Who is awaited and since when, which both moves and posts change."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine.story.passage import time_of
from bot.engine.table import Table

_RETIMED_AFTER = 60
"""Seconds. Reminders are looked for no more often, so timing a wait more closely would only cost writes."""


class WaitChange(NamedTuple):
    before: Table[Any]
    after: Table[Any]


def with_waits(table: Table[Any], now: int, afresh: Collection[int | None] = ()) -> Table[Any]:
    """`table` with each sitter's wait begun or ended. Those of the accounts in `afresh` begin again."""
    awaited = frozenset() if table.ended else table.awaited
    if awaited and awaited <= table.empty_seats:  # Someone must fill the seat, or go on without it.
        awaited |= table.rules.lead_seats
    asked, sitters = _asked(table), []
    for seat, sitter in enumerate(table.body.sitters):
        since = None
        if seat in awaited or sitter.user_id in asked:
            since = now if sitter.user_id in afresh or sitter.awaited_since is None else sitter.awaited_since
        sitters.append(sitter if since == sitter.awaited_since else replace(sitter, awaited_since=since))
    return table.but(sitters=tuple(sitters))


def with_post(table: Table[Any], user_id: int, moment: int, now: int) -> Table[Any]:
    """`table` after a post in its channel. Its `revision` rises only if the post changes a wait."""
    if not _counts(table, user_id, moment):
        return table
    sitters = (replace(s, posted=moment) if s.user_id == user_id else s for s in table.body.sitters)
    noted = table.but(sitters=tuple(sitters))
    if table.rules.awaited_after_posts(table.state, noted.posted) is None:
        return noted
    after = with_waits(noted, now, _retimed(table, user_id, now))
    if after == noted and after.awaited == table.awaited:
        return noted
    return after.but(posts_saved=table.body.posts_saved + 1)


def _counts(table: Table[Any], user_id: int, moment: int) -> bool:
    """Discord may tell of a post twice, or after something that followed it."""
    own = [table.body.sitters[seat].posted for seat in table.seats_of(user_id)]
    in_play = not (table.ended or table.paused) and time_of(moment) >= table.body.resumed_at
    return in_play and bool(own) and moment > max(table.body.played, *own)


def _retimed(table: Table[Any], poster: int, now: int) -> set[int | None]:
    """The first post since a move is something new to answer. Later ones put off only the poster's own."""
    return {
        sitter.user_id
        for sitter in table.body.sitters
        if sitter.remind_after and now - (sitter.awaited_since or now) >= _RETIMED_AFTER
        if (sitter.user_id == poster or not table.posted) and sitter.user_id not in _asked(table)
    }


def _asked(table: Table[Any]) -> tuple[int, ...]:
    return table.body.proposal.waiting if table.body.proposal else ()
