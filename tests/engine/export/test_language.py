import json
import random
from pathlib import Path

import pytest

from bot.language import ENGLISH, current, speaking
from testkit.exports import export_of, import_of
from testkit.wander import TWO_DICE, Wanderer

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
async def game(engine):
    return (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game


async def imported_language(engine, file):
    return (await (await import_of(engine, file)).table()).body.language


@pytest.mark.parametrize("code", ["en", "pt-BR", "es-419"])
async def test_a_table_keeps_its_language_through_an_export(engine, game, code):
    await engine.amend(game.id, lambda table: table.but(language=code))
    assert await imported_language(engine, await export_of(game)) == code


async def test_a_language_that_the_bot_lacks_is_kept_and_english_is_spoken(engine, game):
    code = await imported_language(engine, json.loads(await export_of(game)) | {"language": "tlh"})
    with speaking(code):
        assert (code, current().code) == ("tlh", ENGLISH)


async def test_a_missing_or_malformed_code_imports_as_english(engine, game):
    data = json.loads(await export_of(game))
    del data["language"]
    assert await imported_language(engine, data) == ENGLISH
    for code in ("", "French", "../fr", 'fr"><b>', "fr\n", "fr" + "-xx" * 1000):
        assert await imported_language(engine, data | {"language": code}) == ENGLISH


@pytest.mark.parametrize(
    ("version", "name"), [(1, "1.0.0/romance-saves.json"), (2, "1.1.0/adventure-round.json")]
)
async def test_an_earlier_version_imports_as_english_whoever_imports_it(engine, version, name):
    data = json.loads((RELEASED / name).read_bytes())
    assert data["version"] == version
    with speaking("fr"):
        for file in (data, data | {"language": "fr"}):
            assert await imported_language(engine, file) == ENGLISH
