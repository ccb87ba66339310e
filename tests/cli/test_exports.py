import asyncio
import gzip
import json
import random

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine.export.quota import QUOTAS
from bot.engine.export.unpacking import MIB
from bot.games.two_dice.moves import CreateNpcs
from bot.store.schema import imports
from bot.store.story_schema import book_details, pictures
from testkit.databases import execute
from testkit.direct import ADA, BEN, DAN, running
from testkit.exports import swelling_to
from testkit.wander import GAMES, TWO_DICE, Wanderer
from tests.support.story_rows import dress_book, write_story

CHANNEL = "https://discord.com/channels/7/55"


@pytest.fixture
async def game(database_url):
    """Its engine holds the database, as a running bot does."""
    async with running(database_url, *GAMES.values()) as engine:
        game = (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game
        await game.play(ADA, CreateNpcs("The traitor", 6, 6, offstage=True))
        await write_story(game, BEN)
        await dress_book(game, ADA)
        yield game


@pytest.fixture
def tableside(database_url):
    async def invoke(*arguments):
        arguments = [*map(str, arguments), "--database-url", database_url]
        result = await asyncio.to_thread(CliRunner().invoke, main, arguments)
        return result.exit_code, result.output

    return invoke


async def test_the_host_moves_a_game_while_the_bot_runs(game, tableside, tmp_path):
    file = tmp_path / "game.json.gz"
    assert (await tableside("export", file, "--game", game.id))[0] == 0
    assert b"Ben-wrote-a-passage" in gzip.decompress(file.read_bytes())
    assert (await tableside("import", file, CHANNEL, "--user", ADA))[0] == 0
    copy = await game.engine.at(55)
    assert (copy.state, copy.guild_id, copy.name_at(0)) == ((await game.table()).state, 7, "Ada")
    assert copy.users == {ADA}
    story = game.engine.archive
    assert await story.details.at(copy.id) == await story.details.at(game.id)
    assert await story.pictures.ids(copy.id) == await story.pictures.ids(game.id) != []
    assert "already running" in (await tableside("import", file, CHANNEL, "--user", ADA))[1]


@pytest.mark.parametrize("of_game", [True, False])
async def test_a_file_for_a_player_holds_no_secret(game, tableside, tmp_path, of_game):
    file = tmp_path / "data.json"
    assert (await tableside("export", file, "--user", BEN, *(["--game", game.id] * of_game)))[0] == 0
    text = json.dumps(json.loads(file.read_bytes()))
    assert ("Ben-wrote-a-hero" in text, "traitor" in text) == (True, False)
    assert "traitor" in repr(await game.log())


async def test_a_mistake_is_named_and_leaves_no_file(game, tableside, tmp_path, database_url):
    file, taken = tmp_path / "new.json", tmp_path / "taken.json"
    taken.write_text("{}")
    await execute(database_url, "UPDATE log SET body = 'Dear diary' WHERE version = 2")
    for *arguments, words in [
        ("export", file, "Give --game, --user or both"),
        ("export", file, "--game", 5, "There is no game 5"),
        ("export", file, "--game", game.id, "--user", DAN, "never held a seat"),
        ("export", file, "--game", game.id, "damaged"),
        ("export", taken, "--game", game.id, "exists already"),
        ("import", taken, "#games", "--user", ADA, "Copy Link"),
        ("import", taken, CHANNEL, "--user", ADA, "not a game from /table export"),
    ]:
        status, output = await tableside(*arguments)
        assert (status != 0, words in output, file.exists()) == (True, True, False), output


async def test_the_hosts_import_has_no_quota_and_uses_none(game, tableside, tmp_path, monkeypatch):
    file = tmp_path / "game.json.gz"
    file.write_bytes(swelling_to(1))
    monkeypatch.setitem(QUOTAS, "user", MIB // 2)
    assert (await tableside("import", file, CHANNEL, "--user", ADA))[0] == 0
    assert await game.engine.database.read(imports.select()) == []


async def test_an_accounts_data_is_the_wrong_file_to_import_or_verify(game, tableside, tmp_path):
    file = tmp_path / "data.json.gz"
    await tableside("export", file, "--user", BEN)
    refusal = "it is one person's data, from /privacy. The right one is the JSON file from /table export"
    assert refusal in (await tableside("import", file, CHANNEL, "--user", ADA))[1]
    assert refusal in CliRunner().invoke(main, ["verify", str(file)]).output


async def test_a_backup_names_a_damaged_game(game, tableside, tmp_path, database_url):
    await execute(database_url, "UPDATE passages SET body = 'Dear diary'")
    status, output = await tableside("backup", tmp_path / "copy.sqlite")
    assert (status, f"Warning: Game {game.id} " in output, "its story" in output) == (0, True, True)


@pytest.mark.parametrize(
    ("part", "column", "words"),
    [(pictures, "image", "its book's pictures"), (book_details, "text", "its book's title and names")],
)
async def test_a_damaged_picture_or_detail_is_found_even_with_no_key(game, tableside, part, column, words):
    assert "is damaged" not in (await tableside("doctor"))[1]
    await game.engine.database.write([(part.update().values({column: b"\xff\xd8 cut short"}), {})])
    assert f"is damaged: {words} cannot" in (await tableside("doctor"))[1]
