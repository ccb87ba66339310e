"""A game that is only added to the list of features shows up everywhere."""

import pytest

from bot.app import FEATURES
from tests.support import tally


@pytest.fixture
def features():
    return [*FEATURES, tally.FEATURE]


async def test_help_lists_it_and_its_commands(club):
    assert "`/tally`" in await club.ada.slash("help")
    assert "Start a tally" in await club.ada.press("Tally")


async def test_rules_has_its_book(club):
    assert "Take turns." in await club.ada.slash("rules", topic="tally throwing")


async def test_table_list_says_how_to_start_it_and_then_shows_it(club):
    assert "`/adventure start` or `/tally`" in await club.ada.slash("table list")
    await club.ada.slash("tally", partner=club.ben)
    assert "Tally with Ben" in await club.ada.slash("table list")


@pytest.mark.parametrize("command", ["odds", "character sheet"])
async def test_a_shared_command_that_it_lacks_is_refused_by_name(club, command):
    await club.ada.slash("tally", partner=club.ben)
    refusal = (await club.ada.slash(command)).private
    assert f"Tally has no use for /{command.split()[0]}" in refusal.replace("`", "")
