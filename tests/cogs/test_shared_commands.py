import pytest


@pytest.fixture(autouse=True)
async def a_date(club):
    await club.ada.slash("date start", partner=club.ada)


async def test_character_shows_the_sheet_of_whichever_game_the_channel_has(club):
    assert (await club.ada.slash("character sheet")).text == (await club.ada.slash("date sheet")).text


async def test_odds_without_options_are_the_channels_own_games(club):
    assert "Turn" in await club.ada.slash("odds")
    assert "Force 75%" in await club.ada.slash("odds", action_die=6, approach_die=6)


async def test_a_command_of_two_dice_says_which_game_is_here(club):
    assert "this channel's game is Breaking the Ice" in (await club.ada.slash("act")).private
