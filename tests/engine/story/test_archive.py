"""The story's queries, which also run on PostgreSQL when there is a server."""

from dataclasses import replace

import pytest

from bot.engine.engine import Engine
from bot.engine.story.archive import Archive
from bot.engine.story.passage import Passage
from bot.engine.table import Actor, Sitter
from bot.games.two_dice.rules import RULES
from bot.store.codec import Codec, new_key
from bot.store.database import Database
from bot.store.queries.story.portraits import Portrait
from bot.store.queries.story.writers import Claim, Writer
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
    archive, page = Archive(database), [(None, POST)]
    await archive.writers.answer(TABLE, ADA, keep=False)
    assert await archive.save(TABLE, page) == 0
    await archive.writers.answer(TABLE, ADA, keep=True)
    assert await archive.save(TABLE, page) == 1
    assert await archive.save(TABLE, [(POST, mark := replace(POST, text="", left_out=True))]) == 1
    assert await archive.save(TABLE, [*page, (POST, replace(POST, text="Edited."))]) == 0
    assert await archive.passage(TABLE, POST.id) == mark


async def test_nothing_is_kept_of_an_account_that_the_table_no_longer_knows(database):
    archive = Archive(database)
    assert await archive.save(TABLE, [(None, replace(POST, source="kept", author_id=8))]) == 0
    assert await archive.save(TABLE, [(None, replace(POST, source="kept"))]) == 1


async def test_a_sighting_never_goes_back_and_is_only_of_a_sitter(database):
    presence = Archive(database).presence
    for moment in (20, 30, 10):
        await presence.note_seen({TABLE: {ADA: moment, 8: moment}})
    assert await presence.seen_to(TABLE) == {ADA: 30}


async def test_passages_portraits_and_claimed_names_are_sealed(database):
    archive = Archive(database)
    await archive.save(TABLE, [(None, kept := replace(POST, source="kept"))])
    await archive.portraits.save(TABLE, [face := Portrait(1, ADA, b"a quiet face")])
    await archive.writers.set_claims(TABLE, ADA, [claim := Claim("The quiet ferryman")])
    for part in (passages, portraits, writers):
        [row] = await database.read(part.select())
        assert "quiet" not in repr(row)
        assert "quiet" in repr([database.codec.unseal(value) for value in row if isinstance(value, bytes)])
    assert await archive.passage(TABLE, POST.id) == kept
    assert await archive.portraits.at(TABLE) == [face]
    assert await archive.writers.at(TABLE) == {ADA: Writer(None, (claim,))}
