import pytest

from bot.games.breaking_the_ice.stages import BetweenTurns, Saves
from bot.games.breaking_the_ice.turn_state import ALL, Die, Turn
from bot.ui.message.screen import PRIMARY
from testkit.romance import seat_couple
from tests.support.club import controls_of


async def test_date_1_says_in_full_what_earns_dice_and_then_what_can_be_rerolled(club):
    await seat_couple(club, compatibilities=("Jazz",))
    panel = await club.panel()
    assert "Begin with something Jon would like" in panel
    assert "**Mara's Traits:** Self 0 · Self 1 · Work 0 · Play 0" in panel
    assert "**3 Bonus dice**: one each for a Trait, a kindness" in panel
    assert "Leaves in a month" in panel
    assert "Re-Roll" not in panel
    club.will_roll(2, 3, 6)
    await club.ben.press("1 Bonus die")
    panel = await club.panel()
    assert "**2 Re-Rolls** of failed Attraction and Bonus dice, if Mara comes off badly" in panel
    assert "After one, no more Bonus dice can be earned" in panel
    await club.ben.press("Give a Re-Roll")
    panel = await club.panel()
    assert panel.startswith("🎲 Just rolled: 1 more Success.\nDate 1, Turn 1: Ada has **1 of 3 Successes**")
    assert ("Bonus dice**" in panel, "Leaves in a month" in panel) == (False, True)
    assert (await club.panel_message()).attachments[0].description.startswith("Attraction: 6")


async def test_the_guides_button_is_highlighted_once_there_is_a_post_to_reward(club):
    async def highlighted():
        rows = (await club.panel_message()).components
        return [b.label for row in rows for b in row.children if getattr(b, "style", None) == PRIMARY]

    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    assert (await highlighted(), "Ada, tell a moment" in await club.panel()) == ([], True)
    await club.ada.say("She is late.")
    assert (await highlighted(), "Ada, tell a moment" in await club.panel()) == (["Give a Bonus die"], False)


async def test_later_dates_say_it_briefly_and_the_last_keeps_the_doubts_in_view(club):
    await seat_couple(club, Turn(3, 2, 0, (Die(1),)), doubts="Lisbon")
    panel = await club.panel()
    assert ("Traits, kindness, detail" in panel, "At stake: Lisbon" in panel) == (True, True)
    club.will_roll(1)
    await club.ben.press("Give a Bonus die")
    assert "**2 Re-Rolls** if Mara comes off badly" in await club.panel()


async def test_the_guide_rewards_a_post_in_one_go_and_only_once(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(5),)), compatibilities=("Jazz", "Dogs"))
    message, menu, _ = club.ben.find("Dogs")
    assert not any("Re-Roll" in label for label, _, _ in controls_of(message))
    club.will_roll(*[1] * 7)
    await club.ben.choose("1 Bonus die", "2 Bonus dice", "3 Conflict dice", "Dogs")
    turn = (await club.table()).state.stage
    assert (len(turn.bonus), len(turn.conflict), turn.unused(2), turn.to_affirm) == (2, 3, (0,), ())
    assert "[2 Re-Rolls]" in await club.panel()
    assert "done already" in (await club.ben.choose_id(menu, "bonus:1")).private


async def test_what_the_active_player_picks_from_that_menu_is_asked_for(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(5),)))
    await club.ada.choose("2 Bonus dice", "3 Conflict dice")
    assert "Ada asks for: 2 Bonus dice · 3 Conflict dice" in await club.panel()
    assert "no seat" in (await club.cleo.choose("1 Bonus die")).private
    assert len((await club.table()).state.stage.dice) == 1


async def test_the_dice_that_end_a_turn_are_each_shown_once(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),), conflict=(Die(2),) * 3))
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", rerolls=str(ALL))
    club.will_roll(3, 4, 5)
    await club.ben.press("Give them")
    assert (await club.panel()).startswith("🎲 No dice are left. The Turn had: ~~1~~→4 ~~3~~→**5✓** 2 2 2\n")


