import csv
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.odds import chance, turn_chance
from testkit.romance import ACTIVE, CONFLICT, GUIDE, Play

with (Path(__file__).parents[2] / "cases/turn-odds.csv").open() as file:
    KNOWN = [
        (int(attraction), int(bonus), rerolls == "yes", conflict == "yes", int(shared), three, four)
        for attraction, bonus, rerolls, conflict, shared, three, four in list(csv.reader(file))[1:]
    ]


@pytest.mark.parametrize(("attraction", "bonus", "rerolls", "conflict", "shared", "three", "four"), KNOWN)
def test_the_chances_are_exact(attraction, bonus, rerolls, conflict, shared, three, four):
    once = 3 * conflict + shared
    pools = (once, attraction + bonus) if rerolls else (once + attraction + bonus, 0)
    assert (chance(3, *pools), chance(4, *pools)) == (Fraction(three), Fraction(four))
    if bonus == 3:
        play = Play(permanent=attraction, compatibilities=("x",) * (shared // 2))
        assert turn_chance(play.stage, play.sheet, 4, rerolls=rerolls, conflict=conflict) == Fraction(four)


def test_in_mid_turn_icepool_agrees_on_what_is_left():
    play = Play(permanent=2, compatibilities=("x",))(ACTIVE, m.RollAttraction(), 5, 1)(
        GUIDE, m.AwardBonus(), 2
    )
    play(ACTIVE, m.ShowCompatibility(0), 1)(GUIDE, CONFLICT, 1, 1, 6)
    once = icepool.d6 >= 5
    twice = once.reroll([False], depth=1)
    total = 2 + 3 @ once + 2 @ twice
    assert turn_chance(play.stage, play.sheet, 4) == total.probability(">=", 4)
    assert turn_chance(play.stage, play.sheet, 3, rerolls=False) == (2 + 3 @ once).probability(">=", 3)
    assert turn_chance(play.stage, play.sheet, 2) == 1
