"""Passages and portraits in an export."""

import base64
import json
import random
from dataclasses import replace

import pytest
from PIL import Image

from bot.engine.export import checking_extras
from bot.engine.export.unpacking import BadFile
from testkit.direct import ADA, BEN, CLEO
from testkit.exports import export_of, import_of
from testkit.pictures import saved
from testkit.wander import TWO_DICE, Wanderer
from tests.support.story_rows import write_story


@pytest.fixture
async def game(engine):
    return (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game


async def test_an_import_has_the_passages_and_portraits_but_nobodys_consent(engine, game):
    told, left_out = await write_story(game, BEN), await write_story(game, CLEO, left_out=True, source="said")
    copy, story = await import_of(engine, await export_of(game)), engine.archive
    assert [batch async for batch in story.passages(copy.id)] == [
        [told, replace(left_out, text="", attachments=())]
    ]
    assert await story.portraits.at(copy.id) == await story.portraits.at(game.id)
    assert await story.writers.at(copy.id) == {}


async def test_a_file_may_hold_only_a_few_portraits_that_must_be_remade(engine, game, monkeypatch):
    monkeypatch.setattr(checking_extras, "_MOST_REMADE", 1)
    for user in (ADA, BEN):
        await write_story(game, user)
    data, foreign = json.loads(await export_of(game)), saved(Image.new("RGB", (9, 9)), "JPEG")
    data["portraits"][0]["image"] = base64.b64encode(foreign).decode()
    await import_of(engine, data)
    data["portraits"][1]["image"] = data["portraits"][0]["image"]
    with pytest.raises(BadFile, match="1 portrait that I did not make"):
        await import_of(engine, data)


async def test_a_doctored_story_is_named_by_its_place(engine, game):
    for user in (ADA, BEN):
        await write_story(game, user)
    data = json.loads(await export_of(game))
    half = base64.b64encode(base64.b64decode(data["portraits"][1]["image"])[:400]).decode()
    faults = [
        ("passages", {"id": "1"}, "id: ids should rise"),
        ("passages", {"after": 99}, "after: the log has no such move"),
        ("passages", {"seat": 3}, "seat: the table has no such seat"),
        ("passages", {"text": "x" * 4001}, "text: it should have at most 4000"),
        ("portraits", {"character": 0}, "character: an earlier portrait"),
        ("portraits", {"image": "R0lGODlh"}, "image: it should be a JPEG"),
        ("portraits", {"image": half}, "image: it is damaged"),
    ]
    for key, change, message in faults:
        with pytest.raises(BadFile, match=rf"At {key}\[1\].{message}"):
            await import_of(engine, data | {key: [data[key][0], data[key][1] | change]})
    with pytest.raises(BadFile, match="no export of version 1 has this key"):
        await import_of(engine, data | {"version": 1})
