"""The manners of the channel, which hold for any game."""

import re
from dataclasses import replace

import pytest

from bot.engine.dice import seed_hash
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen
from bot.ui.panel.presenter import Record
from tests.support import tally
from tests.support.club import text_of


class Talkative(tally.TallyPresenter):
    """A new motto leaves a record with a result, whose button lasts until the next throw."""

    def records(self, change):
        if not isinstance(change.events[0], tally.Write):
            return []
        thrown, motto = change.table.state.faces, change.table.state.motto
        screen = Screen(f"The motto is {motto}.", rows=[[Button("Reword", to("tally.motto", change.table))]])
        return [Record(screen, result=f"Now: {motto}", open_while=lambda table: table.state.faces == thrown)]


@pytest.fixture
def features():
    return [replace(tally.FEATURE, presenter=Talkative())]


@pytest.fixture(autouse=True)
async def started(club):
    await club.ada.slash("tally", partner=club.ben)


async def write(player, motto):
    return await (await player.press("Motto")).fill(motto=motto)


async def test_sixteen_digits_of_the_fingerprint_show_at_the_start_only(club):
    await club.ada.press("Finish")
    await club.ben.press("Agree")
    short = f"-# Fingerprint of the dice: {seed_hash((await club.table()).body.seed)[:16]}"
    assert (club.public()[0].content, club.transcript().count(short)) == (short, 1)
    assert not re.search("[0-9a-f]{17}", club.transcript())


async def test_the_panel_opens_with_a_result_until_the_next_move(club):
    await write(club.ada, "Onward")
    assert (await club.panel()).startswith("Now: Onward\n0 thrown.")
    await club.ben.say("Quite.")
    await club.ada.press("Throw")
    assert "Now:" not in await club.panel()


async def test_a_prompt_loses_its_buttons_once_it_is_answered_some_other_way(club):
    await write(club.ada, "Onward")
    assert text_of(club.public()[-2]) == "The motto is Onward.\n[Reword]"
    await club.ada.press("Throw")
    assert text_of(club.public()[-2]) == "The motto is Onward."


async def test_a_proposal_that_a_move_overtakes_is_said_to_have_lapsed(club):
    await club.ben.press("Finish")
    await club.ada.press("Throw")
    assert club.transcript().count("The proposal from **Ben** has lapsed") == 1
    assert "Agree" not in await club.panel()


@pytest.mark.parametrize("answer", ["Not this", "Agree"])
async def test_an_answered_proposal_is_not_said_to_have_lapsed(club, answer):
    await club.ada.press("Finish")
    await club.ben.press(answer)
    assert "lapsed" not in club.transcript()


@pytest.mark.parametrize(("seconds", "pinged"), [(60, False), (120, True)])
async def test_an_answer_pings_the_proposer_unless_they_have_just_acted(club, seconds, pinged):
    await club.ada.press("Finish")
    await club.env.advance_time(seconds)
    before = len(club.pinged())
    await club.ben.press("Not this")
    assert club.pinged()[before:] == [club.ada.id] * pinged
