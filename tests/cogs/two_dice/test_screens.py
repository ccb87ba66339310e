from fractions import Fraction

from bot.cogs.two_dice.markdown import percent
from tests.support.adventure import create, create_npcs, picked
from tests.support.club import form_controls, text_of


async def state(club):
    return (await club.table()).state


async def test_the_narrator_approves_with_one_press(party):
    assert "Only the Narrator" in (await party.ben.press("Narrator: approve")).private
    await party.ada.press("Narrator: approve Mira")
    entrance = next(m for m in party.public() if m.content.startswith("Enter **Oskar**."))
    assert "awaiting" not in await party.ada.press("Narrator: approve", on=entrance)
    assert "awaiting" not in await party.panel()


async def test_two_d6_are_warned_that_they_never_engage(party):
    assert party.transcript().count("never reach Engage") == 1
    assert "never reach Engage" in (await party.cleo.slash("act", type="engage")).public
    assert "never reach Engage" not in await party.ben.slash("act", type="engage")


async def test_the_sheet_shows_causes_and_exact_chances(party):
    await party.ada.slash("harm", character="Mira", cause="A spear", number=7)
    sheet = (await party.ben.slash("character sheet")).private
    for fact in (
        "Wound track: 1 of 8",
        "**7** · A spear",
        "**Finesse** 69% (11/16) · 🌟 19% (3/16)",
        "21% (17/80) a roll",
    ):
        assert fact in sheet


async def test_an_edit_writes_only_what_was_changed(party):
    form = await party.ben.slash("character edit")
    await (await party.ada.slash("character edit", character="mira")).fill(action="12")
    await form.fill(looks="A red scarf")
    mira = (await state(party)).characters[0]
    assert (mira.action_die, mira.looks) == (12, "A red scarf")


async def test_retiring_a_players_character_makes_sure_first(party):
    form = await party.ben.slash("character retire")
    assert len((await state(party)).characters) == 4
    assert "Retired from the story: **Mira**" in (await form.fill()).public


async def test_with_two_characters_a_command_asks_which(party):
    await create(party.ben, "Wren", 8, 8)
    assert "such as Mira or Wren" in (await party.ben.slash("act", type="force")).private
    assert "**Wren** · Force" in (await party.ben.slash("act", type="force", character="wren")).public
    assert (await party.ada.slash("act", type="force")).private.endswith("such as Goblin.")


async def test_autocomplete_offers_a_player_their_own_and_the_narrator_groups(party):
    async def offered(player, typed):
        return [c["name"] for c in await player.member.autocomplete(party.channel, "act", "character", typed)]

    assert await offered(party.ben, "") == ["Mira"]
    assert await offered(party.ada, "GÖB") == ["Goblin (all)", "Goblin 1", "Goblin 2"]


async def test_act_without_a_type_offers_four_and_keeps_the_intent(party):
    offer = await party.ben.slash("act", intent="Pick *the* lock")
    assert "[Force 56%]\n[Consort 70%]\n[Finesse 69%]\n[Engage 55%]" in offer.private
    party.will_roll(7, 6)
    _, engage, _ = party.ben.find("Engage 55%")
    await party.ben.press("Engage 55%")
    [roll] = [message for message in party.public() if "“Pick \\*the\\* lock”" in message.content]
    assert roll.attachments[0].description == "needs 7–12: 7 (d10, success), 6 (d8)."
    assert "done already" in (await party.ben.press_id(engage)).private


async def test_an_intent_that_a_restart_lost_is_left_to_copy_and_nothing_is_rolled_without_it(party):
    await party.ben.slash("act", intent="Pick the lock")
    await party.cleo.slash("act")
    await party.restart()
    before = await party.table()
    assert "Copy it from above" in (await party.ben.press("Engage 55%")).private
    assert await party.table() == before
    assert "Pick the lock" in text_of(party.ben.find("Engage 55%")[0])
    assert "**Oskar** · Force" in (await party.cleo.press("Force 75%")).public


async def test_after_an_undo_a_player_is_offered_only_the_type_that_was_seen(party):
    await party.ben.slash("act", type="force")
    await party.ben.slash("table undo")
    await party.ada.press("Agree")
    offer = (await party.ben.slash("act")).private
    assert "the type stays Force" in offer
    assert (offer.count("%]"), "[Force 56%]" in offer) == (1, True)
    assert (await party.ada.slash("act", character="Mira")).private.count("%]") == 4


