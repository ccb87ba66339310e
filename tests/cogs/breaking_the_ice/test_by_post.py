"""How much a game asks of its players, and how much it leaves in their channel."""

import itertools
import re

import pytest

from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.turn_state import Turn
from testkit import by_post
from testkit.romance import seat_couple
from tests.cogs.story.writing import switch_message_content
from tests.support.club import text_of


@pytest.fixture(autouse=True)
def chat_can_be_kept(club):
    switch_message_content(club, on=True)


async def test_a_romance_by_post_takes_few_presses_and_leaves_few_messages(club):
    await by_post.set_up(club)
    setting_up = by_post.interactions(club)
    await by_post.three_dates(club)
    playing = by_post.interactions(club) - setting_up
    await by_post.close(club)

    table = await club.table()
    events = [event for entry in await club.engine.log(table) for event in entry.events]
    assert table.ended
    assert [len(character.web) for character in table.state.sheet.characters] == [12, 12]
    assert sum(event.kind == "turn_ended" for event in events) == 13
    sorts = {event.sort for event in events if event.kind == "rolled"}
    assert sorts == {"attraction", "bonus", "reroll", "conflict", "compatibility"}
    assert setting_up <= 25
    assert playing <= 65

    said = [text_of(message) for message in club.public() if message.author.bot]
    assert len(said) <= 30
    assert all(earlier != later for earlier, later in itertools.pairwise(said))
    assert re.findall("(?m)^## .*", "\n".join(said)) == ["## Date 1", "## Date 2", "## Date 3"]
    digits = re.compile("[0-9a-f]{17}")
    assert not digits.search("\n".join(said))
    assert digits.search(table.body.seed)


async def test_setting_up_with_pasted_webs_takes_at_most_eighteen_interactions(club):
    await by_post.set_up(club, pasted=True)
    game = (await club.table()).state
    assert game.stage == Turn(1, 1, 0)
    assert [len(character.web) for character in game.sheet.characters] == [12, 11]
    assert by_post.interactions(club) <= 18


async def test_on_trust_a_turn_needs_no_press_from_the_guide(club):
    await seat_couple(club, compatibilities=("Jazz",), house_rules=HouseRules(on_trust=True))
    ada = club.ada
    club.will_roll(1, 5, 2, 3, 4, 1, 2, 6, 3, 5, 5, 1, 1)
    await ada.press("Roll Attraction")
    await (await ada.press("Take dice")).fill(bonus="3", also=["conflict", "0"], note="She sings")
    await ada.press("Give 4 Re-Rolls")
    await (await ada.press("Make a Compatibility")).fill(name="Sea shanties")
    log = await club.engine.log(await club.table())
    sorts = {event.sort for entry in log for event in entry.events if event.kind == "rolled"}
    assert sorts == {"attraction", "bonus", "reroll", "conflict", "compatibility"}
    assert {entry.author.user_id for entry in log} == {ada.id}
    assert len(log[-1].events[0].turn.compatibilities[0].dice) == 2
    assert "She sings" in club.transcript()
