"""What comes back with a refusal, and how it is counted."""

import pytest

from bot.settings import Settings
from testkit.romance import seat_couple


@pytest.fixture
def settings(database_url):
    return Settings(database_url=database_url, user_rate_limit=3)


async def test_a_refused_command_gives_back_what_was_typed_as_text(club):
    seen = await club.ada.slash("act", type="force", intent="Leap the *gap*, ||unseen||")
    assert "no game in this channel" in seen.private
    assert seen.private.endswith("What you wrote\nLeap the \\*gap\\*, \\|\\|unseen\\|\\|")


async def test_a_refused_command_with_nothing_typed_gives_nothing_back(club):
    assert "What you wrote" not in await club.ada.slash("act", type="force")


async def test_free_rolls_count_as_moves_and_a_rate_limit_as_a_refusal_that_keeps_the_text(club):
    rolls = [await club.ada.slash("roll", label="Over the wall") for _ in range(4)]
    assert "more than 3 moves" in rolls[-1].private
    assert "Over the wall" in rolls[-1].private
    counted = club.bot.monitor.metrics.get_sample_value
    assert (counted("tableside_moves_total"), counted("tableside_refusals_total")) == (3, 1)


async def test_forgetting_one_users_drafts_leaves_anothers(club):
    await seat_couple(club)
    for player in (club.ada, club.ben):
        await player.slash("table safety")
        await (await player.press("Add a Line")).fill(lines="x" * 201)
    await club.env.advance_time(11)
    club.bot.services.drafts.forget(club.ada.id)
    assert "no longer hold that draft" in (await club.ada.press("Edit again")).private
    assert (await club.ben.press("Edit again")).shown("lines") == "x" * 201