async def test_a_ruling_shows_beside_the_count(party):
    party.will_roll(7, 8)
    await party.ben.slash("act", type="force")
    ruled = await (await party.ada.press("rule on it")).fill(ruling="hard", type="finesse")
    assert "**Mira** · Finesse · ✅ **Success**" in ruled.public
    assert "Corrected from Force.\n⚖️ Ruled hard. The dice alone: overwhelming success." in ruled.public


async def test_a_ruling_made_ahead_applies_to_the_next_roll(party):
    form = await party.ada.tool("Rule on the next roll")
    await form.fill(who=picked(form, "who", "Mira"), ruling="automatic")
    party.will_roll(1, 1)
    rolled = await party.ben.slash("act", type="force")
    assert "✅ **Success**" in rolled
    assert "Ruled automatic. The dice alone: failure." in rolled


async def test_a_hidden_roll_leaves_no_trace_until_it_is_revealed(party):
    await party.ada.slash("act", type="force", character="Oskar", hidden=True, intent="Stays secret")
    before = party.transcript()
    hidden = await party.ada.slash("act", type="finesse", character="goblin", hidden=True, intent="Sneak")
    assert hidden.private.count("Sneak") == 1
    assert party.transcript() == before
    assert (await party.ada.press("Reveal")).public.count("Sneak") == 1
    assert "Stays secret" not in party.transcript()
    await party.ada.tool("Recent rolls")
    assert "Stays secret" in (await party.ada.press("Reveal Oskar")).public


async def test_a_refusal_is_private_and_changes_nothing(party):
    before = await party.table()
    for command, options, why in [
        ("act", {"type": "force", "character": "Oskar"}, "not your character"),
        ("act", {"type": "force", "character": "Oskar", "hidden": True}, "not your character"),
        ("character create", {"offstage": True}, "Only the Narrator"),
        ("character give", {"character": "Oskar", "member": party.ben}, "not your character"),
        ("adventure scene", {"title": "Mine"}, "Only the Narrator"),
        ("adventure notes", {}, "Only the Narrator"),
        ("character edit", {"character": "Goblin 1"}, "not your character"),
        ("character retire", {"character": "Goblin"}, "not your character"),
        ("harm", {"character": "Oskar"}, "Only the Narrator"),
        ("heal", {}, "Only the Narrator"),
        ("round start", {}, "Only the Narrator"),
        ("round resolve", {}, "Only the Narrator"),
        ("round end", {}, "Only the Narrator"),
        ("adventure start", {}, "already running"),
        ("character sheet", {"character": "Nobody"}, "Nobody in play is called"),
    ]:
        seen = await party.ben.slash(command, **options)
        assert why in seen.private, command
        assert (seen.public, await party.table()) == ("", before), command


async def test_one_players_roll_spoils_nobody_elses_form(party):
    await party.ada.slash("round start")
    panel = await party.panel_message()
    forms = [await player.press("Force") for player in (party.ben, party.cleo, party.ada)]
    for form in forms:
        await form.fill()
    assert len((await state(party)).unposted) == 4
    assert (await party.panel_message()).id == panel.id
    assert "**Goblin 1–2** · unseen" in await party.panel()


async def test_a_late_roll_is_not_posted_unread(party):
    await party.ada.slash("round start")
    await party.ben.slash("act", type="force")
    listed = await party.ada.slash("round resolve")
    await party.cleo.slash("act", type="force")
    again = await party.ada.press("Post and end", on=listed.messages[0])
    assert "The list changed" in again.private
    assert len((await state(party)).unposted) == 2


async def test_the_list_reorders_strikes_rules_and_narrates(party):
    await party.ada.slash("round start", characters="Mira, Oskar")
    party.will_roll(1, 3, 2, 3)
    await party.ben.slash("act", type="force")
    await party.cleo.slash("act", type="force")
    assert "not posted yet" in (await party.ada.slash("round end")).private
    await party.ada.press("3 · Oskar")
    await party.ada.press("Earlier")
    await (await party.ada.press("Narrate or rule")).fill(narration="The door gives.", ruling="success")
    await party.ada.press("3 · Mira")
    await party.ada.press("Strike")
    assert "The door gives" not in party.transcript()
    first, second = (await party.ada.press("Post and end")).public.split("`3 tied`")[1:]
    assert first.startswith(" **Oskar** · ✅ **Success**")
    assert "Ruled a success. The dice alone: failure." in first
    assert "> The door gives." in first
    assert second.startswith(" ~~Mira · Force~~")


