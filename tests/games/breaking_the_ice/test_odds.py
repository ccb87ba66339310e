from fractions import Fraction

import icepool
import pytest

from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.odds import chance, turn_chance
from tests.support.romance import ACTIVE, GUIDE, Play

KNOWN = [
    # Attraction, Bonus dice, Re-Rolls, Conflict, Compatibility dice, 3 or more, 4 or more
    (1, 3, True, False, 0, "875/2187", "625/6561"),
    (1, 3, True, True, 0, "41897/59049", "72955/177147"),
    (1, 3, False, False, 0, "1/9", "1/81"),
    (1, 0, False, True, 0, "1/9", "1/81"),
    (2, 2, True, True, 2, "1325011/1594323", "956371/1594323"),
    (3, 3, True, True, 2, "1504211/1594323", "35473217/43046721"),
    (4, 3, False, True, 4, "1426387/1594323", "3533689/4782969"),
    (6, 3, True, True, 6, "7607796858811/7625597484987", "7536804069307/7625597484987"),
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
    play(ACTIVE, m.ShowCompatibility(0), 1)(GUIDE, m.AcceptConflict(), 1, 1, 6)
    once = icepool.d6 >= 5
    twice = once.reroll([False], depth=1)
    total = 2 + 3 @ once + 2 @ twice
    assert turn_chance(play.stage, play.sheet, 4) == total.probability(">=", 4)
    assert turn_chance(play.stage, play.sheet, 3, rerolls=False) == (2 + 3 @ once).probability(">=", 3)
    assert turn_chance(play.stage, play.sheet, 2) == 1
