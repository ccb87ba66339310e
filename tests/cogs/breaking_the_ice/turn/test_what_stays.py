"""What is typed into a Turn's forms stays in the channel, and a result stays in sight."""

import pytest

from bot.games.breaking_the_ice.stages import EndOfDate, Saves
from bot.games.breaking_the_ice.turn_state import Die, Turn
from testkit.romance import seat_couple
from tests.support.club import text_of

ROLLED = Turn(1, 1, 0, (Die(1),))


@pytest.mark.parametrize("answer", ["Give them", "Decline"])
@pytest.mark.parametrize("narration", ["She sings", "la " * 300 + "la"], ids=["short", "long"])
async def test_an_asks_narration_stays_once_and_in_order_however_it_is_answered(club, answer, narration):
    await seat_couple(club, ROLLED)
    club.will_roll(1)
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", note=narration)
    await club.ben.say("He joins in")
    await club.ben.press(answer)
    assert club.transcript().count(narration) == 1
    await club.ada.press("End the Turn")
    await club.ada.say("Well.")
    club.will_roll(1)
    await club.ben.press("Next Turn")
    story = club.transcript()
    assert story.count(narration) == 1
    assert story.index(narration) < story.index("He joins in")


@pytest.mark.parametrize(
    ("second", "posted"),
    [
        ("She sings", []),
        ("She sings\nAnd dances", ["> **Ada**: And dances"]),
        ("She singsongs", ["> **Ada**: She singsongs"]),
    ],
)
async def test_a_second_ask_posts_only_what_is_new_in_its_narration(club, second, posted):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", note="She sings")
    await (await club.ada.press("Ada: Ask")).fill(bonus="2", note=second)
    club.will_roll(1, 1)
    await club.ben.press("Give them")
    told = [message.content for message in club.public() if message.content.startswith("> ")]
    assert told == ["> **Ada**: She sings", *posted]


async def test_a_guides_reason_stays(club):
    await seat_couple(club, ROLLED)
    club.will_roll(1)
    await (await club.ben.press("Bonus die, with a reason")).fill(note="The warm bread")
    await club.ada.press("End the Turn")
    assert "> **Ben**: The warm bread" in club.transcript()


async def test_narration_stays_when_the_game_is_ended_in_the_middle_of_its_turn(club):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", note="She sings")
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    if not (await club.table()).ended:
        await club.ben.press("Agree")
    assert (await club.table()).ended
    assert "She sings" in club.transcript()


async def test_a_second_ask_opens_with_the_first_and_a_rewritten_narration_loses_neither(club):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="2", also=["conflict"], note="She sings")
    form = await club.ada.press("Ada: Ask")
    assert [form.shown(key) for key in ("bonus", "also", "note")] == [["2"], ["conflict"], "She sings"]
    await form.fill(bonus="3", note="She dances")
    panel = await club.panel()
    assert "3 Bonus dice · 3 Conflict dice" in panel
    assert club.transcript().index("She sings") < club.transcript().index("She dances")


async def test_an_ask_that_was_granted_while_it_was_being_changed_is_not_asked_again(club):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="1")
    form = await club.ada.press("Ada: Ask")
    await club.ben.press("Give them")
    assert "She sings" in (await form.fill(note="She sings")).private
    assert (await club.table()).state.stage.request is None


@pytest.mark.parametrize("answer", ["Give them", "Decline"])
async def test_the_answer_to_an_ask_pings_a_player_who_has_looked_away(club, answer):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="1")
    await club.env.advance_time(120)
    await club.ben.press(answer)
    assert club.pinged() == [club.ben.id, club.ada.id]


async def test_a_turn_with_no_gain_has_somewhere_to_tell_how_it_leaves_them(club):
    await seat_couple(club, ROLLED)
    await club.ada.press("End the Turn")
    assert "Ada, tell how" in await club.panel()
    assert "Active Player of that Turn" in (await club.ben.press("Tell how it leaves them")).private
    await (await club.ada.press("Tell how it leaves them")).fill(unmoved="They watch the rain apart")
    assert "> **Ada**: They watch the rain apart" in club.transcript()
    assert "Ada, tell how" not in await club.panel()


@pytest.mark.parametrize(("choice", "temporary"), [("Ada: Raise Attraction", 1), ("End it with no gain", 0)])
async def test_stopping_with_a_gain_in_hand_asks_first(club, choice, temporary):
    await seat_couple(club, Turn(1, 1, 0, (Die(5),) * 3))
    asked = (await club.ada.press("End the Turn")).private
    assert ("the gain is lost" in asked, "[End it with no gain]" in asked) == (True, True)
    assert (await club.table()).version == 1
    await club.ada.press(choice)
    game = (await club.table()).state
    assert (game.stage.kind, game.sheet.temporary) == ("between_turns", temporary)
    seen = [text_of(message) for message in club.channel.history(viewer=club.ada.member)]
    assert not any("[End it with no gain]" in text for text in seen)


@pytest.mark.parametrize(
    ("stage", "label", "result"),
    [
        (Turn(1, 1, 0, (Die(5),) * 3), "Raise Attraction", "Attraction rises to **4**"),
        (EndOfDate(1, 0), "Roll 2 dice", "**5✓** **5✓**\n-# All of it lasted. **Attraction is 3.**"),
        (Saves(1, 0, (Die(1), Die(2))), "Tell of a setback", "The level is saved."),
    ],
)
async def test_the_last_result_stands_next_to_the_panel(club, stage, label, result):
    await seat_couple(club, stage, temporary=2)
    club.will_roll(5, 5)
    if (seen := await club.ada.press(label)).modal:
        await seen.fill(setback="Missed the boat")
    assert result in text_of(club.public()[-2]) + (await club.panel()).splitlines()[0]


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ("Give them", "🎲 Just rolled: 1 more Success."),
        ("Decline", "**Ben** declined, for now."),
    ],
)
async def test_the_answer_to_an_ask_opens_the_panel_and_leaves_no_message(club, answer, result):
    await seat_couple(club, ROLLED)
    await (await club.ada.press("Ada: Ask")).fill(bonus="2")
    messages = len(club.public())
    club.will_roll(2, 6)
    await club.ben.press(answer)
    assert (await club.panel()).splitlines()[0] == result
    assert len(club.public()) == messages


async def test_the_last_setbacks_die_is_in_the_dates_record_and_not_on_the_panel(club):
    await seat_couple(club, Saves(2, 0, (Die(2),)), temporary=1)
    club.will_roll(3)
    await (await club.ada.press("Tell of a setback")).fill(setback="Missed the boat")
    assert club.transcript().count("→") == 1
    assert "→" not in await club.panel()
