"""What the Narrator has not shown reaches nobody, by any way out of the game."""

import io
import json

from bot.engine.export.reading import read_export
from bot.engine.export.verify.checking_dice import audit
from tests.cogs.two_dice.reading import books, downloaded
from tests.support.adventure import picked


async def test_nothing_hidden_reaches_a_player(party):
    ada, ben = party.ada, party.ben
    await ada.slash("act", type="force", character="Mira", hidden=True, intent="SECRET trap")
    await ada.slash("round start")
    await ben.slash("act", type="force")
    await ada.slash("act", type="engage", intent="SECRET ambush")
    await ada.press("· Mira")
    ruled = await (await ada.press("Narrate or rule")).fill(narration="SECRET telling", ruling="hard")
    assert "Ruled hard" in ruled.private
    form = await ada.press("Deal harm")
    await form.fill(who=picked(form, "who", "Oskar"), cause="SECRET arrow")
    assert (await downloaded(ada, "table export")).count("SECRET") >= 4

    sent_before = len(party.env.http_requests)
    seen = [await downloaded(ben, "table export"), await books(ben)]
    for command in ("table log", "table show", "character sheet", "character list", "odds", "table undo"):
        await ben.slash(command)
    await ada.press("Agree")
    await ada.press("Take it back")
    assert "took back" in party.transcript()
    seen += [json.dumps(request.json, default=str) for request in party.env.http_requests[sent_before:]]
    everything = "\n".join([*seen, party.transcript()])
    assert "Mira" in everything
    assert "SECRET" not in everything
    assert "Ruled hard" not in everything


async def test_the_narrators_keepsake_is_safe_to_share(party):
    await party.ada.slash("act", type="force", character="Mira", hidden=True, intent="Never told")
    await (await party.ada.press("rule on it")).fill(ruling="hard")
    await party.ada.slash("act", type="force", character="Oskar", hidden=True, intent="Told later")
    await party.ada.press("Reveal")
    page = await books(party.ada)
    assert "Told later" in page
    assert "Never told" not in page
    assert "Never told" in await party.ada.slash("table log")


async def test_a_player_can_check_hidden_dice_once_they_are_told_and_not_before(party):
    async def dice_in_export():
        log = json.loads(await downloaded(party.ben, "table export"))["log"]
        return sum(len(entry["rolls"]) for entry in log)

    await party.ada.slash("act", type="force", character="Oskar", hidden=True)
    await party.ada.slash("act", type="force", character="Mira", hidden=True)
    assert await dice_in_export() == 0
    await party.ada.press("Reveal")
    await party.ada.slash("round start")
    await party.ada.slash("act", type="force")
    assert await dice_in_export() == 2
    await party.ada.press("Post one action")
    assert await dice_in_export() == 4
    await party.ada.press("Post and end")
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    export = await downloaded(party.ben, "table export")
    report = audit(read_export(io.BytesIO(export.encode()), party.engine.games))
    assert (report.checked, report.faults) == (6, [])


async def test_a_secret_roll_in_a_round_says_that_it_will_be_posted_and_the_last_one_calls_the_narrator(
    party, monkeypatch
):
    monkeypatch.setattr("bot.engine.change.AWAY_AFTER", 0)
    await party.ada.slash("round start", characters="Mira, Oskar")
    pings = len(party.pinged())
    first = await party.ben.slash("act", type="force", intent="SECRET", hidden=True)
    assert "everyone sees this when the Narrator posts the Round" in first.private
    assert party.pinged()[pings:] == []
    await party.cleo.say("Oskar edges towards the door.")
    last = await party.cleo.slash("act", type="force", intent="SECRET", hidden=True)
    assert party.pinged()[pings:] == [party.ada.id]
    assert "[Narrator's list]" in last.public
    assert ("SECRET" in first.private, "SECRET" in last.private) == (True, True)
    assert "SECRET" not in party.transcript()
