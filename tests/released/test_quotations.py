"""Earlier releases copied posts into moves. `record_quotations.py` made the games that are opened here."""

import shutil
from pathlib import Path

import discord
import pytest

from bot.app import create_bot
from tests.cogs.story.writing import told
from tests.released.test_released import RECORDED_AT, Release
from tests.story.venue import agree, book, export_file, open_own, take_back, where_told

FOLDER = Path(__file__).parent / "quotations"
BREAD, LIGHTS, SEALS, STUB, DOOR = STORY = [
    "warm bread",
    "each light along the coast",
    "hear the seals",
    "the ticket stub",
    "He holds the door.",
]
LEFT_OUT = "She sneezes"


@pytest.fixture(params=["1.0.0", "1.1.0"])
async def release(request, standin, settings, tmp_path, monkeypatch):
    """With its posts back in the channel."""
    monkeypatch.setattr(discord.utils, "utcnow", lambda: RECORDED_AT)
    shutil.copy(FOLDER / request.param / "tableside.sqlite", tmp_path / "tableside.db")
    release = Release(FOLDER / request.param, standin)
    release.ada, release.ben = release.at(release.seen[0])
    channel = release.ada.channel
    for post in release.seen[0]["posts"]:
        message = getattr(release, post["by"].lower()).say(post["text"])
        message.id, channel.messages[post["id"]] = post["id"], channel.messages.pop(message.id)
        message.edited_at = RECORDED_AT.isoformat() if post["edited"] else None
    await standin.attach(create_bot(settings))
    return release


async def story(reader):
    return told(await book(reader), [*STORY, LEFT_OUT])


async def test_it_is_whole_and_told_once_before_and_after_each_yes(release):
    assert await story(release.ben) == STORY
    for player in (release.ada, release.ben):
        await agree(player)
        assert await story(release.ben) == STORY
    assert await where_told("badly", release.ben) == set()


async def test_it_is_whole_when_the_channel_has_been_purged(release):
    release.ada.channel.purge()
    await agree(release.ada, release.ben)
    assert await story(release.ben) == STORY


@pytest.mark.parametrize("exported_by", ["that release", "this one"])
async def test_its_export_is_whole_and_told_once(release, exported_by):
    file = await export_file(release.ada)
    if exported_by == "that release":
        file = "game.json", (release.folder / "export.json").read_bytes()
    ada = release.ada.at(release.guild.channel())
    await ada.slash("table import", file=file)
    assert await story(ada) == STORY


async def test_a_quotation_goes_to_no_onlooker_and_obeys_its_writers_no(release):
    onlooker = release.standin.player("Dev", release.ada.channel)
    assert await where_told(SEALS, onlooker) == set()
    await release.ben.slash("table story", keep=False)
    await release.ben.press("Delete them")
    assert await story(release.ada) == [BREAD, LIGHTS, DOOR]
    assert await where_told(SEALS, release.ada) == await where_told(STUB, release.ada) == set()


@pytest.mark.parametrize("how", ["left out", "taken back"])
async def test_a_yes_does_not_bring_back_the_post_of_a_quotation_that_was_removed(release, how):
    if how == "left out":
        await open_own(release.ben, "Jon cuts")
        await release.ben.press("Leave it out")
    else:
        await take_back(release.ben, "Jon cuts")
    await agree(release.ben)
    assert await story(release.ada) == [BREAD, LIGHTS, STUB, DOOR]