async def test_people_join_and_leave_in_mid_round_and_side_rolls_are_marked(party):
    await party.ada.slash("round start", characters="Mira, goblin")
    await party.cleo.other_move("Join the Round")
    await party.ben.other_move("Leave the Round")
    assert "waiting for Oskar and Goblin 1–2" in await party.panel()
    assert "A side roll" in (await (await party.cleo.press("Side roll")).fill(type="force")).public
    assert not (await state(party)).unposted


async def test_a_contest_in_a_round_is_agreed_and_then_needs_no_roll(party):
    await party.ada.slash("round start")
    await party.ben.slash("contest start", characters="Oskar")
    await party.cleo.press("Agree")
    party.will_roll(1, 1, 4, 2)
    for player in (party.ben, party.cleo):
        await player.slash("act", type="force")
    await party.ada.slash("round resolve")
    assert "**Oskar** wins" in (await party.ada.press("Post and end")).public


async def test_a_party_can_decline_a_contest(party):
    form = await party.ben.slash("contest start")
    await form.fill(who=picked(form, "who", "Mira", "Oskar"))
    await party.cleo.press("Decline")
    assert "The Contest is off" in party.transcript()


async def test_harm_asks_the_player_for_a_number_and_shows_each_ones_chance(party):
    asked = (await party.ada.slash("harm", character="Oskar", cause="A fall")).public
    assert f"<@{party.cleo.id}>" in asked
    assert "[6 · 31%]\n[7 · 0%]" in asked
    assert "neither die can show it" in asked
    assert "not your character" in (await party.ben.press("6 ·")).private
    await party.cleo.press("6 ·")
    assert party.transcript().count("**Oskar** marks Wound 6 (A fall)") == 1
    assert "Wound track: 1 of 12" in party.transcript()
    assert "[7 · 0%]" not in party.transcript()


async def test_the_narrator_sees_how_near_each_character_is_to_falling(party):
    assert "Wound track: 1 of 12" in (await party.ada.slash("harm", character="Goblin 2")).public
    options = form_controls((await party.ada.slash("harm")).modal)["who"]["options"]
    assert [o["description"] for o in options[2:]] == ["d6/d8 · NPC", "d6/d8 · NPC · Wound 1/12"]


async def test_a_group_says_what_it_tries_once_and_then_how_each_fared(party):
    party.will_roll(4, 1, 1, 1)
    rolled = (await party.ada.slash("act", type="force", character="goblin", intent="Heave")).public
    assert rolled.startswith("1 of 2 succeeded.\n“Heave”\n**Goblin 1** · Force · ✅ **Success**\n-# d6: 4 ✓")
    assert "**Goblin 2** · Force · ❌ **Failure**\n-# d6: 1 ✗" in rolled


async def test_with_more_characters_than_a_menu_holds_forms_take_names(party):
    await create_npcs(party.ada, "Rat", 50, 6, 6)
    await (await party.ada.slash("round start")).fill(who="mira\nRat 7, goblin")
    assert "waiting for Mira, Goblin 1–2 and Rat 7" in await party.panel()
    await party.ada.slash("character list")
    for _ in range(3):
        last_page = await party.ada.press("More ▶")
    assert "Rat 50" in last_page


async def test_an_adventure_can_start_in_a_thread(club):
    await club.ada.slash("adventure start", title="The Salt Road", where="thread")
    assert "The adventure is in <#" in club.transcript()
    assert await club.table() is None


async def test_odds_work_without_a_game(club):
    for options, answer in [
        ({}, "d6/d6    75%  56%  31%   0%"),
        (
            {"action_die": 6, "approach_die": 8, "type": "finesse"},
            "Failure: 52% (25/48)\nSuccess: 42% (5/12)",
        ),
        (
            {"action_die": 6, "approach_die": 6, "rival": "D6/d6", "type": "force"},
            "Wins: 31% (5/16)\nTies: 38% (3/8)",
        ),
        ({"action_die": 6}, "Give both dice"),
        ({"character": "d7/d8"}, "d6, d8, d10 or d12"),
        ({"rival": "d6/d6"}, "needs two sides"),
    ]:
        assert answer in (await club.ada.slash("odds", **options)).private


