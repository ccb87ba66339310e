from dataclasses import replace

import pytest

from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.stages import BetweenTurns
from bot.games.breaking_the_ice.turn_state import ALL, Awards, Die, Request, Turn
from testkit.romance import ACTIVE, CONFLICT, GUIDE, JON, MARA, Play, traits


def opened(*faces, **sheet):
    return Play(permanent=len(faces), **sheet)(ACTIVE, m.RollAttraction(), *faces)


def test_attraction_dice_are_the_whole_attraction_rolled_once_by_either_player():
    play = Play(permanent=2, temporary=1)(GUIDE, m.RollAttraction(), 4, 5, 6)
    assert play.stage.successes == 2
    play.refuses(ACTIVE, m.RollAttraction(), "already")


def test_attraction_dice_come_before_bonus_dice_and_rerolls():
    Play().refuses(GUIDE, m.AwardBonus(), "come first").refuses(GUIDE, m.AwardRerolls(), "come first")


def test_the_guide_awards_up_to_three_bonus_dice():
    play = opened(1).refuses(ACTIVE, m.AwardBonus(), "for the Guide to give")
    play(GUIDE, m.AwardBonus(), 5)(GUIDE, m.AwardBonus(), 2)(GUIDE, m.AwardBonus("a kindness"), 3)
    assert play.stage.bonus == (Die(5), Die(2), Die(3))
    assert play.outcome.events == [events.Rolled("bonus", (Die(3),), "a kindness")]
    play.refuses(GUIDE, m.AwardBonus(), "has 0 left")


def test_each_failed_attraction_or_bonus_die_is_rerolled_once():
    play = opened(1, 5)(GUIDE, m.AwardBonus(), 4)(GUIDE, m.AwardRerolls(), 2)(GUIDE, m.AwardRerolls(), 6)
    assert (play.stage.attraction, play.stage.bonus) == ((Die(2, was=1), Die(5)), (Die(6, was=4),))
    play.refuses(GUIDE, m.AwardRerolls(), "only once")


def test_the_guide_decides_how_many_dice_a_mishap_buys():
    play = (
        opened(1, 2, 3)
        .refuses(GUIDE, m.AwardRerolls(4), "from 1 to 3")
        .refuses(GUIDE, m.AwardRerolls(0), "from 1")
    )
    play.refuses(ACTIVE, m.AwardRerolls(), "Guide")(GUIDE, m.AwardRerolls(2), 5, 6)
    assert play.stage.attraction == (Die(5, 1), Die(6, 2), Die(3))
    assert play.outcome.events == [events.Rolled("reroll", (Die(5, 1), Die(6, 2)))]


def test_the_first_reroll_closes_bonus_dice():
    opened(1)(GUIDE, m.AwardRerolls(), 2).refuses(GUIDE, m.AwardBonus(), "closed Bonus dice")


def test_the_conflict_gives_three_dice_once_even_first_and_never_a_reroll():
    play = Play().refuses(ACTIVE, CONFLICT, "Guide")(GUIDE, CONFLICT, 1, 2, 5)
    play.refuses(GUIDE, CONFLICT, "already")(ACTIVE, m.RollAttraction(), 6)
    assert play.stage.successes == 2
    play.refuses(GUIDE, m.AwardRerolls(), "No die can be re-rolled")


def test_a_compatibility_gives_a_die_from_each_player_in_turn_once_a_turn():
    play = Play(compatibilities=("Jazz", "Dogs"))
    play.refuses(GUIDE, m.ShowCompatibility(1), "Active Player")
    play(ACTIVE, m.ShowCompatibility(0), 5)(ACTIVE, m.ShowCompatibility(1), 1)
    play.refuses(ACTIVE, m.Reward(Awards(compatibilities=(1,))), "Guide")(
        GUIDE, m.Reward(Awards(compatibilities=(1,))), 6
    )
    assert play.outcome.events == [events.Rolled("compatibility", (Die(6),), compatibility="Dogs")]
    assert (play.stage.successes, play.stage.rerolls_left, play.stage.to_affirm) == (2, 0, (0,))
    play.refuses(ACTIVE, m.ShowCompatibility(1), "only once").refuses(
        GUIDE, m.Reward(Awards(compatibilities=(1,))), "once a Turn"
    )
    play.refuses(ACTIVE, m.ShowCompatibility(2), "on the sheet")


