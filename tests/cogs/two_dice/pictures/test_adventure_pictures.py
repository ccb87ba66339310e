from dataclasses import replace
from random import Random

import pytest

from bot.cogs.two_dice.actions.inspiration import inspire
from bot.cogs.two_dice.pictures import actions_picture, character_picture, round_picture
from bot.games.two_dice.action import Action, Die, complications
from bot.games.two_dice.character import Character, Mark, Track, Who
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.stages import Line
from bot.ui.drawing.look import GOLD, RED
from tests.support.pictures import area, blots, seen

WREN, OSK = Who(1, 1, "Wren"), Who(2, 2, "Osk")
MARKS = (Mark(Track.WOUND, 3, "rope burn"), Mark(Track.WOUND, 7), Mark(Track.STRESS, 7, "the dark"))


def finesse(first, second, who=WREN, marks=()):
    rolled = complications(marks, (first, second))
    return Action(who, 1, ActionType.FINESSE, Die(12, first), Die(8, second), complications=rolled)


@pytest.mark.parametrize(("faces", "gold"), [((5, 5), 0), ((11, 6), 1), ((10, 6), 2)])
def test_a_die_is_gold_only_within_its_range(faces, gold):
    assert len(blots(seen(actions_picture([finesse(*faces)])), GOLD, least=1500)) == gold


def test_only_a_marked_number_carries_a_warning():
    assert len(blots(seen(actions_picture([finesse(3, 7, marks=MARKS)])), RED, least=200)) == 2
    assert area(seen(actions_picture([finesse(4, 8, marks=MARKS)])), RED) == 0


def test_a_ruling_changes_the_verdict_and_not_the_dice():
    picture = actions_picture([replace(finesse(1, 2), ruling=Ruling.EASY)])
    assert picture.alt == "Wren, Finesse: 1 (d12) and 2 (d8). Success (by ruling)."
    assert area(seen(picture), GOLD) == 0


def test_a_contest_names_its_winner_or_its_tie():
    actions = [finesse(6, 1), finesse(6, 1, OSK)]
    assert actions_picture(actions, [OSK]).alt.endswith(
        "Success. Osk, Finesse: 6 (d12, success) and 1 (d8). Success (wins)."
    )
    assert actions_picture(actions, [WREN, OSK]).alt.count("(ties)") == 2


def test_a_struck_action_shows_no_success():
    picture = round_picture([Line(finesse(7, 7), 0, struck="narrator")])
    assert picture.alt.endswith("Struck.")
    assert area(seen(picture), GOLD) == 0


def test_like_npcs_with_a_long_name_can_be_told_apart():
    rounds = ([Line(finesse(1, 1, Who(1, 0, "W" * 50, ordinal)), 0)] for ordinal in (1, 2))
    assert len({round_picture(lines).draw() for lines in rounds}) == 2


def test_a_round_of_fifty_is_drawn_off_the_event_loop_and_stays_readable():
    picture = round_picture([Line(finesse(1, 1), arrival) for arrival in range(50)])
    assert picture.slow
    assert seen(picture).height < 640


def test_a_characters_marks_are_shown_on_their_tracks():
    picture = character_picture(Character(WREN, 10, 12, marks=MARKS))
    assert picture.alt == (
        "Wren: Action d10, Approach d12. Wounds, 1 to 8: 3, 7 marked. Stress, 1 to 12: 7 marked."
    )
    wounds, stress = (seen(picture).crop((0, top, 600, top + 90)) for top in (150, 246))
    assert [len(blots(track, RED, least=500)) for track in (wounds, stress)] == [2, 1]


def test_inspiration_starts_from_the_cause_of_the_mark():
    assert "“rope burn”" in inspire(finesse(3, 1, marks=MARKS), Random(1))[0]


def test_a_mark_with_no_cause_is_never_quoted():
    offers = [inspire(finesse(7, 1, marks=MARKS), Random(seed)) for seed in range(20)]
    assert {len(offer) for offer in offers} == {3}
    assert not any("“" in prompt for offer in offers for prompt in offer)
