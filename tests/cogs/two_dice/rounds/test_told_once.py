import pytest

from tests.support.adventure import create_npcs


@pytest.mark.parametrize(
    "presses", [["Post and end"], ["Post one action", "Post the next action", "Post and end"]]
)
async def test_each_intent_and_face_stands_once_whether_or_not_it_was_rolled_in_the_open(party, presses):
    await party.ada.slash("round start")
    party.will_roll(9, 1, 5, 2, 4, 3, 6, 7)
    await party.ben.slash("act", type="finesse", intent="Vault")
    await party.cleo.slash("act", type="force", intent="Heave", hidden=True)
    await party.ada.slash("act", type="force", character="Goblin 1", intent="Bite")
    await party.ada.slash("act", type="force", character="Goblin 2", intent="Howl")
    assert "Heave" not in await party.panel()
    told = "".join([(await party.ada.press(label)).public for label in presses])
    assert "`1` **Mira** · ✅ **Success**" in told
    assert ("Vault" in told, "d10: 9" in told) == (False, False)
    for once in ("Heave", "d6: 2", "Bite", "d8: 3", "Howl", "is told"):
        assert told.count(once) == 1


async def test_the_narrators_hidden_roll_for_a_player_is_told_in_full(party):
    await party.ada.slash("round start", characters="Mira")
    party.will_roll(9, 1)
    await party.ada.slash("act", type="finesse", character="Mira", intent="Vault", hidden=True)
    assert "“Vault”\n-# d10: 9" in (await party.ada.press("Post and end")).public


async def test_a_round_told_in_cards_keeps_an_action_that_is_only_an_outcome(party):
    await create_npcs(party.ada, "Rat from under the old toll bridge", 45, 6, 6)
    await party.ada.slash("round start")
    await party.ben.slash("act", type="force")
    await party.ada.slash("act", type="force", character="Rat")
    told = await party.ada.press("Post and end")
    fields = [field for message in told.messages for embed in message.embeds for field in embed.fields]
    assert any("Mira" in field.name for field in fields)