async def test_odds_of_a_contest_between_two_characters(party):
    seen = await party.ben.slash("odds", type="engage", rival="oskar", rival_type="engage")
    assert "Wins: 55% (11/20)\nTies: 45% (9/20)\nLoses: 0%" in seen.private


async def test_a_character_too_long_for_one_message_can_be_approved_from_their_entrance(party):
    await create(party.ben, "Wren", 8, 8, looks="*" * 2000)
    entrance = [m for m in party.public() if "[Sheet]" in text_of(m)][-1]
    assert "approves **Wren**" in await party.ada.press("Narrator: approve", on=entrance)
    assert party.transcript().count("\\*") == 2000


async def test_a_narrator_who_also_plays_hears_the_real_cause_of_a_refusal(party):
    await party.ada.slash("adventure narrator", member=party.ben)
    await party.ben.press("Agree")
    assert "off the track" in (await party.ben.slash("harm", character="Mira", number=12)).private


async def test_after_an_undone_roll_another_types_button_opens_the_form_for_the_type_that_was_seen(party):
    await party.ben.slash("act", type="finesse")
    await party.ben.slash("table undo")
    await party.ada.press("Agree")
    form = await party.ben.press("Force")
    assert "the type stays Finesse" in repr(form)
    assert "**Mira** · Finesse" in (await form.fill()).public


async def test_a_roll_ruled_ahead_is_offered_with_the_odds_of_that_ruling(party):
    form = await party.ada.tool("Rule on the next roll")
    await form.fill(who=picked(form, "who", "Oskar"), ruling="automatic")
    assert "100% to succeed" in repr(await party.cleo.press("Force"))
    assert (await party.cleo.slash("act")).private.count(" 100%]") == 4


def test_chances_that_add_up_to_one_round_their_halves_alike():
    assert [percent(Fraction(eighths, 8)) for eighths in (3, 5)] == ["38%", "63%"]


async def test_harm_on_a_line_that_will_be_struck_announces_no_death(party):
    for number in range(1, 5):
        await party.ada.slash("harm", character="Oskar", track="stress", number=number)
    await party.ada.slash("round start")
    await party.ada.slash("act", type="force")
    form = await party.ada.press("Deal harm")
    await form.fill(line=picked(form, "line", "Goblin 1"), who=picked(form, "who", "Oskar"), track="stress")
    await party.ada.press("Strike")
    assert "for good" not in await party.ada.slash("harm", character="Oskar", track="stress")


async def test_house_rules_are_set_in_the_tables_options(party):
    await party.ada.slash("table options")
    changed = await (await party.ada.press("Change…")).fill(rollable_first="on", approval_first="on")
    assert "Rollable slots first: On" in changed.private
    assert "once the Narrator has approved" in (await party.ben.slash("act", type="force")).private
    assert "once the Narrator has approved" in (await party.ben.slash("act")).private
    assert "once the Narrator has approved" in (await party.ben.press("Force")).private
    await party.ada.press("Narrator: approve Mira")
    assert "**Mira** · Force" in (await party.ben.slash("act", type="force")).public


async def test_a_prompt_that_was_answered_elsewhere_loses_its_buttons(party):
    await party.ada.slash("harm", character="Mira")
    await party.ben.press("Pick a number")
    await party.ben.press("Random")
    await party.ada.press("Narrator: approve Mira")
    entrance = next(m for m in party.public() if m.content.startswith("Enter **Mira**."))
    assert (entrance.components, "[Random]" in party.transcript()) == ([], False)


async def test_a_sheet_shows_the_edit_that_was_made_from_it(party):
    await party.ben.slash("character sheet")
    assert "A red scarf" in (await (await party.ben.press("Edit")).fill(looks="A red scarf")).private


async def test_a_secret_roll_is_answered_privately_and_the_narrator_hears_of_it_by_dm(party):
    await party.ada.slash("table remind")
    await party.ada.press("DM me")
    await party.ada.slash("round start")
    await (await party.panel_message()).delete()
    for aside in (False, True):
        rolled = await party.ben.slash("act", type="force", intent="Slip away", hidden=True, aside=aside)
        assert ("Slip away" in rolled.private, rolled.public, "Reveal" in rolled) == (True, "", False)
    [dm] = [r.json["content"] for r in party.env.http_requests if "made a secret roll" in repr(r.json)]
    assert "Slip away" not in dm
    await party.ada.slash("table show")
    await party.ada.tool("Recent rolls")
    assert "Slip away" in (await party.ada.press("Reveal Mira")).public
