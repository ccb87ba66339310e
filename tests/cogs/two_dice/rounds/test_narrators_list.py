from tests.cogs.two_dice.reading import every_page
from tests.support.adventure import create_npcs, picked


async def test_a_line_longer_than_a_page_runs_on_and_loses_nothing(party):
    await create_npcs(party.ada, "Rat", 20, 6, 6)
    await party.ada.slash("round start")
    await party.ben.slash("act", type="force")
    await party.ada.slash("round resolve")
    await party.ada.press("· Mira")
    await (await party.ada.press("Narrate or rule")).fill(narration="~" * 2000)
    form = await party.ada.press("Deal harm")
    await form.fill(who=picked(form, "who", *(f"Rat {n}" for n in range(1, 21))), cause="|" * 200)
    pages = await every_page(party.ada)
    whole = "".join(pages)
    assert (whole.count("~"), whole.count("|" * 200)) == (2000, 20)
    assert len(pages) > 1
    assert all("· Mira]" in page and "Yet to act" in page for page in pages)


async def test_every_contest_of_a_round_is_shown_as_it_stands(party):
    await party.ada.slash("round start")
    for rival, stakes in (("Oskar", "|"), ("Goblin 1", "_"), ("Goblin 2", "~")):
        await party.ada.slash("contest start", characters=f"Mira, {rival}", stakes=stakes * 200)
    party.will_roll(4, 4)
    await party.ben.slash("act", type="force")
    whole = "".join(await every_page(party.ada))
    assert all(stakes * 200 in whole for stakes in "|_~")
    assert whole.count("**Mira** wins") == 3


async def test_an_action_posted_alone_says_where_it_stands_in_the_round(party):
    await party.ada.slash("round start", characters="goblin")
    party.will_roll(4, 1, 1, 2)
    await party.ada.slash("act", type="force")
    await party.ada.press("· Goblin 2")
    await party.ada.press("Strike")
    first = await party.ada.press("Post one action")
    assert first.public.count("Success") == 1
    assert "Round 1, action 1 of 2" in first.public
    assert "Goblin 2" not in first.public
    last = await party.ada.press("Post the next action")
    assert "~~Goblin 2 · Force~~\nStruck" in last.public
    assert "Every action is posted" in last.private
    assert "Post it as it stands" not in last.private