def test_three_successes_may_raise_attraction_by_a_temporary_level():
    opened(5, 6, 4).refuses(ACTIVE, m.RaiseAttraction(), "takes 3 Successes, and this Turn has 2")
    play = opened(5, 5, 6).refuses(ACTIVE, m.MakeCompatibility("Jazz"), "takes 4")
    play.refuses(GUIDE, m.RaiseAttraction(), "Active Player")(ACTIVE, m.RaiseAttraction())
    assert (play.sheet.permanent, play.sheet.temporary) == (3, 1)
    assert play.stage == BetweenTurns(1, 1, next_active=GUIDE, gained=True)
    assert (play.outcome.events[0].gain, play.outcome.events[0].attraction) == ("attraction", 4)


def test_four_successes_may_instead_make_a_compatibility_and_spare_ones_are_lost():
    play = opened(*[6] * 8).refuses(ACTIVE, m.MakeCompatibility(""), "blank")(
        ACTIVE, m.MakeCompatibility("Jazz")
    )
    assert (play.sheet.compatibilities, play.sheet.temporary, play.stage.gained) == (("Jazz",), 0, True)
    assert (play.outcome.events[0].gain, play.outcome.events[0].compatibility) == ("compatibility", "Jazz")
    play.refuses(ACTIVE, m.RaiseAttraction(), "between Turns")


def test_the_sheet_holds_twenty_five_compatibilities():
    opened(5, 5, 5, 5, compatibilities=("x",) * 25).refuses(ACTIVE, m.MakeCompatibility("y"), "room for 25")


def test_the_bot_never_takes_a_gain_even_when_no_die_is_left():
    play = opened(1)(GUIDE, m.AwardRerolls(), 1)(GUIDE, CONFLICT, 5, 5, 5)
    assert isinstance(play.stage, Turn)


def test_the_turn_ends_when_nothing_is_left_and_it_has_fewer_than_three():
    play = opened(1, compatibilities=("Jazz",))(GUIDE, CONFLICT, 5, 5, 1)(GUIDE, m.AwardRerolls(), 1)
    play(ACTIVE, m.ShowCompatibility(0), 1)(GUIDE, m.Reward(Awards(compatibilities=(0,))), 1)
    assert play.stage == BetweenTurns(1, 1, GUIDE, gained=False)
    assert [event.kind for event in play.outcome.events] == ["rolled", "turn_ended"]


def test_the_active_player_may_stop():
    play = opened(5, 5, 5).refuses(GUIDE, m.Stop(), "Active Player")(ACTIVE, m.Stop())
    assert (play.stage.gained, play.sheet.temporary, play.awaited) == (False, 0, {ACTIVE})


def test_the_active_player_adds_a_trait_in_mid_scene():
    trait = Trait(Category.PLAY, "Juggles")
    play = (
        Play(Turn(1, 2, 1)).refuses(0, m.AddTrait(trait), "Active Player").refuses(1, m.AddTrait(), "blank")
    )
    assert play(1, m.AddTrait(trait)).sheet.characters == (MARA, replace(JON, traits=(*JON.traits, trait)))
    Play(characters=(replace(MARA, traits=traits(48)), JON)).refuses(
        ACTIVE, m.AddTrait(trait), "has 50 Traits"
    )


def test_a_request_is_granted_whole_with_its_rerolls_last():
    play = opened(1, compatibilities=("Jazz",))(ACTIVE, m.ShowCompatibility(0), 2)
    play(ACTIVE, m.Ask(Awards(2, ALL, True, (0,)), "She trips"))
    assert (play.awaited, play.outcome.summons) == ({GUIDE}, True)
    play.refuses(ACTIVE, m.Grant(), "Guide")(GUIDE, m.Grant(), 5, 2, 1, 1, 1, 5, 6, 6)
    told = [(event.sort, event.note) for event in play.outcome.events]
    assert told == [("bonus", ""), ("conflict", ""), ("compatibility", ""), ("reroll", "")]
    assert (play.stage.successes, play.stage.request, play.awaited) == (4, None, {ACTIVE})


def test_the_guide_may_trim_a_request():
    play = opened(1)(ACTIVE, m.Ask(Awards(3, conflict=True)))(GUIDE, m.Grant(Awards(1)), 4)
    assert (play.stage.bonus, play.stage.conflict, play.stage.request) == ((Die(4),), (), None)