async def test_the_first_turn_offers_a_worked_example(club):
    await seat_couple(club)
    assert club.ada.find("See an example")[2] is None  # A button, not an option in the menu.
    assert "2 Bonus dice" in (await club.ada.press("See an example")).private


async def test_a_full_turn_needs_the_guide_only_twice(club):
    await seat_couple(club, compatibilities=("Jazz",))
    ada, ben = club.ada, club.ben
    club.will_roll(1, 2, 5, 3, 4, 6, 1, 2, 3, 5, 5, 1)
    await ada.press("Roll Attraction")
    await ada.press("Bring in “Jazz”")
    await (await ada.press("Ada: Ask")).fill(bonus="3", also=["conflict", "0"], note="She sings")
    assert "3 Bonus dice · 3 Conflict dice · The Guide's die for “Jazz”" in await club.panel()
    await ben.press("Give them")
    await (await ada.press("Ada: Ask")).fill(rerolls="3")
    await ben.press("Give them")
    await (await ada.press("Make a Compatibility")).fill(name="Sea shanties")
    log = await club.engine.log(await club.table())
    sorts = {event.sort for entry in log for event in entry.events if event.kind == "rolled"}
    assert sorts == {"attraction", "bonus", "reroll", "conflict", "compatibility"}
    assert sum(entry.author.user_id == ben.id for entry in log) == 2
    assert log[-1].events[0].gain == "compatibility"


async def test_the_guide_trims_a_request(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    await (await club.ada.press("Ada: Ask")).fill(bonus="3", also=["conflict"])
    form = await club.ben.press("Give some")
    assert (form.shown("bonus"), form.shown("also")) == (["3"], ["conflict"])
    await form.fill(bonus="1", also=[])
    turn = (await club.table()).state.stage
    assert (len(turn.bonus), turn.conflict, turn.request) == (1, (), None)


@pytest.mark.parametrize(
    ("label", "rerolled"), [("Give a Re-Roll", 1), ("2 Re-Rolls", 2), ("Give 3 Re-Rolls", 3)]
)
async def test_one_several_or_all_failed_dice_are_rerolled_with_one_press(club, label, rerolled):
    await seat_couple(club, Turn(1, 1, 0, (Die(1), Die(2), Die(3))))
    await club.ben.press(label)
    assert (await club.table()).state.stage.rerolled == rerolled


async def test_the_wrong_player_a_bystander_a_double_tap_and_an_old_button_change_nothing(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    _, bonus, _ = club.ben.find("Give a Bonus die")
    _, conflict, _ = club.ben.find("Conflict dice")
    assert "for the Guide to give" in (await club.ada.press("Give a Bonus die")).private
    assert "no seat" in (await club.cleo.press("Give a Bonus die")).private
    assert "Active Player who asks" in (await club.ben.press("Ada: Ask")).private
    assert (await club.table()).version == 1
    await club.ben.press("Give a Bonus die")
    assert "done already" in (await club.ben.press_id(bonus)).private
    await club.ada.press("End the Turn")
    await club.ada.press("Next Turn")
    assert "Now: Date 1, Turn 2" in (await club.ben.choose_id(conflict, "conflict:1")).private
    assert (await club.table()).version == 4


async def test_two_players_pressing_different_things_both_succeed(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)), compatibilities=("Jazz",))
    _, bonus, _ = club.ben.find("Give a Bonus die")
    await club.ada.press("Bring in “Jazz”")
    await club.ben.press_id(bonus)
    assert len((await club.table()).state.stage.dice) == 3


