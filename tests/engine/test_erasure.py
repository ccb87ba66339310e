import random
import re
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.engine import moves
from bot.engine.effect import NoSuchTable
from bot.engine.erasure import erase_from
from bot.games.protocol import Refusal
from bot.games.two_dice.events import Edited
from bot.games.two_dice.moves import Approve, Create
from bot.store.people import PeopleStore
from bot.store.retention import GAMES_KEPT_FOR, RetentionStore
from bot.store.schema import metadata
from tests.support.direct import ADA, BEN, CLEO, DAN, NAMES, Game
from tests.support.tally import RULES, Write
from tests.support.wander import BREAKING_THE_ICE, TWO_DICE, Wanderer


@pytest.fixture
async def adventure(engine):
    return await Wanderer.start(engine, TWO_DICE, random.Random(1))


async def erase(game, user):
    people = PeopleStore(game.engine.database)
    for table_id in await people.known_at(user):
        await erase_from(game.engine, table_id, game.actor(user))
    await people.scour()


async def stored(engine):
    """Every row, and for SQLite every byte of its files."""
    database = engine.database
    rows = [await database.read(select(table)) for table in metadata.tables.values()]
    files = Path(database.url.database).parent.glob("*.db*") if database.is_sqlite else []
    return repr([tuple(row) for part in rows for row in part]).encode() + b"".join(
        map(Path.read_bytes, files)
    )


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
    await game.play(BEN, moves.KeepMoment(CLEO, "Cleo-wrote-in-chat"))
    await game.play(CLEO, moves.AddLimits(("Spiders",)))
    others = set(re.findall(r"(?:Ada|Ben)-wrote-[\w-]+", repr(await game.log())))
    edits = [e for entry in await game.log() for e in entry.events if isinstance(e, Edited)]
    others -= {
        text for e in edits if e.character.who.seat == 2 for text in (e.character.who.name, e.character.looks)
    }
    assert await traces(engine, CLEO)
    await erase(game, CLEO)
    table = await game.table()
    assert await traces(engine, CLEO) == []
    assert set(re.findall(r"(?:Ada|Ben)-wrote-[\w-]+", repr(await game.log()))) == others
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
    assert await PeopleStore(engine.database).seated_at(BEN) == [waiting.id, game.id, ended.id]


async def test_purging_a_server_spares_a_game_that_is_still_played_there(engine, game):
    store, later = RetentionStore(engine.database), game.now + GAMES_KEPT_FOR
    played = await Game.start(engine, RULES, ADA, BEN, now=later)
    await store.mark_departed([game.guild_id], game.now)
    await store.purge_guild(game.guild_id, later)
    assert (await game.table(), await store.guilds()) == (None, {game.guild_id: game.now})
    assert await played.table()
    await store.purge_guild(game.guild_id, later + GAMES_KEPT_FOR)
    assert await store.guilds() == {}
