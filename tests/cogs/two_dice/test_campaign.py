"""Whole stretches of play, through commands and buttons only."""

import pytest

from tests.cogs.two_dice.reading import every_page
from tests.support.adventure import create, create_npcs, picked

pytestmark = pytest.mark.usefixtures("checked_by_openapi")


def in_order(text, *names):
    return [text.index(name) for name in names] == sorted(text.index(name) for name in names)


async def act(club, player, label, *faces, **answers):
    club.will_roll(*faces)
    return await (await player.press(label)).fill(**answers)


async def test_a_round_of_three_players_is_summed_up_lowest_initiative_first(club):
    dan = club.player("Dan")
    await club.ada.slash("adventure start")
    for player, name in ((club.ben, "Mira"), (club.cleo, "Oskar"), (dan, "Wren")):
        await create(player, name, 10, 8)
    await club.ada.slash("round start")
    await act(club, club.ben, "Finesse", 7, 8, intent="Vault the table")
    await act(club, club.cleo, "Force", 1, 2)
    assert "waiting for Wren" in await club.panel()
    await act(club, dan, "Consort", 9, 5)
    await club.ada.press("Narrator's list")
    summary = (await club.ada.press("Post and end")).public
    assert in_order(
        summary,
        "`2` **Oskar** · ❌ **Failure**",
        "`5` **Wren** · ✅ **Success**",
        "`8` **Mira** · 🌟 **Overwhelming success**",
    )
    assert club.transcript().count("“Vault the table”") == 1
    assert "Create a character" in await club.panel()


async def test_a_campaign_of_four_players_and_six_npcs(club):
    ada, ben, cleo, dan, eve = club.ada, club.ben, club.cleo, club.player("Dan"), club.player("Eve")
    await ada.slash("adventure start", title="The Salt Road")
    for player, name in ((ben, "Mira"), (cleo, "Oskar"), (dan, "Wren"), (eve, "Zoë")):
        await create(player, name, 10, 8)
    await create_npcs(ada, "Goblin", 6, 12, 6)

    await ben.slash("contest start", characters="oskar, WREN", stakes="The last horse")
    club.will_roll(4, 1, 5, 1, 1, 1)
    for player in (ben, cleo, dan):
        await player.press("Force")
    assert "a tie between Mira and Oskar" in await club.panel()
    await ada.press("tied characters roll again")
    assert "not waiting" in (await dan.press("Force")).private
    club.will_roll(7, 7, 1, 1)
    await ben.press("Finesse")
    assert "**Mira** wins" in (await cleo.press("Consort")).public

    for number in range(1, 6):
        await ada.slash("harm", character="Goblin 6", number=number)
    await ada.slash("harm", character="zoe", track="stress", cause="The howling")
    await eve.press("3 ·")

    # Round 1: a press and a form from each player; four steps for the Narrator, and two for a wound.
    await ada.slash("round start")
    for initiative, player in enumerate((ben, cleo, dan, eve), 1):
        await act(club, player, "Force", 9, initiative + 3)
    listed = await act(club, ada, "Finesse", *[8, 6] * 6, intent="SECRET ambush")
    assert "`6 tied` **Goblin 1**" in listed.private
    form = await ada.press("Deal harm")
    await form.fill(
        line=picked(form, "line", "Goblin 1"), who=picked(form, "who", "Zoë"), cause="SECRET arrow"
    )
    await club.restart()
    assert "takes a Wound (SECRET arrow)" in (await ada.slash("round resolve")).private
    peeks = [await eve.slash(command) for command in ("character sheet", "character list", "table log")]
    suggested = await eve.member.autocomplete(club.channel, "character sheet", "character", "")
    assert len(suggested) == 10
    assert "SECRET" not in f"{club.transcript()}{peeks}{suggested}"
    npcs_roll = "Goblin 1** · Finesse"
    assert npcs_roll not in f"{club.transcript()}{peeks}"
    assert "SECRET ambush" in (await ada.press("Post and next Round")).public
    assert npcs_roll in club.transcript()
    assert "this comes first" in (await eve.press("Force")).private
    await eve.press("3 ·")

    # Round 2: a severe complication, and a Goblin felled before its turn.
    flared = await act(club, eve, "Force", 3, 1)
    assert "**Severe complication**: Stress 3 (The howling) and Wound 3 (SECRET arrow)" in flared.public
    assert "Zoë" in (await ada.press("Inspire me")).private
    await act(club, ada, "Force", *[8, 6] * 6)
    form = await ada.press("Deal harm")
    asked = await form.fill(line=picked(form, "line", "Zoë"), who=picked(form, "who", "Goblin 6"))
    assert "fills the Wound track of **Goblin 6**" in asked.private
    assert "~~Goblin 6 · Force~~" in (await ada.press("Deal it")).private
    assert "Goblin 6" in (await ben.slash("character list")).private
    first = (await ada.press("Post one action")).public
    assert "**Goblin 6** takes their last Wound" in first
    assert "Goblin 1" not in first
    rest = (await ada.press("Post and next Round")).public
    assert "~~Goblin 6 · Force~~" in rest
    assert "Goblin 1" in rest
    assert "went on without **Mira**, **Oskar** and **Wren**" in rest

    # Round 3, under a new Narrator.
    await ada.slash("heal", character="Zoë")
    await ada.press("Wound 3: SECRET arrow")
    await ada.slash("adventure narrator", member=ben)
    assert "**Ben** is the Narrator now" in (await ben.press("Agree")).public
    assert "Only the Narrator" in (await ada.slash("round resolve")).private
    mild = (await act(club, eve, "Force", 3, 1)).public
    assert "**Complication**: Stress 3" in mild
    await act(club, ben, "Force", *[8, 6] * 5)
    assert "Round 3 is told" in (await ben.press("Post and end")).public
    await ben.slash("character retire", character="goblin")
    assert [c.label for c in (await club.table()).state.characters] == ["Mira", "Oskar", "Wren", "Zoë"]
    assert (await ben.slash("table keepsake")).messages[0].attachments


async def test_a_round_of_fifty_with_the_longest_texts_displays_whole(club):
    name, intent, narration = "*" * 50, "_" * 200, "~" * 1999 + "!"
    await club.ada.slash("adventure start", title="#" * 100)
    await create_npcs(club.ada, name, 50, 6, 8)
    for track in ("wound", "stress"):
        for number in (1, 2):
            await club.ada.slash("harm", character=name, track=track, cause="[" * 200, number=number)
    await club.ada.slash("round start")
    await act(club, club.ada, "Force", *[1, 2] * 50, intent=intent)
    await club.ada.press(f"{name} 1")
    await (await club.ada.press("Narrate or rule")).fill(narration=narration)
    listed = "".join(await every_page(club.ada))
    summary = (await club.ada.press("Post and end")).public.replace("\\", "")
    for shown in (listed, summary):
        assert all(f"{name} {number}**" in shown for number in range(1, 51))
        assert shown.count(intent) == (50 if shown is listed else 1)
        assert shown.count("Severe complication") == 100
        assert shown.count("~") == 1999
