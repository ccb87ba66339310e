import pytest

from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, DateLevels, Trait
from bot.games.breaking_the_ice.turn_state import Die, Turn
from testkit.romance import Play

SETBACK = Trait(Category.WORK, "Lost her job")


def after_turn(played, date=1, **sheet):
    return Play(at.BetweenTurns(date, played, next_active=1, gained=True), **sheet)


def test_attraction_starts_at_one_permanent_level():
    sheet = RULES.start("").sheet
    assert (sheet.permanent, sheet.temporary) == (1, 0)


@pytest.mark.parametrize(
    ("move", "faces", "first"),
    [(m.OpenDate(0), [], 0), (m.OpenDate(1), [], 1), (m.OpenDate(), [1], 0), (m.OpenDate(), [2], 1)],
)
def test_the_players_or_a_coin_choose_who_opens(move, faces, first):
    assert Play(at.Opening())(0, move, *faces).stage == Turn(1, 1, first)


def test_the_players_alternate_and_the_new_active_player_is_called():
    play = after_turn(1)(0, m.NextTurn())
    assert (play.stage, play.outcome.summons, play.awaited) == (Turn(1, 2, 1), True, {1})
    assert play.outcome.events == [events.TurnBegan(1, 2, 1)]


@pytest.mark.parametrize(("played", "both"), [(1, True), (3, True), (4, False), (7, False)])
def test_ending_a_date_takes_both_before_turn_four(played, both):
    assert after_turn(played).needs_both(m.EndDate()) is both


def test_a_date_has_at_most_twenty_turns():
    assert after_turn(19)(0, m.NextTurn()).stage.number == 20
    after_turn(20).refuses(0, m.NextTurn(), "at most 20")


def test_each_five_or_six_makes_a_temporary_level_permanent():
    play = after_turn(4, temporary=3)(0, m.EndDate())(1, m.RollLevels(), 5, 4, 6)
    assert (play.sheet.permanent, play.sheet.temporary, play.stage.tries_left) == (3, 1, 1)


def test_alternation_carries_on_into_the_next_date():
    play = after_turn(5, temporary=1)(0, m.EndDate())(0, m.RollLevels(), 6)
    assert (play.stage, play.sheet.arc) == (Turn(2, 1, 1), (DateLevels(2, 2),))
    assert [event.kind for event in play.outcome.events] == ["levels_rolled", "levels_settled", "turn_began"]


def test_a_setback_buys_one_try_and_stays_whatever_the_die_shows():
    play = after_turn(4, temporary=2)(0, m.EndDate())(0, m.RollLevels(), 1, 2).refuses(
        0, m.SaveLevel(), "blank"
    )
    play(0, m.SaveLevel(1, SETBACK), 3)
    assert (play.sheet.characters[1].traits[-1], play.stage.dice) == (SETBACK, (Die(3, was=1), Die(2)))
    play(1, m.SaveLevel(0, SETBACK), 5)
    assert play.outcome.events[0] == events.SaveTried(0, SETBACK, 2, 5)
    assert (play.sheet.permanent, play.sheet.temporary, play.sheet.arc) == (2, 0, (DateLevels(3, 2),))


def test_levels_that_are_not_saved_fade():
    play = after_turn(4, date=2, temporary=2)(0, m.EndDate())(0, m.RollLevels(), 1, 6)(0, m.LetFade())
    assert (play.sheet.attraction, play.stage) == (2, at.Doubts(next_active=1))
    assert play.outcome.events == [events.LevelsSettled(2, DateLevels(3, 2), (Die(1), Die(6)))]


@pytest.mark.parametrize(("date", "then"), [(1, Turn(2, 1, 1)), (2, at.Doubts(1)), (3, at.Ending())])
def test_with_no_temporary_level_there_is_nothing_to_roll_for(date, then):
    play = after_turn(4, date, compatibilities=("Jazz",))(0, m.EndDate())
    assert play.stage == then
    assert play.outcome.events[:2] == [
        events.DateEnded(date, 4),
        events.LevelsSettled(date, DateLevels(1, 1), ()),
    ]


def test_the_doubts_are_named_before_date_three():
    after_turn(4, date=2).refuses(0, m.Retell(doubts="Early"), "before Date 3")
    play = (
        Play(at.Doubts(1))
        .refuses(0, m.BeginLastDate(), "unresolved")
        .refuses(0, m.Retell(doubts=""), "blank")
    )
    play(0, m.Retell(doubts="Lisbon"))(1, m.BeginLastDate())
    assert (play.stage, play.sheet.doubts) == (Turn(3, 1, 1), "Lisbon")


@pytest.mark.parametrize(
    ("faces", "kept"), [((1, 2, 3, 4, 1), 2), ((1, 1, 1, 1, 5), 3), ((5, 5, 6, 6, 6), 4)]
)
def test_final_levels_roll_all_attraction_and_compatibilities_with_no_saves(faces, kept):
    play = after_turn(4, date=3, permanent=2, temporary=2, compatibilities=("Jazz",))(0, m.EndDate())
    play.refuses(0, m.RollLevels(), "rolling Final Levels")(0, m.RollFinalLevels(), *faces)
    assert (play.stage, play.sheet.attraction, play.sheet.arc[-1]) == (at.Ending(), kept, DateLevels(4, kept))


def test_the_players_answer_freely_and_close_the_story_together():
    play = Play(at.Ending())(0, m.Answer("No", "Never"))
    assert not play.stage.answered
    play.refuses(0, m.Answer("No"), "Nothing was different")(
        1, m.Answer(will_last="Not at all", flash_forward="Rain")
    )
    assert [each.text for each in play.stage.joint] == ["No", "Never", "Not at all", "Rain"]
    assert play.stage.answered
    assert play.needs_both(m.Close())
    assert play(0, m.Close()).outcome.ends
    Play().refuses(0, m.Close(), "at the ending")


@pytest.mark.parametrize(
    ("date", "faces", "roll"),
    [(1, (5, 2), m.RollLevels()), (2, (5, 6), m.RollLevels()), (3, (1, 5, 2), m.RollFinalLevels())],
)
def test_ending_a_date_with_its_roll_is_the_same_as_the_two_moves_apart(date, faces, roll):
    together = after_turn(4, date, temporary=2)(0, m.EndDate(roll=True), *faces)
    apart = after_turn(4, date, temporary=2)(0, m.EndDate())(0, roll, *faces)
    assert together.outcome.state == apart.outcome.state
    assert together.outcome.events == [events.DateEnded(date, 4), *apart.outcome.events]
