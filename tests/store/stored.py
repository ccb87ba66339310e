"""Games to store, and ways to look at what was stored."""

import io
import random
import time
from contextlib import asynccontextmanager

import click
from sqlalchemy import make_url

from bot.engine.engine import Engine
from bot.store.codec import Codec
from bot.store.connect import atomic, maintenance
from bot.store.database import Database
from bot.store.queries.invitations import Invitation, InvitationStore
from bot.store.schema import metadata
from bot.store.url import file_of
from testkit.databases import bytes_on_disk, execute
from testkit.direct import BEN
from testkit.wander import GAMES, Wanderer
from tests.support.story_rows import dress_book, write_story

WRITTEN = b"-wrote-"
"""Every text in these games holds it."""


@asynccontextmanager
async def engine_on(url, *keys):
    engine = Engine(Database(url, Codec(keys)), GAMES.values())
    try:
        await engine.database.open()
        yield engine
    finally:
        await engine.database.close()


async def play_both_games(url, *keys):
    """Gives what `read_games` must give later."""
    async with engine_on(url, *keys) as engine:
        wanderers = [await Wanderer.start(engine, rules, random.Random(1)) for rules in GAMES.values()]
        for wanderer in wanderers:
            await wanderer.wander(15)
            await write_story(wanderer.game, BEN)
            await dress_book(wanderer.game, BEN)
        invitation = Invitation(
            1, "breaking_the_ice", 2, 3, BEN, int(time.time()), "Ben", "Ben-wrote-a-pitch"
        )
        await InvitationStore(engine.database).save(invitation)
    return await read_games(url, *keys)


def as_restored(games):
    """What `read_games` gives once a restore has withdrawn each yes."""
    return games | {"writers": [[table, user, None, names] for table, user, _, names in games["writers"]]}


async def read_games(url, *keys):
    """Every row, unsealed."""
    found = {}
    async with engine_on(url, *keys) as engine:
        for table in (table for table in metadata.sorted_tables if table.name != "facts"):
            rows = await engine.database.read(table.select().order_by(*table.primary_key))
            unseal = engine.database.codec.unseal
            found[table.name] = [[unseal(v) if isinstance(v, bytes) else v for v in row] for row in rows]
    return found


async def files_of(url):
    """The bytes on disk: SQLite's file and all beside it, or PostgreSQL's tables and their statistics."""
    if file_of(make_url(url)):
        return bytes_on_disk(url)
    await execute(url, "CHECKPOINT")
    ours = "(relnamespace = 'public'::regnamespace OR relname = 'pg_statistic')"
    toasts = f"SELECT reltoastrelid FROM pg_class WHERE {ours}"
    read = "SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class"
    return b"".join(row[0] for row in await execute(url, f"{read} WHERE {ours} OR oid IN ({toasts})"))


@asynccontextmanager
async def a_writer_in_another_database(url):
    async with maintenance(make_url(url).set(database="postgres")) as other, atomic(other):
        await other.exec_driver_sql("SELECT pg_current_xact_id()")
        yield


@asynccontextmanager
async def a_reader(url):
    async with maintenance(make_url(url)) as other, atomic(other, reading=True):
        await other.exec_driver_sql("SELECT 1")
        yield


def no_bar(rows):
    return click.progressbar(length=rows, file=io.StringIO())
