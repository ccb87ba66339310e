import json
import random

import pytest

from bot.cogs.table.data import files
from bot.engine.moves import Leave
from bot.games.two_dice.moves import OpenScene
from bot.store.errors import StorageError
from testkit.databases import bytes_on_disk, execute
from testkit.wander import BREAKING_THE_ICE, TWO_DICE
from tests.support.places import download
from tests.support.story_rows import add_large_cover, write_story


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
    assert "Ben-wrote" in json.dumps(await data_of(club.ben))


async def test_after_confirming_the_databases_files_hold_neither_their_id_nor_their_words(club, begin):
    def traces():
        everything = bytes_on_disk(club.engine.database.url)
        return [t for t in (b"Ben", str(club.ben.id).encode(), club.ben.id.to_bytes(8)) if t in everything]

    dungeon = club.guild.create_text_channel("dungeon")
    await begin(BREAKING_THE_ICE, moves=30)
    await begin(TWO_DICE, dungeon, moves=40)
    await club.ben.slash("roll", dice="2d6", label="Ben's luck")
    assert "Ben" in await club.panel(dungeon)
    assert "Ben" in await club.ada.at(dungeon).slash("table log")
    await club.ben.slash("privacy")
    assert "for your partner too" in await club.ben.press("Delete my data")
    assert len(traces()) == 3
    assert "2 games, and 1 free roll" in await club.ben.press("Delete it all")
    assert traces() == []
    assert "erased at a player's request" in club.transcript()
    assert "Ben" not in await club.panel(dungeon)
    assert "Ben" not in await club.ada.at(dungeon).slash("table log")
    assert "Cleo" in await club.cleo.at(dungeon).slash("table seat")


async def test_privacy_tells_of_the_story_and_links_the_applications_policy(club):
    assert "privacy policy" not in await club.ada.slash("privacy")
    club.bot.application.privacy_policy_url = "https://example.org/privacy"
    seen = await club.ada.slash("privacy")
    assert "privacy policy" in seen
    assert all(words in seen for words in ("said yes", "portraits", "(<https://example.org/privacy>)"))


async def test_the_caller_gets_their_part_of_the_story_even_after_leaving(club, adventure):
    for player in (club.ben, club.cleo):
        await write_story(adventure.game, player.id)
    await adventure.game.play(club.cleo.id, Leave())
    [table] = (await data_of(club.cleo))["tables"]
    assert [passage["text"] for passage in table["passages"]] == ["Cleo-wrote-a-passage-3"]
    assert [portrait["author_id"] for portrait in table["portraits"]] == [str(club.cleo.id)]
    assert [detail["text"] for detail in table["details"]] == ["Cleo-wrote-a-pen-name"]
    assert [picture["name"] for picture in table["pictures"]] == ["Cleo-wrote-a-file.jpg"]
    assert (table["keep_my_posts"], table["proxy_names"]) == (True, ["Cleo-wrote-a-name"])


async def test_data_that_is_too_large_comes_without_the_others_part_or_from_the_host(
    club, adventure, monkeypatch
):
    await adventure.game.play(club.ada.id, OpenScene("", random.Random(0).randbytes(490).hex()))
    monkeypatch.setattr(files, "FILE_LIMIT", 900)
    await club.ben.slash("privacy")
    assert "only what you wrote" in await club.ben.press("Send me")
    await club.ada.slash("privacy")
    assert f"tableside export data.json.gz --user {club.ada.id}" in await club.ada.press("Send me")


async def test_a_damaged_game_keeps_nobody_from_the_rest_of_their_data(club, begin, database_url):
    await begin(TWO_DICE, club.guild.create_text_channel("dungeon"))
    await begin(BREAKING_THE_ICE)
    await execute(database_url, f"UPDATE log SET body = 'Dear diary' WHERE table_id = {club.channel.id}")
    await club.ben.slash("privacy")
    seen = await club.ben.press("Send me")
    assert "left out 1 game" in seen
    assert [table["game"] for table in json.loads((await download(seen))[1])["tables"]] == ["two_dice"]


@pytest.mark.parametrize("then", ["retry", "restart"])
async def test_a_deletion_that_was_cut_short_says_so_and_is_finished(club, adventure, monkeypatch, then):
    async def full_disk(*_):
        raise StorageError("database or disk is full")

    assert "Cleo-wrote" in await club.panel()
    assert "Cleo" in await club.ada.slash("table log")
    await club.cleo.slash("privacy")
    await club.cleo.press("Delete my data")
    with monkeypatch.context() as patch:
        patch.setattr(club.engine.store, "replace_entries", full_disk)
        assert "not all gone" in await club.cleo.press("Delete it all")
    if then == "retry":
        assert "nothing about you" in await club.cleo.press("Delete it all")
    else:
        await club.restart()
        await club.env.settle()
    assert "Cleo" not in await club.panel()
    assert "Cleo" not in await club.ada.slash("table log")


async def test_a_deletion_clears_the_draft_behind_edit_again(club, adventure):
    form = await club.ada.slash("character create")
    await form.fill(name="Ben-wrote-a-hero", action="6", approach="6")
    again = club.ada.find("Edit again")[0]
    await club.ada.slash("privacy")
    await club.ada.press("Delete my data")
    await club.ada.press("Delete it all")
    assert "no longer hold that draft" in await club.ada.press("Edit again", again)


async def test_pictures_that_do_not_fit_cost_nobody_the_rest_of_their_data(club, adventure, monkeypatch):
    await write_story(adventure.game, club.ben.id)
    await add_large_cover(adventure.game, club.ada.id, 60_000)
    monkeypatch.setattr(files, "FILE_LIMIT", 50_000)
    await club.ada.slash("privacy")
    seen = await club.ada.press("Send me")
    assert "Your pictures and covers are too large" in seen
    [table] = json.loads((await download(seen))[1])["tables"]
    assert (table["pictures"], table["export"]["details"][0]["text"]) == ([], "Ben-wrote-a-pen-name")
