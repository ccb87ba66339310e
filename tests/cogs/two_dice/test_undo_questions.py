"""The Narrator is asked before an undo takes another's move, or some of their own secret work."""

import pytest

from tests.support.adventure import create, portrait, write_note


async def cast(party):
    return [character.label for character in (await party.table()).state.characters]


async def test_an_undo_meant_for_a_note_that_is_out_of_reach_asks_before_taking_a_players_character(party):
    await create(party.ben, "Zed", 8, 8)
    await (await party.ben.slash("character edit", character="Zed")).fill(looks="Tall")
    await write_note(party.ada, "A traitor")
    await party.ben.slash("table undo")
    asked = await party.ada.slash("table undo")
    assert ("**Ben**" in asked.private, "> Enter **Zed**" in asked.private, asked.public) == (True, True, "")
    assert "can no longer be undone" in asked
    assert "Zed" in await cast(party)
    assert "**Ada** took back" in (await party.ada.press("Take it back")).public
    assert "Zed" not in await cast(party)


async def test_an_undo_meant_for_a_note_asks_before_agreeing_to_a_proposed_one(party):
    await party.ada.slash("adventure scene", title="The ford")
    await party.ben.slash("table undo")
    await write_note(party.ada, "A traitor")
    asked = await party.ada.slash("table undo")
    assert ("The ford" in asked.private, "turn the proposal down" in asked.private, asked.public) == (
        True,
        True,
        "",
    )
    await party.ada.press("Not this")
    assert "A traitor" in (await party.ada.slash("table undo")).private
    assert (await party.table()).state.notes == ()


async def test_a_yes_takes_back_only_the_move_that_it_was_asked_about(party):
    await create(party.ben, "Zed", 8, 8)
    await party.ada.slash("table undo")
    _, yes, _ = party.ada.find("Take it back")
    await create(party.cleo, "Yan", 8, 8)
    assert "no longer the last" in (await party.ada.press_id(yes)).private
    await party.ada.slash("table undo")
    _, yes, _ = party.ada.find("Take it back")
    for _ in range(2):
        await party.ada.press_id(yes)
    assert (await cast(party))[-1] == "Zed"


async def test_a_players_secret_roll_is_asked_about_and_taken_back_in_secret(party):
    await party.ben.slash("act", type="force", intent="Slip away", hidden=True)
    before = party.transcript()
    assert "Slip away" in (await party.ada.slash("table undo")).private
    assert "nobody was told" in (await party.ada.press("Take it back")).private
    assert ((await party.table()).state.recent, party.transcript()) == ((), before)


async def exit_then(party, *secret_work):
    await party.ada.slash("character sheet", character="Goblin 1")
    await party.ada.press("Send offstage")
    for work in secret_work:
        await work()
    await party.ben.slash("table undo")
    return await party.ada.press("Agree")


async def test_the_narrator_is_told_of_offstage_edits_before_agreeing_to_undo_the_exit(party):
    async def edit():
        form = await party.ada.slash("character edit", character="Goblin 1 (offstage)")
        assert "crown" in (await form.fill(looks="A crown")).private

    asked = await exit_then(party, edit)
    assert "offstage changes to **Goblin 1** would be lost" in asked.private
    assert "Goblin 1" not in await cast(party)
    await party.ada.press("Take it back")
    assert ("Goblin 1" in await cast(party), "crown" in party.transcript()) == (True, False)


async def test_the_narrator_is_told_that_an_npc_whom_they_retired_offstage_would_return(party):
    asked = await exit_then(
        party, lambda: party.ada.slash("character retire", character="Goblin 1 (offstage)")
    )
    assert "bring back **Goblin 1**, whom you retired" in asked.private


@pytest.mark.parametrize("proposed", [True, False])
async def test_the_narrator_is_told_before_an_undo_reveals_a_portrait_that_was_set_offstage(party, proposed):
    await party.ada.slash("character sheet", character="Goblin 1")
    await party.ada.press("Send offstage")
    await party.ada.slash("character portrait", character="Goblin 1 (offstage)", image=portrait())
    if proposed:
        await party.ben.slash("table undo")
    asked = await (party.ada.press("Agree") if proposed else party.ada.slash("table undo"))
    assert "portrait that you gave **Goblin 1** offstage" in asked.private
    assert "Goblin 1" not in await cast(party)
    await party.ada.press("Take it back")
    assert "Goblin 1" in await cast(party)


async def test_a_portrait_that_everyone_has_seen_needs_no_warning(party):
    await party.ada.slash("character portrait", character="Goblin 1", image=portrait())
    assert "**Ben** took back" in (await exit_then(party)).public


async def test_agreeing_takes_one_press_when_no_secret_is_lost(party):
    agreed = await exit_then(party, lambda: write_note(party.ada, "A traitor", about="Goblin 1"))
    assert "**Ben** took back" in agreed.public
    assert "A traitor" in await party.ada.slash("character sheet", character="Goblin 1")


async def test_the_narrator_is_told_of_hidden_rolls_and_list_edits_that_rest_on_the_move(party):
    await party.ada.slash("round start")
    await party.ada.slash("act", type="force", character="Goblin 1")
    await party.ben.slash("act", type="force")
    await party.ada.slash("round resolve")
    await party.ada.press("Mira")
    await party.ada.press("Strike")
    for loss in ("list's changes to the actions of **Mira**", "hidden rolls of **Goblin 1**"):
        await party.ben.slash("table undo")
        assert loss in (await party.ada.press("Agree")).private
        await party.ada.press("Take it back")
    assert (await party.table()).state.stage.kind == "free"
