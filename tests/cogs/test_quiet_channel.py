"""The manners of the channel, in a romance."""

import pytest

from bot.games.breaking_the_ice.stages import Webs
from testkit.romance import seat_couple
from tests.support.club import form_controls

NOTE = "She gives him the heel of the loaf."


async def ask(club):
    await club.ada.press("Roll Attraction")
    await (await club.ada.press("Ada: Ask")).fill(bonus="1", note=NOTE)


async def hand_over(club):
    await club.ada.press("Roll Attraction")
    await club.ada.press("Hand over")


async def test_a_form_opened_by_a_command_edits_the_panel_where_it_stands_and_leaves_no_reply(club):
    await seat_couple(club, Webs())
    before = [message.id for message in club.channel.history(viewer=club.ada.member)]
    form = await club.ada.slash("date next")
    await form.fill(**dict.fromkeys(form_controls(form.modal), "lighthouse"))
    assert "1 of 12" in await club.panel()
    assert [message.id for message in club.channel.history(viewer=club.ada.member)] == before


@pytest.mark.parametrize(
    ("handing", "answer"), [(ask, "Give them"), (ask, "Decline"), (hand_over, "Bonus die")]
)
@pytest.mark.parametrize(("seconds", "pinged"), [(60, False), (120, True)])
async def test_an_answer_pings_whoever_it_hands_back_to_unless_they_have_just_acted(
    club, handing, answer, seconds, pinged
):
    await seat_couple(club)
    await handing(club)
    assert club.pinged() == [club.ben.id]
    await club.env.advance_time(seconds)
    await club.ben.press(answer)
    assert club.pinged()[1:] == [club.ada.id] * pinged


@pytest.mark.parametrize("answer", ["Give them", "Decline", None])
async def test_the_narration_in_an_ask_stays_though_the_game_ends_in_that_turn(club, answer):
    await seat_couple(club)
    await ask(club)
    if answer:
        await club.ben.press(answer)
    await club.ben.slash("table end")
    await club.ben.press("End the game")
    assert club.transcript().count(NOTE) == 1
