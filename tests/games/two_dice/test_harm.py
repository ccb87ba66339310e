import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, degree
from tests.support.adventure import Adventure

numbers = st.integers(1, 8)


@given(st.sets(numbers, max_size=7), st.sets(numbers, max_size=7), numbers, numbers)
def test_either_die_is_checked_against_both_tracks(wounds, stress, first, second):
    game = Adventure()
    game.mark(game.MIRA, *wounds)
    game.mark(game.MIRA, *stress, track=Track.STRESS)
    marks = game[game.MIRA].marks
    action = game.act(game.MIRA, first, second)
    expected = [(face, face in wounds & stress) for face in sorted({first, second} & (wounds | stress))]
    assert sorted((flare.number, flare.severe) for flare in action.complications) == expected
    assert action.degree == degree(ActionType.FORCE, first, second)
    assert game[game.MIRA].marks == marks


def test_a_pick_is_owed_before_the_next_roll(game):
    game.narrate(moves.Harm((game.MIRA,), Track.WOUND, "A spear"))
    with pytest.raises(Refusal, match="owes a Wound"):
        game.act(game.MIRA, 1, 1)
    game.play(1, moves.PickMark(game.MIRA, 1, 7))
    assert game.act(game.MIRA, 7, 1).complications[0].marks[0].cause == "A spear"


def test_a_random_pick_is_a_die_over_the_free_numbers(game):
    game.mark(game.MIRA, 1, 3)
    game.narrate(moves.Harm((game.MIRA,), Track.WOUND))
    assert game.narrate(moves.PickMark(game.MIRA, 3), 2)[0].mark.number == 4
    assert [sides for _, sides in game.dice.shown] == [6]


@pytest.mark.parametrize(
    ("number", "why"), [(1, "marked already"), (9, "off the track"), (0, "off the track")]
)
def test_only_an_unmarked_slot_can_be_marked(game, number, why):
    game.mark(game.MIRA, 1)
    with pytest.raises(Refusal, match=why):
        game.mark(game.MIRA, number)


def test_slots_that_no_die_shows_are_legal_unless_rollable_ones_come_first(game):
    game.mark(game.OSKAR, 12)
    game.narrate(moves.SetHouseRules(rollable_first=True))
    with pytest.raises(Refusal, match="rollable slots first"):
        game.mark(game.OSKAR, 11)
    game.mark(game.OSKAR, 1, 2, 3, 4, 5, 6, 11)
    assert game[game.OSKAR].room(Track.WOUND) == 4


def test_healing_clears_the_mark_that_the_narrator_names(game):
    game.mark(game.MIRA, 1, 2)
    game.mark(game.MIRA, 2, track=Track.STRESS)
    game.narrate(moves.Heal(game.MIRA, wounds=(2,)))
    assert [game[game.MIRA].marked(track) for track in Track] == [{1}, {2}]


@pytest.mark.parametrize("track", Track)
def test_a_full_track_is_confirmed_and_then_final(game, track):
    game.mark(game.MIRA, *range(1, 8), track=track)
    for sure in (False, True):
        game.narrate(moves.Harm((game.MIRA,), track))
        assert game.state.find(game.MIRA)
        game.narrate(moves.ConfirmHarm(sure))
    with pytest.raises(Refusal, match="no longer in play"):
        game.narrate(moves.Heal(game.MIRA, (1,), (1,)))


def test_owed_picks_count_towards_a_full_track(game):
    for _ in range(6):
        game.narrate(moves.Harm((game.OSKAR,), Track.STRESS))
    game.narrate(moves.ConfirmHarm(sure=True))
    assert not game.state.find(game.OSKAR)
