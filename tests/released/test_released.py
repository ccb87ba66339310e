"""What a release stored opens whole in every later one. `record.py` made the folders beside this file."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path

import discord
import pytest
from click.testing import CliRunner

from bot.app import create_bot
from bot.cli import main
from bot.cogs.story.gathering.keeping_up import KeepingUp
from bot.engine.formats import log_row, table_row
from bot.engine.story.archive import passage_row
from bot.engine.view import whole_view
from bot.store.queries.portraits import Portrait
from testkit.standin.exchange import FORM, Exchange
from testkit.standin.world import Guild
from tests.released.holding import holds

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/buttons.json"))
WITH_STORIES = [folder for folder in RELEASES if folder.name != "1.0.0"]
RECORDED_AT = datetime(2026, 1, 1, 12, tzinfo=UTC)
LAST_RESORT = ("Pause", "Undo", "Decline", "Cancel", "Not this")
ANSWERS = {"self": "Kind\nRestless", "permanent": "2", "count": "1", "number": ""}


class Release:
    """Its database under today's bot, with the server, channels and users that it knew."""

    def __init__(self, folder, standin):
        self.folder, self.standin = folder, standin
        index = json.loads((folder / "buttons.json").read_text(encoding="utf-8"))
        self.guild, self.seen = Guild(standin, index["guild"]), index["channels"]
        standin.guilds.append(self.guild)
        for seen in self.seen:
            channel = self.guild.channel()
            channel.id, standin.channels[seen["id"]] = seen["id"], standin.channels.pop(channel.id)
        self.players = []
        for name, user_id in index["users"].items():
            player = standin.player(name)
            player.id, player.payload = user_id, player.payload | {"id": str(user_id)}
            self.players.append(player)

    def at(self, seen):
        return [player.at(self.standin.channels[seen["id"]]) for player in self.players]

    def rows(self, query):
        with closing(
            sqlite3.connect(f"file:{self.folder / 'tableside.sqlite'}?immutable=1", uri=True)
        ) as stored:
            return stored.execute(query).fetchall()


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
async def release(request, standin, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(discord.utils, "utcnow", lambda: RECORDED_AT)  # Or its free roll would have expired.
    shutil.copy(request.param / "tableside.sqlite", tmp_path / "tableside.db")
    release = Release(request.param, standin)
    release.engine = (await standin.attach(create_bot(settings))).services.engine
    return release


@pytest.fixture
def unread(monkeypatch):
    """A reading would lift the prose out of an old log, and so change what is compared."""
    monkeypatch.setattr(KeepingUp, "_start", lambda *_: None)


async def use(player, button):
    """Presses a button on its old message, and fills in any form that it opens."""
    message_id, _, custom_id, value = button
    channel = player.channel
    if message_id not in channel.messages:
        message = channel.post({"content": "Old", "components": [{"type": 1, "components": []}]})
        message.id, channel.messages[message_id] = message_id, channel.messages.pop(message.id)
    seen = await player.press_id(custom_id, channel.messages[message_id], value and [value])
    if not seen.modal:
        return seen
    controls = seen.form_controls()
    answers = {
        key: ANSWERS.get(key, "Something new")
        for key, control in controls.items()
        if "options" not in control
    }
    unpicked = {
        key: c
        for key, c in controls.items()
        if c.get("required") and c.get("options") and not any(o.get("default") for o in c["options"])
    }
    return await seen.fill(**answers, **{key: c["options"][0]["value"] for key, c in unpicked.items()})


async def story_of(release, table):
    archive = release.engine.archive
    await whole_view(release.engine, table)
    kept = [passage async for batch in archive.passages(table.id) for passage in batch]
    return [passage for passage in kept if not passage.left_out], await archive.portraits.at(table.id)


def test_there_is_a_release_to_check():
    assert RELEASES


async def test_every_table_and_log_entry_opens_whole(unread, release):
    stages = set()
    for table_id, body, state in release.rows("SELECT id, body, state FROM tables"):
        table = await release.engine.load(table_id)
        row, logged = (
            table_row(table),
            release.rows(f"SELECT body FROM log WHERE table_id = {table_id} ORDER BY version"),
        )
        assert holds(json.loads(row.body), json.loads(body))
        assert holds(json.loads(row.state), json.loads(state))
        entries = [json.loads(log_row(table, entry).body) for entry in await release.engine.log(table)]
        assert holds(entries, [json.loads(entry) for (entry,) in logged])
        stages.add((table.rules.key, table.state.stage.kind))
    assert len(stages) == 19


@pytest.mark.parametrize("release", WITH_STORIES, ids=lambda folder: folder.name, indirect=True)
async def test_every_passage_portrait_and_answer_opens_whole(unread, release):
    archive = release.engine.archive
    passages = release.rows("SELECT table_id, id, body FROM passages")
    portraits = release.rows("SELECT table_id, character_id, user_id, image FROM portraits")
    writers = release.rows("SELECT table_id, user_id, keep FROM writers")
    assert all((passages, portraits, writers))
    for table_id, message_id, body in passages:
        passage = await archive.passage(table_id, message_id)
        assert holds(json.loads(passage_row(passage).body), json.loads(body))
    for table_id, *portrait in portraits:
        assert Portrait(*portrait) in await archive.portraits.at(table_id)
    for table_id, user_id, keep in writers:
        assert (await archive.writers.at(table_id))[user_id].keep == keep


async def test_every_game_plays_on_from_its_old_buttons_and_every_button_is_understood(release):
    for seen in release.seen:
        before, players = await release.engine.at(seen["id"]), release.at(seen)
        running = before is not None and not before.ended
        buttons = sorted(seen["buttons"], key=lambda button: button[1] in LAST_RESORT)
        moved = not running
        for button in buttons:
            for player in players[:1] if moved else players:
                assert "do not recognise" not in await use(player, button), (seen["name"], button)
                if not moved and button[1] not in LAST_RESORT:
                    now = await release.engine.at(seen["id"])
                    moved = (now.state, now.paused, now.body.proposal) != (
                        before.state,
                        before.paused,
                        before.body.proposal,
                    )
        assert moved, seen["name"]


async def test_an_old_roll_is_rerolled_and_an_old_invitation_accepted(release):
    roll, invitation = release.seen[-2:]
    ada = release.at(roll)[0]
    await use(ada, roll["buttons"][0])
    answer = await ada.press("Re-roll")
    assert "luck" in answer.public
    assert "Re-rolled once" in answer.public
    await use(release.at(invitation)[1], next(b for b in invitation["buttons"] if b[1] == "Accept"))
    assert (await release.engine.at(invitation["id"])).users == {player.id for player in release.players[:2]}


async def test_a_form_that_was_open_can_be_submitted(release):
    seen = next(seen for seen in release.seen if "form" in seen)
    custom_id, *boxes = seen["form"]
    typed = zip_longest(boxes, ("Kind\nRestless", "Baker", "Swims"), fillvalue="")
    parts = [{"type": 18, "component": {"type": 4, "custom_id": box, "value": text}} for box, text in typed]
    await Exchange(release.at(seen)[0], FORM, {"custom_id": custom_id, "components": parts})
    assert len((await release.engine.at(seen["id"])).state.sheet.characters[0].traits) == 4


async def test_every_export_imports_as_the_game_that_it_was(release):
    for seen in release.seen:
        if (file := release.folder / f"{seen['name']}.json").exists():
            ada = release.players[0].at(release.guild.channel())
            await ada.slash("table import", file=(file.name, file.read_bytes()))
            imported, original = await release.engine.at(ada.channel.id), await release.engine.at(seen["id"])
            assert imported is not None, ada.channel.history(ada)
            assert (imported.state, imported.body.limits) == (original.state, original.body.limits)
            assert await story_of(release, imported) == await story_of(release, original)


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_an_ended_game_still_verifies(folder):
    result = CliRunner().invoke(main, ["verify", str(folder / "ended_adventure-ended-with-real-dice.json")])
    assert result.exit_code == 0, result.output
