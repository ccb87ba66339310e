import json
from pathlib import Path

import pytest

from bot.engine.moves import Leave
from tests.support.places import download
from tests.support.wander import BREAKING_THE_ICE, TWO_DICE


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"operator_contact": "the hosting desk"})


async def data_of(player):
    await player.slash("privacy")
    return json.loads((await download(await player.press("Send me my data")))[1])


async def test_privacy_says_what_is_stored_and_who_runs_the_bot(club):
    seen = (await club.ada.slash("privacy")).private
    assert all(words in seen for words in ("Discord id", "30 days", "90 days", "the hosting desk"))


async def test_the_caller_gets_their_games_and_free_rolls_and_nobody_elses(club, begin):
    await begin(BREAKING_THE_ICE, moves=5)
    await club.ben.slash("roll", dice="2d6", label="for luck")
    ben, cleo = await data_of(club.ben), await data_of(club.cleo)
    assert "-wrote-" in json.dumps(ben["tables"])
    assert "for luck" in json.dumps(ben["free_rolls"])
    assert (cleo["tables"], cleo["free_rolls"]) == ([], [])


async def test_someone_who_has_left_gets_their_own_moves_only(club, adventure):
    await adventure.game.play(club.cleo.id, Leave())
    sent = json.dumps(await data_of(club.cleo))
    assert "Cleo-wrote" in sent
    assert "Ben-wrote" not in sent


async def test_after_confirming_the_databases_files_hold_neither_their_id_nor_their_words(club, begin):
    def traces():
        folder = Path(club.engine.database.url.database).parent
        everything = b"".join(file.read_bytes() for file in folder.glob("*.db*"))
        return [t for t in (b"Ben", str(club.ben.id).encode(), club.ben.id.to_bytes(8)) if t in everything]

    dungeon = club.guild.create_text_channel("dungeon")
    await begin(BREAKING_THE_ICE, moves=30)
    await begin(TWO_DICE, dungeon, moves=40)
    await club.ben.slash("roll", dice="2d6", label="Ben's luck")
    await club.ben.slash("privacy")
    assert "for your partner too" in await club.ben.press("Delete my data")
    assert len(traces()) == 3
    assert "2 games, and 1 free roll" in await club.ben.press("Delete it all")
    assert traces() == []
    assert "erased at a player's request" in club.transcript()
    assert "Ben" not in await club.panel(dungeon)
    assert "Ben" not in await club.ada.at(dungeon).slash("table log")
    assert "Cleo" in await club.cleo.at(dungeon).slash("table seat")
