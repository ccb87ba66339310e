import pytest

from bot.ui.message.forms import Box
from tests.support import tally


@pytest.fixture
def features():
    return [tally.FEATURE]


@pytest.fixture(autouse=True)
async def started(club):
    await club.ada.slash("tally", partner=club.ben)


async def test_a_press_edits_the_panel_in_place_while_it_is_the_last_message(club):
    panel = await club.panel_message()
    await club.ada.press("Throw")
    assert (await club.panel_message()).id == panel.id
    assert "1 thrown" in await club.panel()


async def test_after_chat_a_new_panel_goes_to_the_bottom_and_the_old_one_is_deleted(club):
    await club.ben.say("And then it rained.")
    await club.ada.press("Throw")
    opening, chat, new = club.public()
    assert ("Fingerprint" in opening.content, chat.content) == (True, "And then it rained.")
    assert new.id == (await club.table()).panel_id


async def test_the_wrong_player_a_bystander_and_a_double_tap_are_told_why_and_change_nothing(club):
    _, throw, _ = club.ada.find("Throw")
    assert "not your throw" in (await club.ben.press("Throw")).private
    assert "no seat" in (await club.cleo.press("Throw")).private
    await club.ada.press("Throw")
    assert "done already" in (await club.ada.press_id(throw)).private
    assert len((await club.table()).state.faces) == 1


@pytest.mark.parametrize(
    "custom_id", ["", "x", "1|do|zz|0||", "9|do|1|0||", '1|do|1|0||"throw"', "1|nope||0||"]
)
async def test_a_malformed_or_foreign_id_gets_a_private_refusal(club, custom_id):
    seen = await club.ada.press_id(custom_id or " ")
    assert ("Use the panel below" if seen.public else "/table show") in seen.private
    assert seen.public in ("", await club.panel())
    assert (await club.table()).state.faces == ()


async def test_a_button_from_another_channel_reveals_nothing(club):
    _, throw, _ = club.ada.find("Throw")
    seen = await club.ada.at(club.guild.create_text_channel("elsewhere")).press_id(throw)
    assert "does not belong to a game in this channel" in seen.private
    assert "thrown" not in seen


async def test_a_form_outlives_a_restart(club):
    form = await club.ada.press("Motto")
    await club.restart()
    await form.fill(motto="Onward")
    assert "Onward" in await club.panel()


async def test_a_refused_form_keeps_what_was_typed(club):
    refused = await (await club.ada.press("Motto")).fill(motto="x" * 201)
    assert "201 characters long" in refused.private
    again = await club.ada.press("Edit again")
    assert again.shown("motto") == "x" * 201
    await again.fill(motto="Short")
    assert "Short" in await club.panel()


async def test_a_form_does_not_overwrite_an_edit_made_while_it_was_open(club):
    first, second = await club.ada.press("Motto"), await club.ben.press("Motto")
    await first.fill(motto="Mine")
    refused = await second.fill(motto="Ours")
    assert "Mine" in refused.private
    assert "Ours" in refused.private
    assert (await club.table()).state.motto == "Mine"


async def test_a_proposal_waits_on_the_panel_until_the_other_agrees(club):
    await club.ada.press("Finish")
    assert "**Ada** proposes to finish" in await club.panel()
    assert "your own proposal" in (await club.ada.press("Agree")).private
    await club.ben.press("Agree")
    assert (await club.table()).ended
    assert "[Keepsake]" in await club.panel()


async def test_a_button_that_this_release_does_not_know_brings_a_fresh_panel(club):
    old = await club.panel_message()
    await club.ben.say("And then it rained.")
    await club.restart()
    seen = await club.cleo.press_id(f"1|tally.gone|{(await club.table()).id:x}|0||")
    assert "do not recognise" in seen.private
    assert "0 thrown" in await club.panel()
    assert (await club.panel_message()).id == club.public()[-1].id != old.id


async def test_text_for_a_field_that_the_form_no_longer_has_is_given_back(club, monkeypatch):
    form = await club.ada.press("Motto")
    monkeypatch.setattr(tally, "Box", lambda _, *args, **kwargs: Box("slogan", *args, **kwargs))
    seen = await form.fill(motto="Onward and upward")
    assert all(words in seen.private for words in ("has changed", "Onward and upward", "[Edit again]"))
    assert (await club.table()).state.motto == ""


async def test_a_form_that_this_release_does_not_know_gives_its_text_back(club, monkeypatch):
    form = await club.ada.press("Motto")
    await club.ben.say("And then it rained.")
    monkeypatch.delitem(club.env.bot.services.routes, "tally.motto")
    seen = await form.fill(motto="Onward and upward")
    assert "do not recognise" in seen.private
    assert "Onward and upward" in seen.private
    assert (await club.table()).state.motto == ""
    assert (await club.panel_message()).id == club.public()[-1].id
