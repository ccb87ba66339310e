"""One person's screen is open while another changes the game."""

from tests.support.adventure import create, picked


async def test_an_action_typed_for_a_round_does_not_become_a_side_roll(party):
    await party.ada.slash("round start")
    form = await party.ben.press("Force")
    await party.ada.slash("act", type="force")
    await party.ada.press("Post one action")
    refused = await form.fill(intent="Charge")
    assert "rolls closed" in refused.private
    assert "Charge" in refused.private
    assert not (await party.table()).state.recent


async def test_an_action_typed_for_one_character_is_not_rolled_for_another(party):
    await create(party.ben, "Second", 8, 8)
    await party.ada.slash("round start", characters="Mira, Goblin")
    form = await party.ben.press("Force")
    await party.ada.slash("act", type="force", character="Mira")
    assert "has acted" in (await form.fill(intent="Mira charges")).private
    assert [line.who.label for line in (await party.table()).state.unposted] == ["Mira"]


async def test_a_hidden_roll_does_not_give_itself_away_by_spoiling_a_button(party):
    await party.ben.slash("act", intent="Climb")
    await party.ada.slash("act", type="force", character="Mira", hidden=True)
    assert "Climb" in (await party.ben.press("Finesse")).public


async def test_a_pick_that_is_still_owed_after_an_undo_is_offered_again(party):
    await party.ada.slash("harm", character="Mira")
    prompt = party.ben.find("3 ·")[0]
    await party.ada.slash("harm", character="Oskar")
    await party.ada.slash("table undo")
    await party.ben.press("3 ·", on=prompt)
    await party.ben.press("3 ·")
    assert [mark.number for mark in (await party.table()).state.characters[0].marks] == [3]


async def test_someone_who_acted_and_then_left_the_round_can_be_harmed_from_its_list(party):
    await party.ada.slash("round start")
    await party.ben.slash("act", type="force")
    await party.ben.other_move("Leave the Round")
    await party.ada.slash("act", type="force")
    form = await party.ada.press("Deal harm")
    listed = await form.fill(line=picked(form, "line", "Goblin 1"), who=picked(form, "who", "Mira"))
    assert "**Mira** takes" in listed.private
