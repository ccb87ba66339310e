"""The story's queries, which also run on PostgreSQL when there is a server."""

from dataclasses import replace

import pytest

from bot.engine.engine import Engine
from bot.engine.story.archive import Archive, passage_row
from bot.engine.story.passage import Passage
from bot.engine.table import Actor, Sitter
from bot.games.two_dice.rules import RULES
from bot.store.codec import Codec, new_key
from bot.store.database import Database
from bot.store.queries.portraits import Portrait
from bot.store.queries.story_writers import Writer
from bot.store.story_schema import passages, portraits, writers

TABLE, ADA = 1, 7
POST = Passage(100, 1, ADA, "Ada", 0, 1, "The mere is quiet.")


@pytest.fixture
async def database(database_url):
    database = Database(database_url, Codec([new_key()]))
    await database.open()
    await Engine(database, [RULES]).open(
        TABLE, RULES, Actor(ADA, "Ada", 1, 0), [Sitter(ADA)], RULES.start("")
    )
    yield database
    await database.close()


async def test_a_page_on_its_way_from_discord_gives_way_to_a_no_and_to_leaving_out(database):
    archive, page = Archive(database), [(None, passage_row(POST))]
    await archive.writers.agree(TABLE, ADA)
    await archive.rows.save_gathered(TABLE, page)
    assert await archive.writers.refuse(TABLE, ADA, ["chat"]) == 1
    await archive.rows.save_gathered(TABLE, page)
    assert await archive.passage(TABLE, POST.id) is None
    await archive.writers.agree(TABLE, ADA)
    await archive.add(TABLE, [mark := replace(POST, text="", left_out=True)])
    await archive.rows.save_gathered(TABLE, page)
    assert await archive.passage(TABLE, POST.id) == mark


async def test_passages_portraits_and_claimed_names_are_sealed(database):
    archive = Archive(database)
    await archive.add(TABLE, [POST])
    await archive.portraits.save(TABLE, [face := Portrait(1, ADA, b"a quiet face")])
    await archive.writers.set_names(TABLE, ADA, ["The quiet ferryman"])
    for part in (passages, portraits, writers):
        [row] = await database.read(part.select())
        assert b"quiet" not in row[-1]
    assert await archive.passage(TABLE, POST.id) == POST
    assert await archive.portraits.at(TABLE) == [face]
    assert await archive.writers.at(TABLE) == {ADA: Writer(None, ("The quiet ferryman",))}
