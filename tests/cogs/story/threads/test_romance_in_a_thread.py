"""A Date that is written in a side thread needs no trip to the game's channel."""

from testkit.romance import seat_couple
from tests.cogs.story.writing import menu
from tests.support import places


async def test_a_turn_is_played_from_its_thread_which_keeps_one_status_line(club):
    await seat_couple(club)
    ferry = await places.public_thread(club.ada, "On the ferry")
    ada, ben = club.ada.at(ferry), club.ben.at(ferry)
    post = await ada.say("Mara holds out the loaf.")
    club.will_roll(6, 6, 6)
    await ada.slash("date next")
    await ada.press("Roll Attraction")
    assert "1 of 3 Successes" in club.transcript(ferry)
    for _ in range(2):
        await menu(ben, "Award Bonus die", post)
    assert club.transcript(ferry).count("[Show me the panel]") == 1
    await ada.press("Show me the panel")
    await ada.press("Raise Attraction")
    assert "Attraction rises" in club.transcript(ferry)
    assert "after Turn 1" in await club.panel()
    assert "now part of the game" in club.transcript(ferry)
