"""What a roll, a Contest and a Round leave in the channel gives each fact once."""

from bot.ui.outgoing.discord_errors import UPLOADS_LIMITED
from tests.support.adventure import create_npcs


async def test_a_roll_gives_its_outcome_in_text_and_keeps_its_faces_where_uploads_are_limited(party):
    party.will_roll(5, 1, 5, 1)
    [drawn, *_] = (await party.ben.slash("act", type="force", intent="Heave")).messages
    assert drawn.content == "**Mira** · Force · ✅ **Success**\n“Heave”"
    assert drawn.attachments[0].description == "needs 4–6: 5 (d10, success), 1 (d8)."
    assert not drawn.embeds[0].fields

    party.env.inject_error("POST", "/interactions/*", status=403, code=UPLOADS_LIMITED)
    bare = await party.ben.slash("act", type="force")
    assert not bare.messages[0].attachments
    assert "d10: 5 ✓ · d8: 1 ✗" in bare.public


async def test_a_contest_leaves_its_stakes_each_roll_and_its_winner_once(party):
    await party.ada.slash("harm", character="Oskar", number=1, cause="A fall")
    await party.ada.slash("contest start", characters="Mira, Oskar", stakes="The mule")
    party.will_roll(5, 2, 1, 2)
    await party.ben.slash("act", type="force", intent="Heave")
    await party.cleo.slash("act", type="force", intent="Pull")
    for fact in ("The mule", "Heave", "Pull", "d10: 5", "d6: 1", "**Complication**", "**Mira** wins"):
        assert party.transcript().count(fact) == 1, fact
    assert "Oskar" in (await party.cleo.press("Inspire me")).private


async def test_a_tie_brings_the_panel_down_where_the_narrator_can_rule_on_it(party):
    await party.ada.slash("contest start", characters="Goblin")
    party.will_roll(1, 1, 1, 1)
    await party.ada.slash("act", type="force", character="Goblin")
    assert party.public()[-1].content == "Contest: a tie between Goblin 1–2."
    assert "Goblin 2" in (await party.ada.press("rule on a roll")).private


async def test_the_largest_groups_hidden_roll_is_shown_whole_and_to_the_narrator_alone(party):
    await create_npcs(party.ada, "Rat", 50, 6, 6)
    rolled = await party.ada.slash("act", type="force", character="Rat", hidden=True)
    assert (rolled.private.count("needs 4–6"), rolled.public) == (50, "")
    assert (await party.ada.press("Reveal")).public.count("needs 4–6") == 50
