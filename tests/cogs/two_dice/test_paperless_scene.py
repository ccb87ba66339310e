"""One scene with a clue, gear, a called roll and real dice, through undo, a restart, export and import."""

import io

from bot.engine.export.reading import read_export
from bot.engine.export.verify.checking_dice import audit
from tests.cogs.two_dice.reading import books, downloaded
from tests.support.adventure import write_in_journal, write_note
from tests.support.places import download

CLUE = "The ferryman saw a grey coach."
SECRETS = ("the abbot drives it", "Mira is the heir")


async def all_that_is_read_by(player):
    commands = ("adventure journal", "adventure notes", "character sheet", "table recap", "table log")
    screens = [(await player.slash(command)).text for command in commands]
    files = [await books(player), await downloaded(player, "table export")]
    return "\n".join([*screens, *files, player.club.transcript(player.channel)])


async def clue_and_flare(party):
    ada, ben = party.ada, party.ben
    await write_in_journal(ben, "3 flares", "Mira")
    await write_note(ada, "Mira is the heir", about="Mira")
    await write_note(ada, f"{CLUE} They do not know that the abbot drives it.")
    await (await ada.press("Reveal")).fill(text=CLUE)
    await (await ben.slash("adventure journal", entry="3 flares")).fill(text="1 flare")
    await write_note(ada, "Written between a slip and its undo")
    await ben.slash("table undo")
    await (await ben.slash("adventure journal", entry="3 flares")).fill(text="2 flares")


async def called_roll(party):
    called = await party.ada.slash("adventure call", type="force", intent="Hold the ferry", ruling="easy")
    assert "Ruled easy" in (await party.ben.press("Roll", called.messages[0])).public
    await party.restart()
    assert (await party.table()).awaited_users == {party.cleo.id}
    answer = await (await party.cleo.press("Real dice", called.messages[0])).fill(rolled="4 2")
    assert "**Overwhelming success** · hand-rolled" in answer.public


async def mixed_round(party):
    ada, cleo = party.ada, party.cleo
    await ada.slash("harm", character="Oskar", cause="Rope burn", number=5)
    await ada.slash("round start")
    await cleo.slash("act", type="force", intent="Swing the oar", rolled="1 5")
    await cleo.slash("table undo")
    await ada.press("Agree")
    assert "Rope burn" in (await cleo.slash("act", type="force", intent="Swing the oar", rolled="5 1")).public
    await party.ben.slash("act", type="finesse", intent="Cut the line")
    await ada.slash("act", type="force")


async def test_a_scene_needs_no_paper_and_no_private_note_reaches_a_player(party):
    ada, ben = party.ada, party.ben
    await ada.slash("table options")
    await (await ada.press("Change…")).fill(real_dice="on")
    await ada.slash("adventure scene", title="The ferry")
    for part in (clue_and_flare, called_roll, mixed_round):
        await part(party)
    before, read = (await party.table()).state, await all_that_is_read_by(ben)
    initiatives = [line.action.initiative for line in before.unposted]
    assert (len(initiatives), initiatives) == (4, sorted(initiatives))
    assert [(x.who.label, x.action.initiative) for x in before.unposted if x.action.by_hand] == [("Oskar", 1)]

    file, annexe = await download(await ada.slash("table export")), party.guild.create_text_channel("annexe")
    ada, ben = ada.at(annexe), ben.at(annexe)
    await ada.slash("table import", file=file)
    assert (await party.table(annexe)).state == before
    await ben.slash("table seat")
    await ben.press("Take Ben's seat")
    await ada.press("Agree")
    await ada.slash("round resolve")
    assert (await ada.press("Post and end")).public.count("hand-rolled") == 1
    await ben.slash("act", type="consort")
    notes = await ada.slash("adventure notes")
    assert all(words in notes for words in (*SECRETS, "between a slip"))
    await ada.slash("table end")
    await ada.press("End the game")

    for seen in (read, await all_that_is_read_by(ben)):
        assert [secret for secret in SECRETS if secret in seen] == []
    book = await books(ben)
    assert [words in book for words in (CLUE, "2 flares", "1 flare", "hand-rolled")] == [
        True,
        True,
        False,
        True,
    ]
    export = await downloaded(ada, "table export")
    report = audit(read_export(io.BytesIO(export.encode()), party.engine.games))
    assert (report.faults, report.checked, report.by_hand) == ([], 2, 4)
