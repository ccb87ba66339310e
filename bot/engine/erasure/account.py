"""An account's erasure from start to finish. Cut short anywhere, it can be run again."""

from dataclasses import dataclass
from typing import Any

from bot.engine.change import Change
from bot.engine.engine import Engine
from bot.engine.erasure.table import erase_from
from bot.engine.history import Progress, ignore_progress
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.store.queries.deleting import delete_leftovers
from bot.store.queries.erasures import ErasureStore
from bot.store.queries.invitations import InvitationStore
from bot.store.queries.people import PeopleStore


@dataclass(frozen=True)
class Erasure:
    games: int
    free_rolls: int
    changes: list[Change[Any]]
    """At the tables that play on."""


async def erase_account(engine: Engine, actor: Actor, progress: Progress = ignore_progress) -> Erasure:
    """Afterwards `ErasureStore.stale_panels` need redrawing, and the files are being vacuumed."""
    people, records, user_id = PeopleStore(engine.database), ErasureStore(engine.database), actor.user_id
    async with engine.erasing[user_id]:
        table_ids, changes, refusal = await people.known_at(user_id), [], None
        await records.begin(user_id)  # Even if no row names them now, a dead row or an old copy may.
        await people.delete_story(user_id)
        await InvitationStore(engine.database).erase(user_id)
        rolls = await people.delete_free_rolls(user_id)
        for done, table_id in enumerate(table_ids):
            try:
                if change := await erase_from(engine, table_id, actor):
                    changes.append(change)
            except Refusal as error:  # A game in a newer format must not keep them in the others.
                refusal = error
            progress(done + 1, len(table_ids))
        await people.delete_story(user_id)  # Until their id had left a table, others could keep their posts.
        await delete_leftovers(engine.database, actor.at)
        if refusal:
            raise refusal
        await records.finish(user_id)
    return Erasure(len(table_ids), rolls, changes)