async def test_the_guide_awards_from_the_menu_of_the_partners_message(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    narration, aside = await club.ada.say("She spills the *wine*."), await club.cleo.say("Ha!")
    menu = club.ben.member.context_menu
    assert "message by Ada" in (await menu(club.channel, "Award Bonus die", aside)).response.content
    assert (
        "for the Guide"
        in (await club.ada.member.context_menu(club.channel, "Award Re-Roll", narration)).response.content
    )
    await menu(club.channel, "Award Bonus die", narration)
    await menu(club.channel, "Award Re-Roll", narration)
    log = await club.engine.log(await club.table())
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}/{narration.id}"
    kept = [(award.sort, award.note, award.post) for award in (entry.events[0] for entry in log[1:])]
    assert kept == [("bonus", "", link), ("reroll", "", link)]


async def test_a_turn_with_no_gain_asks_how_the_scene_leaves_them(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    await club.ada.press("End the Turn")
    assert "Ada, tell how the scene leaves the two unmoved" in await club.panel()
    assert "Turn 1: 0 Successes, no gain." in club.transcript()


async def test_a_new_trait_is_announced_and_lands_on_the_sheet(club):
    await seat_couple(club)
    await (await club.ada.press("New Trait")).fill(trait="Juggles", category="Play")
    assert "A new Trait for **Mara** (Play): Juggles" in club.transcript()
    assert "Play: Play 0; Juggles" in (await club.ben.press("Sheet and Traits")).pictured


async def test_the_odds_and_ideas_are_one_press_away(club):
    await seat_couple(club)
    odds = await club.ada.press("Odds")
    assert "**71.0%** (41897/59049)" in odds.private
    assert "(875/2187)" in odds.private
    assert "Other ideas" in (await club.ada.press("Inspire me")).private
    assert (await club.table()).version == 1


@pytest.mark.parametrize(
    ("played", "words"), [(3, "takes you both"), (4, "either of you can end"), (6, "moment to say goodbye")]
)
async def test_the_panel_offers_and_then_suggests_the_end_of_the_date(club, played, words):
    await seat_couple(club, BetweenTurns(1, played, 0, True))
    assert words in await club.panel()


@pytest.mark.parametrize(
    "stage", [Turn(1, 1, 0, (Die(5),) * 3), BetweenTurns(1, 4, 0, True), Saves(1, 0, (Die(1),))]
)
async def test_date_next_never_decides_or_discards(club, stage):
    await seat_couple(club, stage, temporary=1)
    seen = await club.ada.slash("date next")
    assert seen.public == await club.panel()
    assert (await club.table()).version == 1


async def test_a_player_is_pinged_once_at_a_new_turn_on_a_hand_over_and_when_they_have_been_away(club):
    await seat_couple(club, BetweenTurns(1, 1, 1, True))
    await club.ada.press("Next Turn, without rolling")
    await club.ben.press("Roll Attraction")
    await club.ada.press("Give a Bonus die")
    assert club.pinged() == [club.ben.id]
    await club.ben.press("Hand over")
    await club.ada.press("Give a Bonus die")
    assert club.pinged() == [club.ben.id, club.ada.id]
    await club.ben.press("Hand over")
    await club.env.advance_time(601)
    await club.ada.press("Give a Bonus die")
    assert club.pinged() == [club.ben.id, club.ada.id, club.ada.id, club.ben.id]


@pytest.mark.parametrize("length", [200, 201, 2000])
async def test_the_guide_can_read_all_of_a_requests_narration(club, length):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", note="o" * length)
    assert club.transcript().replace("\n\n> ", "").count("o" * length) == 1


async def test_a_requests_narration_is_kept_once_when_it_is_given_piece_by_piece(club):
    await seat_couple(club, Turn(1, 1, 0, (Die(1),)))
    await (await club.ada.press("Ada: Ask")).fill(bonus="2", note="She sings")
    for label in ("Conflict dice", "Give a Bonus die", "Give them"):
        await club.ben.press(label)
    assert [passage.text for passage in await club.engine.archive.between((await club.table()).id)] == [
        "She sings"
    ]
