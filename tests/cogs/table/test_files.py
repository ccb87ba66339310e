import json

import pytest

from bot.cogs.table.data import files
from bot.engine.export.quota import QUOTAS
from bot.engine.export.unpacking import MIB
from bot.engine.moves import End
from bot.games.two_dice.moves import CreateNpcs
from testkit.exports import swelling_to
from testkit.wander import BREAKING_THE_ICE, GAMES, TWO_DICE
from tests.support.places import download
from tests.support.story_rows import add_large_cover, write_story


@pytest.fixture
def elsewhere(club):
    return club.guild.create_text_channel("elsewhere")


async def export(player):
    return await download(await player.slash("table export"))


@pytest.mark.parametrize("key", GAMES)
async def test_a_game_moves_to_another_channel_and_others_take_their_own_seats(club, begin, elsewhere, key):
    game = (await begin(GAMES[key], moves=40)).game
    name, raw = await export(club.ada)
    seed = (await club.table()).body.seed.encode()
    assert seed not in raw
    edited = raw.decode().replace("\n", "\r\n").encode("utf-16")
    assert (
        "brought to this table"
        in (await club.ada.at(elsewhere).slash("table import", file=(name, edited))).public
    )
    moved = await club.table(elsewhere)
    assert (moved.state, moved.users) == ((await club.table()).state, {club.ada.id})
    assert f"<@{club.ben.id}>" not in club.transcript(elsewhere)
    await club.ben.at(elsewhere).slash("table seat")
    await club.ben.at(elsewhere).press("Take Ben's seat")
    await club.ada.at(elsewhere).press("Agree")
    assert (await club.table(elsewhere)).seats_of(club.ben.id) == (1,)
    await game.play(club.ada.id, End())
    assert seed in (await export(club.ada))[1]


async def test_the_second_partner_imports_into_their_own_seat(club, begin, elsewhere):
    await begin(BREAKING_THE_ICE, moves=10)
    await club.ben.at(elsewhere).slash("table import", file=await export(club.ben))
    assert (await club.table(elsewhere)).seats_of(club.ben.id) == (1,)


async def test_a_finished_game_imports_as_finished_and_tells_its_story(club, begin, elsewhere):
    await (await begin(BREAKING_THE_ICE, moves=10)).game.play(club.ada.id, End())
    await club.ben.at(elsewhere).slash("table import", file=await export(club.ben))
    assert b"-wrote-" in (await download(await club.ben.at(elsewhere).press("Keepsake")))[1]


async def test_a_players_export_is_for_reading_and_an_onlooker_gets_none(club, adventure, elsewhere):
    assert "no seat" in (await club.player("Dan").slash("table export")).private
    refused = await club.ben.at(elsewhere).slash("table import", file=await export(club.ben))
    assert "Import the Narrator's" in refused.private


async def test_import_never_overwrites_a_running_game(club, romance):
    before = await club.table()
    assert "already running" in (await club.ada.slash("table import", file=await export(club.ada))).private
    assert await club.table() == before


async def test_an_adult_game_is_not_imported_into_an_ordinary_channel(club, romance, elsewhere):
    data = json.loads((await export(club.ada))[1]) | {"rating": "R"}
    refused = await club.ada.at(elsewhere).slash(
        "table import", file=("game.json", json.dumps(data).encode())
    )
    assert "age-restricted" in refused.private
    assert await club.table(elsewhere) is None


async def test_a_broken_or_oversized_file_is_refused_with_its_cause(club):
    for raw, cause in ((b'{\n  "format" 1}', "Line 2 is not valid JSON"), (bytes(8 * MIB + 1), "over 8 MiB")):
        assert cause in (await club.ada.slash("table import", file=("game.json", raw))).private
    assert await club.table() is None


