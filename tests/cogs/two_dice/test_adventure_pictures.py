from dataclasses import replace
from random import Random

import pytest

from bot.cogs.two_dice.actions.inspiration import inspire
from bot.cogs.two_dice.keepsake.dice import ShownAction
from bot.cogs.two_dice.picture import action_picture
from bot.games.two_dice.action import Action, Die, complications
from bot.games.two_dice.character import Mark, Track, Who
from bot.games.two_dice.dice import ActionType, Ruling
from bot.ui.drawing.look import GOLD, RED
from tests.support.pictures import area, blots, seen

WREN = Who(1, 1, "Wren")
MARKS = (Mark(Track.WOUND, 3, "rope burn"), Mark(Track.WOUND, 7), Mark(Track.STRESS, 7, "the dark"))


def finesse(first, second, marks=()):
    rolled = complications(marks, (first, second))
    return Action(WREN, 1, ActionType.FINESSE, Die(12, first), Die(8, second), complications=rolled)


@pytest.mark.parametrize(("faces", "gold"), [((5, 5), 0), ((11, 6), 1), ((10, 6), 2)])
def test_a_die_is_gold_only_within_its_range(faces, gold):
    assert len(blots(seen(action_picture(finesse(*faces))), GOLD, least=1500)) == gold


def test_only_a_marked_number_carries_a_warning():
    assert len(blots(seen(action_picture(finesse(3, 7, marks=MARKS))), RED, least=200)) == 2
    assert area(seen(action_picture(finesse(4, 8, marks=MARKS))), RED) == 0


def test_a_ruling_leaves_the_dice_as_they_fell():
    picture = action_picture(replace(finesse(1, 2), ruling=Ruling.EASY))
    assert picture.alt == "needs 6–10: 1 (d12), 2 (d8)."
    assert area(seen(picture), GOLD) == 0


def test_a_struck_action_shows_no_success_in_the_book():
    shown = ShownAction(finesse(7, 7), struck=True)
    assert (shown.verdict, [die.success for die in shown.dice]) == ("Struck", [None, None])


def test_inspiration_starts_from_the_cause_of_the_mark():
    assert "“rope burn”" in inspire(finesse(3, 1, marks=MARKS), Random(1))[0]


def test_a_mark_with_no_cause_is_never_quoted():
    offers = [inspire(finesse(7, 1, marks=MARKS), Random(seed)) for seed in range(20)]
    assert {len(offer) for offer in offers} == {3}
    assert not any("“" in prompt for offer in offers for prompt in offer)
