import pytest

from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.stages import BetweenTurns
from bot.games.breaking_the_ice.turn_state import Die, Turn
from testkit.romance import seat_couple


async def propose(player, **rules):
    await player.slash("table options")
    form = await player.press("Change…")
    await form.fill(**rules)
    return form


async def test_agreed_house_rules_show_wherever_their_numbers_are_named(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await propose(club.ada, for_attraction="2", for_compatibility="5")
    assert "Successes to raise Attraction: 2" in await club.panel()
    assert "House rules\n" not in (await club.ben.slash("date sheet")).private
    await club.ben.press("Agree")
    sheet = (await club.ben.slash("date sheet")).private
    assert ("House rules\n" in sheet, "Successes for a Compatibility: 5" in sheet) == (True, True)

    club.will_roll(1)
    await club.ada.press("Next Turn")
    assert "**0 of 2 Successes**" in await club.panel()
    assert "Attraction rises at 2" in await club.panel()
    odds = (await club.ada.slash("odds")).private
    assert "to reach 2 Successes" in odds
    assert "5, for a Compatibility" in odds
    rules = (await club.ada.slash("rules", topic="A Turn")).private
    assert "**2 Successes** can buy a temporary" in rules
    assert "**5 Successes** can buy a Compatibility" in rules
    elsewhere = club.ada.at(club.guild.create_text_channel("elsewhere"))
    assert "**3 Successes** can buy a temporary" in (await elsewhere.slash("rules", topic="A Turn")).private


async def test_a_counter_proposal_opens_with_the_house_rules_that_were_proposed(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await propose(club.ada, for_attraction="2")
    assert (await propose(club.ben, on_trust="on")).shown("for_attraction") == ["2"]
    await club.ada.press("Agree")
    assert (await club.table()).state.sheet.house_rules == HouseRules(2, 4, True)


async def test_house_rules_that_nobody_agreed_to_lapse_when_a_turn_begins(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await propose(club.ada, on_trust="on")
    await club.ben.press("Next Turn")
    table = await club.table()
    assert (table.body.proposal, table.state.sheet.house_rules) == (None, HouseRules())


@pytest.mark.parametrize(
    ("house", "offered"),
    [(HouseRules(2, 2), 2), (HouseRules(2, 3), 1), (HouseRules(), 0)],
)
async def test_the_panel_offers_the_gains_that_two_successes_buy_here(club, house, offered):
    await seat_couple(club, Turn(1, 1, 0, (Die(5), Die(6))), house_rules=house)
    panel = await club.panel()
    assert ("[Ada: Raise Attraction]" in panel) + ("[Ada: Make a Compatibility]" in panel) == offered


@pytest.mark.parametrize(
    ("label", "reason"),
    [("Next Turn", "only between Turns"), ("Pause", "is paused"), ("End the Date", "Another proposal")],
)
async def test_house_rules_are_refused_before_their_form_opens(club, label, reason):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    [earlier] = (await club.ada.slash("table options")).messages
    await club.ben.press(label)
    now = (await club.ada.slash("table options")).private
    assert (reason in now, "[Change…]" in now) == (True, False)
    assert reason in (await club.ada.press("Change…", on=earlier)).private
