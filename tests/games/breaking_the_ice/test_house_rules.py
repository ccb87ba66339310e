import pytest

from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.turn_state import ALL, Awards, Die, Turn
from testkit.romance import ACTIVE, CONFLICT, GUIDE, Play

ON_TRUST = HouseRules(on_trust=True)


def test_house_rules_take_both_players_and_change_only_between_turns():
    move = m.SetHouseRules(for_attraction=2, on_trust=True)
    Play(Turn(1, 2, ACTIVE)).refuses(0, move, "only between Turns")
    for stage in (at.Tone(), at.BetweenTurns(1, 1, 0, True), Turn(2, 1, ACTIVE)):
        play = Play(stage)
        assert play.needs_both(move)
        assert play(0, move).sheet.house_rules == HouseRules(2, 4, True)
        assert play.stage == stage


def test_a_compatibility_never_takes_fewer_successes_than_attraction():
    play = Play(at.Opening()).refuses(0, m.SetHouseRules(for_attraction=5), "at least as many")
    assert play(0, m.SetHouseRules(5, 5)).sheet.house_rules == HouseRules(5, 5)


@pytest.mark.parametrize(("successes", "stage"), [(1, at.BetweenTurns), (2, Turn)])
def test_a_turn_that_runs_out_of_dice_ends_only_short_of_the_tables_number(successes, stage):
    spent = Turn(1, 1, ACTIVE, (Die(1, was=1),))
    play = Play(spent, house_rules=HouseRules(2, 4))
    play(GUIDE, CONFLICT, *[5] * successes, *[1] * (3 - successes))
    assert isinstance(play.stage, stage)


def test_a_refusal_names_the_tables_number():
    play = Play(Turn(1, 1, ACTIVE, (Die(5),) * 4), house_rules=HouseRules(5, 6))
    play.refuses(ACTIVE, m.RaiseAttraction(), "takes 5 Successes")
    play.refuses(ACTIVE, m.MakeCompatibility("Jazz"), "takes 6 Successes")


def test_dice_are_taken_only_on_trust_and_within_the_usual_limits():
    turn = Turn(1, 1, ACTIVE, (Die(1),))
    Play(turn).refuses(ACTIVE, m.Reward(Awards(1)), "for the Guide to give")
    play = Play(turn, house_rules=ON_TRUST, compatibilities=("Jazz",))
    play(ACTIVE, m.Reward(Awards(2)), 1, 1).refuses(ACTIVE, m.Reward(Awards(2)), "has 1 left")
    play(ACTIVE, m.Reward(Awards(rerolls=ALL, compatibilities=(0,))), 1, 1, 1, 1, 5)
    play.refuses(ACTIVE, m.AwardBonus(), "closed Bonus dice")
    play.refuses(ACTIVE, m.Reward(Awards(compatibilities=(0,))), "once a Turn")
    assert (play.stage.successes, len(play.stage.dice), play.awaited) == (1, 5, {ACTIVE})


def test_on_trust_the_guide_can_still_award_dice():
    play = Play(Turn(1, 1, ACTIVE, (Die(1),)), house_rules=ON_TRUST)
    assert play(GUIDE, m.AwardBonus(), 6).stage.bonus == (Die(6),)
