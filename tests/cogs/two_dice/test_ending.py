import re

from tests.cogs.two_dice.reading import downloaded


async def cover(player):
    page = await downloaded(player, "table keepsake")
    return re.sub("<.*?>", "", re.search("Narrated by.*", page)[0])


async def test_the_keepsake_credits_every_narrator_in_turn(party):
    assert await cover(party.cleo) == "Narrated by Ada"
    await party.ada.slash("adventure narrator", member=party.ben)
    await party.ben.press("Agree")
    assert await cover(party.cleo) == "Narrated by Ada, then Ben"


async def test_the_last_panel_asks_nothing_more_of_anyone(party):
    await party.ada.slash("harm", character="Mira")
    chores = ("awaiting approval", "A number to pick")
    assert [chore in await party.panel() for chore in chores] == [True, True]
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    last = party.transcript().rpartition("The adventure is over.")[2]
    assert "**Mira**" in last
    assert not any(chore in last for chore in chores)


async def test_ending_in_mid_round_warns_of_the_actions_not_yet_posted(party):
    await party.ada.slash("round start")
    assert "not posted" not in await party.ada.slash("table end")
    await party.ben.slash("act", type="force")
    assert "Round 1 has actions that are not posted" in await party.ada.slash("table end")
