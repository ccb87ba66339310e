import itertools
import random
import re
import sqlite3
from contextlib import closing, suppress

import pytest
from sqlalchemy import select

from bot.engine import moves
from bot.engine.erasure import erase_account
from bot.engine.play.effect import NoSuchTable
from bot.games.protocol import Refusal
from bot.games.two_dice.events import Edited, Journaled
from bot.games.two_dice.moves import Approve, Create
from bot.store import vacuum
from bot.store.errors import StorageError
from bot.store.queries.listing import ListingStore
from bot.store.queries.retention import GAMES_KEPT_FOR, RetentionStore
from bot.store.queries.story.book_details import Detail
from bot.store.schema import metadata
from testkit.databases import bytes_on_disk, execute
from testkit.direct import ADA, BEN, CLEO, DAN, NAMES, Game
from testkit.wander import BREAKING_THE_ICE, TWO_DICE, Wanderer
from tests.support.story_rows import dress_book, pictures_at, portrait, write_story
from tests.support.tally import RULES, Write


@pytest.fixture
async def adventure(engine):
    return await Wanderer.start(engine, TWO_DICE, random.Random(1))


async def erase(game, user):
    await erase_account(game.engine, game.actor(user))
    assert await game.engine.database.vacuumed()


async def rows_of(engine):
    return [
        tuple(row) for table in metadata.tables.values() for row in await engine.database.read(select(table))
    ]


async def stored(engine):
    """Every row, and for SQLite every byte of its files."""
    database = engine.database
    files = bytes_on_disk(database.url) if database.is_sqlite else b""
    return repr(await rows_of(engine)).encode() + files


async def traces(engine, user):
    everything = await stored(engine)
    return [t for t in (NAMES[user].encode(), str(user).encode(), user.to_bytes(8)) if t in everything]


async def test_either_partner_erases_a_romance_whole(engine):
    romance = await Wanderer.start(engine, BREAKING_THE_ICE, random.Random(1))
    await romance.wander(30)
    assert await traces(engine, BEN)
    await erase(romance.game, BEN)
    assert await romance.game.table() is None
    assert await traces(engine, BEN) == await traces(engine, ADA) == []


async def test_at_an_adventure_only_that_players_part_goes_and_the_rest_play_on(engine, adventure):
    game = adventure.game
    await adventure.wander(100)
    await write_story(game, CLEO, source="kept")
    await game.play(CLEO, moves.AddLimits(("Spiders",)))
    others = set(re.findall(r"(?:Ada|Ben)-wrote-[\w-]+", repr(await game.log())))
    edits = [e for entry in await game.log() for e in entry.events if isinstance(e, Edited)]
    others -= {
        text for e in edits if e.character.who.seat == 2 for text in (e.character.who.name, e.character.looks)
    }
    hers = set()  # The words of aimless play are all alike, so a change to an entry may be a rewording.
    for event in (e for entry in await game.log() for e in entry.events if isinstance(e, Journaled)):
        if event.was and ("Cleo" in event.was.text or event.was.text in hers):
            hers.add(event.entry.text)
    others -= hers
    assert await traces(engine, CLEO)
    await erase(game, CLEO)
    table = await game.table()
    assert await traces(engine, CLEO) == []
    assert set(re.findall(r"(?:Ada|Ben)-wrote-[\w-]+", repr(await game.log()))) - hers == others
    assert {character.who.seat for character in table.state.characters} <= {0, 1}
    assert (table.users, len(table.body.limits)) == ({ADA, BEN}, 1)
    with pytest.raises(Refusal, match="no move left"):
        await game.play(ADA, moves.Undo())
    await adventure.wander(10)


async def test_a_former_narrators_words_go_from_the_characters_that_they_left_behind(engine, adventure):
    game = adventure.game
    await adventure.wander(80)
    await game.agreed(ADA, moves.GiveSeat(0, DAN, "Dan"))
    cast = len((await game.table()).state.characters)
    await erase(game, ADA)
    assert await traces(engine, ADA) == []
    labels = {character.label for character in (await game.table()).state.characters}
    assert len(labels) == cast
    await adventure.wander(10)


async def test_the_characters_of_a_player_who_had_left_go_too(engine, adventure):
    await adventure.game.play(CLEO, moves.Leave())
    await erase(adventure.game, CLEO)
    assert await traces(engine, CLEO) == []
    assert [c.label for c in (await adventure.game.table()).state.characters] == ["Ben-wrote-a-hero"]


async def test_someone_who_was_only_offered_a_seat_is_forgotten(engine, game):
    await game.play(BEN, moves.GiveSeat(1, DAN, "Dan"))
    await erase(game, DAN)
    assert await traces(engine, DAN) == []
    assert (await game.table()).users == {ADA, BEN}


async def test_a_moderator_who_ended_a_joint_game_does_not_take_it_with_them(engine, game):
    await game.play(ADA, Write("Ours"))
    await game.play(DAN, moves.End(), moderator=True)
    await erase(game, DAN)
    assert await traces(engine, DAN) == []
    assert (await game.table()).state.motto == "Ours"


async def test_an_erased_players_pause_holds_until_any_player_lifts_it(engine, adventure):
    await adventure.game.play(CLEO, moves.Pause())
    await erase(adventure.game, CLEO)
    assert await traces(engine, CLEO) == []
    assert (await adventure.game.table()).paused
    assert not (await adventure.game.play(BEN, moves.Resume())).table.paused