async def test_a_book_or_a_players_data_is_named_as_the_wrong_file(club, romance, elsewhere):
    [book] = [each for each in (await club.ada.slash("table keepsake")).messages if each.attachments]
    sent = [(file.filename, await file.read()) for file in book.attachments]
    await club.ada.slash("privacy")
    sent.append(await download(await club.ada.press("Send me my data")))
    for file, sort in zip(sent, ("a web page", "an EPUB", "one person's data"), strict=True):
        refusal = (await club.ada.at(elsewhere).slash("table import", file=file)).private
        assert f"This is the wrong file: it is {sort}" in refusal
        assert "The right one is the JSON file from `/table export`" in refusal


async def test_an_import_beyond_the_quota_names_it_and_the_hosts_command(club, monkeypatch):
    monkeypatch.setitem(QUOTAS, "user", MIB)
    refusal = (await club.ada.slash("table import", file=("game.json.gz", swelling_to(2)))).private
    assert "over the 1 MiB that one person may import in 24 hours" in refusal
    assert "tableside import FILE" in refusal


async def test_a_well_formed_file_that_could_not_be_played_is_refused(club, begin, elsewhere):
    await begin(TWO_DICE)
    data = json.loads((await export(club.ada))[1])
    data["state"]["characters"][0]["who"]["seat"] = 40
    data["state"]["stage"] = {"kind": "acting", "round": {"encounter": 1, "number": 1, "cast": [1]}}
    refused = await club.ada.at(elsewhere).slash(
        "table import", file=("game.json", json.dumps(data).encode())
    )
    assert "At state: its parts" in refused.private


async def test_a_fault_of_the_bots_own_is_logged_and_not_blamed_on_the_file(
    club, adventure, elsewhere, monkeypatch, caplog
):
    file = await export(club.ada)
    monkeypatch.setattr(club.bot.services.presenters["two_dice"], "tell", lambda *_: 1 / 0)
    assert "the fault is mine" in (await club.ada.at(elsewhere).slash("table import", file=file)).private
    assert "ZeroDivisionError" in caplog.text
    assert await club.table(elsewhere) is None


async def test_an_export_is_gzipped_to_fit_and_beyond_that_names_the_hosts_command(
    club, adventure, elsewhere, monkeypatch
):
    monkeypatch.setattr(files, "FILE_LIMIT", len((await export(club.ada))[1]) - 1)
    file = await export(club.ada)
    assert file[0].endswith(".json.gz")
    assert "brought to this table" in await club.ada.at(elsewhere).slash("table import", file=file)
    monkeypatch.setattr(files, "FILE_LIMIT", 100)
    command = f"`tableside export game.json.gz --game {club.channel.id}"
    assert f"{command}`" in await club.ada.slash("table export")
    assert f"{command} --user {club.ben.id}`" in await club.ben.slash("table export")


async def test_a_players_export_has_the_story_but_no_offstage_portrait(club, adventure):
    game = adventure.game
    [spy] = (await game.play(club.ada.id, CreateNpcs("Spy", 6, 6, offstage=True))).table.state.offstage
    await write_story(game, club.ada.id, character=spy.id)
    await write_story(game, club.cleo.id)
    for player, portraits in ((club.ada, [2, spy.id]), (club.ben, [2])):
        data = json.loads((await export(player))[1])
        assert [portrait["character"] for portrait in data["portraits"]] == portraits
        assert [passage["name"] for passage in data["passages"]] == ["Ada", "Cleo"]


async def test_a_game_whose_pictures_do_not_fit_comes_without_them_and_says_so(
    club, adventure, elsewhere, monkeypatch
):
    await write_story(adventure.game, club.ben.id)
    await add_large_cover(adventure.game, club.ada.id, 60_000)
    monkeypatch.setattr(files, "FILE_LIMIT", 50_000)
    seen = await club.ada.slash("table export")
    assert "pictures and cover are not in this file" in seen
    assert f"`tableside export game.json.gz --game {club.channel.id}`" in seen
    assert "whole game" not in seen
    name, raw = await download(seen)
    assert (name.endswith("-no-pictures.json"), b"Ben-wrote-a-pen-name" in raw) == (True, True)
    assert "brought to this table" in await club.ada.at(elsewhere).slash("table import", file=(name, raw))