@pytest.mark.parametrize("refusing", [m.Decline(), m.Grant(Awards())])
def test_a_declined_conflict_may_be_offered_again(refusing):
    play = Play()(ACTIVE, m.Ask(Awards(conflict=True)))(GUIDE, refusing)
    assert (play.outcome.events, play.awaited) == ([events.Declined()], {ACTIVE})
    play.refuses(GUIDE, refusing, "No request")(ACTIVE, m.Ask(Awards(conflict=True)))(
        GUIDE, m.Grant(), 1, 2, 3
    )
    assert len(play.stage.conflict) == 3


def test_only_what_is_on_offer_can_be_asked_for():
    play = (
        opened(5).refuses(ACTIVE, m.Ask(Awards()), "at least one").refuses(GUIDE, m.Ask(Awards(1)), "Active")
    )
    play.refuses(ACTIVE, m.Ask(Awards(rerolls=1)), "No die")(GUIDE, m.AwardBonus(), 5)
    play.refuses(ACTIVE, m.Ask(Awards(3)), "has 2 left")


def test_an_award_given_directly_comes_off_the_request():
    play = opened(1, 1)(ACTIVE, m.Ask(Awards(2, 2, True), "why"))(GUIDE, m.AwardBonus(), 1)
    assert (play.stage.request, play.awaited) == (Request(Awards(1, 2, True)), {GUIDE})
    assert play(GUIDE, m.AwardRerolls(), 1).stage.request.awards == Awards(0, 1, True)
    assert play(GUIDE, CONFLICT, 1, 1, 1).stage.request.awards == Awards(0, 1)
    assert (play(GUIDE, m.AwardRerolls(), 1).stage.request, play.awaited) == (None, {ACTIVE})


def test_either_player_hands_over_and_an_award_hands_back():
    play = opened(1)(ACTIVE, m.HandOver())
    assert (play.awaited, play.outcome.summons, play.outcome.events) == (
        {GUIDE},
        True,
        [events.HandedOver(GUIDE)],
    )
    assert play(GUIDE, m.HandOver()).awaited == {ACTIVE}
    assert play(ACTIVE, m.HandOver())(GUIDE, m.AwardBonus(), 1).awaited == {ACTIVE}
    play(ACTIVE, m.Ask(Awards(1))).refuses(GUIDE, m.HandOver(), "request is waiting")


def test_one_ask_brings_in_a_compatibility_and_asks_for_its_second_die():
    play = Play(compatibilities=("Jazz", "Rain"))(ACTIVE, m.Ask(Awards(compatibilities=(1,))), 5)
    assert (play.stage.to_affirm, play.awaited) == ((1,), {GUIDE})
    assert play(GUIDE, m.Grant(), 6).stage.successes == 2


def test_one_reward_rolls_the_attraction_bonus_conflict_and_both_compatibility_dice():
    play = Play(compatibilities=("Jazz", "Dogs"))
    play.refuses(GUIDE, m.Reward(Awards()), "at least one").refuses(ACTIVE, m.Reward(Awards(1)), "Guide")
    play(GUIDE, m.Reward(Awards(2, conflict=True, compatibilities=(1,))), 1, 5, 2, 6, 1, 1, 1, 5)
    turn = play.stage
    assert (turn.attraction, turn.bonus, len(turn.conflict)) == ((Die(1),), (Die(2), Die(6)), 3)
    assert [(used.index, used.dice) for used in turn.compatibilities] == [(1, (Die(5), Die(5)))]


def test_a_compatibility_cannot_be_made_twice():
    play = Play(compatibilities=("Jazz",), permanent=4)(ACTIVE, m.RollAttraction(), 5, 5, 5, 5)
    play.refuses(ACTIVE, m.MakeCompatibility("JAZZ"), "share “JAZZ” already")


def test_an_ask_for_bonus_dice_rolls_the_attraction_dice_that_must_come_first():
    play = Play(permanent=2)(ACTIVE, m.Ask(Awards(bonus=2, rerolls=ALL)), 5, 1)
    assert (play.stage.attraction, play.stage.bonus) == ((Die(5), Die(1)), ())
    assert play.stage.request == Request(Awards(bonus=2, rerolls=ALL))


def test_an_ask_for_the_conflict_alone_leaves_the_attraction_dice_unrolled():
    assert Play()(ACTIVE, m.Ask(Awards(conflict=True))).stage.dice == ()
