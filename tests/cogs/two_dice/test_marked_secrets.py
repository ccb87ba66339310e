"""Whatever the order of play, a marker planted in every secret reaches no player and no onlooker."""

import io
import json
import re
import zipfile
from random import Random

import pytest

from tests.support.adventure import picked, prepare, suggested, write_note
from tests.support.club import controls_of, form_controls

MARK = "xyzzy"

_COMMANDS = (
    *(
        f"table {x}"
        for x in ("show", "log", "recap", "story", "export", "keepsake", "list", "options", "undo")
    ),
    *(f"character {x}" for x in ("list", "create", "retire")),
    *("contest start", "odds", "adventure notes", "adventure scene", "say"),
)
_WITH_A_NAME = (
    "act",
    "harm",
    "heal",
    "say",
    "odds",
    *(f"character {x}" for x in ("sheet", "edit", "retire")),
)


def secrets(club):
    ada = club.ada

    async def edit():
        await prepare(ada, f"Ghoul {MARK}")
        await (await ada.slash("character edit", character="Ghoul")).fill(looks=MARK)

    async def scrap():
        await prepare(ada, f"Imp {MARK}")
        await ada.slash("character retire", character="Imp")

    async def undo():
        await write_note(ada, f"undone {MARK}")
        await ada.slash("table undo")

    return [
        edit,
        scrap,
        undo,
        lambda: prepare(ada, f"Wight {MARK}\n{MARK}", 2),
        lambda: write_note(ada, MARK, about="Mira"),
        lambda: ada.slash("act", type="force", character="Mira", intent=MARK, hidden=True),
        lambda: club.cleo.slash("act", type="force", intent=MARK, hidden=True),
    ]


def public_moves(club):
    async def undo():
        await club.ben.slash("act", type="force")
        await club.ben.slash("table undo")
        await club.ada.press("Agree")

    return [
        undo,
        lambda: club.ada.slash("adventure scene", title="The ford"),
        lambda: club.ada.slash("harm", character="Goblin"),
        lambda: club.ben.slash("say", text="Hark"),
    ]


async def in_an_open_round(club):
    await club.ada.slash("round start")
    await club.ada.slash("act", type="force", intent=MARK)
    form = await club.ada.press("Narrate all")
    await form.fill(**dict.fromkeys(form_controls(form.modal), MARK))
    form = await club.ada.press("Deal harm")
    await form.fill(line=picked(form, "line", "Goblin 1"), who=picked(form, "who", "Oskar"), cause=MARK)


async def all_within_reach(club, player):
    """Everything that the bot sends while `player` tries every command, and every option of the panel."""
    sent_before, offstage, seen = len(club.env.http_requests), (await club.table()).state.offstage, []
    for label, _, value in controls_of(await club.panel_message()):
        if value and not any(word in label for word in ("Undo", "Leave", "Reminders")):
            seen.append(await player.press(label, on=await club.panel_message()))
    seen += [await player.other_move(label) for label in ("The cast", "House rules")]
    seen += [await player.slash(command) for command in _COMMANDS]
    seen.append(await player.slash("table keepsake", edition="dice"))
    for command in _WITH_A_NAME:
        await suggested(player, command)
        seen.append(await player.slash(command, character="Wight"))
    seen.append(await player.slash("character sheet", character=f"#{offstage[0].id}"))
    await suggested(player, "character create", "copy")
    await player.slash("privacy")
    seen.append(await player.press("Send me my data"))
    files = [await file.read() for each in seen for message in each.messages for file in message.attachments]
    requests = json.dumps([request.json for request in club.env.http_requests[sent_before:]], default=str)
    return "\n".join([requests, *map(unpacked, files), club.transcript()])


def unpacked(file):
    if zipfile.is_zipfile(io.BytesIO(file)):
        archive = zipfile.ZipFile(io.BytesIO(file))
        file = b"".join(map(archive.read, archive.namelist()))
        file = re.sub(rb'dcterms:modified">[^<]+', b"", file)  # It is when the book was asked for.
    return file.decode(errors="ignore")


@pytest.mark.parametrize(("seed", "reader"), [(1, "a player"), (2, "an onlooker")])
async def test_no_secret_is_in_anything_that_another_can_get(party, seed, reader):
    steps = [*secrets(party), *public_moves(party)]
    Random(seed).shuffle(steps)
    for step in steps:
        await step()
    await in_an_open_round(party)
    logged = repr(await party.engine.log(await party.table()))
    assert logged.count(MARK) >= 15
    got = await all_within_reach(party, party.ben if reader == "a player" else party.player("Dan"))
    assert "Mira" in got
    assert MARK not in got.lower()


async def test_nothing_that_a_player_reads_changes_when_secrets_are_made(party):
    async def read():
        ben, commands = party.ben, ("recap", "story", "export", "keepsake", "list", "log")
        seen = [await ben.slash(f"table {command}") for command in commands]
        seen += [await ben.press("Dice against chance"), await ben.slash("character list")]
        seen.append(await ben.slash("table keepsake", edition="dice"))
        seen += [
            await ben.slash(c, character=n) for c in ("character sheet", "odds") for n in ("Mira", "Wight")
        ]
        await ben.slash("privacy")
        seen.append(await ben.press("Send me my data"))
        files = [file for each in seen for message in each.messages for file in message.attachments]
        return [
            party.transcript(),
            *(each.text for each in seen),
            *[unpacked(await file.read()) for file in files],
        ]

    await party.cleo.slash("act", type="force")
    before = await read()
    for step in secrets(party):
        await step()
    assert await read() == before