async def test_another_process_cannot_save_its_old_copy_over_an_erasure(engine, adventure, other_process):
    twin = Game(other_process, adventure.game.id)
    await twin.play(ADA, Approve(1))
    await erase(adventure.game, CLEO)
    with pytest.raises(Refusal, match="no move left"):
        await twin.play(ADA, moves.Undo())
    await twin.play(DAN, Create("Newcomer", 6, 6))
    assert await traces(engine, CLEO) == []


async def test_another_process_cannot_bring_an_erased_game_back(game, other_process):
    twin = Game(other_process, game.id)
    await twin.play(ADA, Write("Ours"))
    await erase(game, BEN)
    with pytest.raises(NoSuchTable):
        await twin.play(ADA, Write("Again"))


async def test_an_accounts_games_are_listed_with_those_that_wait_on_it_first(engine, game):
    ended = await Game.start(engine, RULES, BEN, ADA)
    await ended.play(ADA, moves.End())
    waiting = await Game.start(engine, RULES, BEN, ADA)
    listed = await ListingStore(engine.database).seated_at(BEN)
    assert [each.id for each in listed] == [waiting.id, game.id, ended.id]


async def test_purging_a_server_spares_a_game_that_is_still_played_there(engine, game):
    store, later = RetentionStore(engine.database), game.now + GAMES_KEPT_FOR
    played = await Game.start(engine, RULES, ADA, BEN, now=later)
    await write_story(game, CLEO)
    await dress_book(game, CLEO)
    assert "Cleo-wrote" in repr(await rows_of(engine))
    await store.mark_departed([game.guild_id], game.now)
    await store.purge_guild(game.guild_id, later)
    assert (await game.table(), await store.guilds()) == (None, {game.guild_id: game.now})
    assert await played.table()
    assert "Cleo-wrote" not in repr(await rows_of(engine))
    await store.purge_guild(game.guild_id, later + GAMES_KEPT_FOR)
    assert await store.guilds() == {}


async def test_passages_portraits_and_consent_go_with_their_author(engine, adventure):
    kept, _ = [await write_story(adventure.game, user) for user in (BEN, CLEO)]
    await erase(adventure.game, CLEO)
    story = engine.archive
    assert await traces(engine, CLEO) == []
    assert [batch async for batch in story.passages(adventure.game.id)] == [[kept]]
    assert [portrait.author_id for portrait in await story.portraits.at(adventure.game.id)] == [BEN]


async def test_a_books_details_and_pictures_go_with_whoever_added_them(engine, adventure):
    game = adventure.game
    for user in (BEN, CLEO):
        await write_story(game, user)
    await dress_book(game, CLEO)
    await erase(game, CLEO)
    assert await traces(engine, CLEO) == []
    assert portrait("navy") not in await stored(engine)
    assert [each.text for each in await engine.archive.details.at(game.id)] == ["Ben-wrote-a-pen-name"]
    assert [each.author_id for each in await pictures_at(game)] == [BEN]


async def test_anothers_sentence_about_an_erased_character_stays_and_a_copy_of_the_name_goes(
    engine, adventure
):
    await adventure.game.play(CLEO, Create("Isobel Vane", 6, 8))
    dedication = Detail("dedication", 0, ADA, "For Isobel Vane, who held the jar")
    await engine.archive.details.save(adventure.game.id, [dedication, Detail("title", 0, ADA, "Isobel Vane")])
    await erase(adventure.game, CLEO)
    assert await engine.archive.details.at(adventure.game.id) == [dedication]


@pytest.mark.parametrize("rules", [BREAKING_THE_ICE, TWO_DICE], ids=lambda rules: rules.key)
async def test_an_erasure_that_fails_at_any_write_is_finished_by_a_retry(engine, monkeypatch, rules):
    transaction, batches = engine.database.transaction, engine.store.batches
    monkeypatch.setattr(engine.store, "batches", lambda *a, **k: batches(*a, **k | {"size": 4}))
    for failing in itertools.count():
        wanderer, writes = await Wanderer.start(engine, rules, random.Random(1)), itertools.count()
        await wanderer.wander(5)

        def full_disk(writes=writes, failing=failing):
            if next(writes) == failing:
                raise StorageError("database or disk is full")
            return transaction()

        with monkeypatch.context() as patch, suppress(StorageError):
            patch.setattr(engine.database, "transaction", full_disk)
            await erase(wanderer.game, BEN)
            break
        await erase(wanderer.game, BEN)
        assert await traces(engine, BEN) == []
    assert failing > 5


async def test_an_erasure_does_not_wait_for_a_backup_and_cleans_the_files_after_it(
    engine, adventure, monkeypatch
):
    if not engine.database.is_sqlite:
        pytest.skip("only SQLite has files to clean")
    monkeypatch.setattr(vacuum, "RETRY_AFTER", 0.01)
    with closing(sqlite3.connect(engine.database.url.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM log").fetchall()
        await erase_account(engine, adventure.game.actor(CLEO))
        await adventure.wander(3)
        assert not await engine.database.vacuumed(0.05)
    assert await engine.database.vacuumed()
    assert await traces(engine, CLEO) == []


@pytest.mark.parametrize(
    "damage", ["log SET body = 'Cleo-wrote' WHERE version = 3", "tables SET state = 'Cleo'"]
)
async def test_a_damaged_game_can_still_be_erased(engine, adventure, database_url, damage):
    await execute(database_url, f"UPDATE {damage}")
    await erase(adventure.game, CLEO)
    assert await traces(engine, CLEO) == []
    assert (await adventure.game.table() is None) == damage.startswith("tables")
