import csv
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
from hypothesis import given
from hypothesis import strategies as st

from bot.games.two_dice import odds
from bot.games.two_dice.character import Character, Mark, Track, Who, slots
from bot.games.two_dice.dice import SIDES, ActionType, degree

RANGES = {"force": (4, 6), "consort": (5, 8), "finesse": (6, 10), "engage": (7, 12)}
EVERY_CASE = list(product(SIDES, SIDES, ActionType))
CASES = Path(__file__).parents[2] / "cases/two-dice-odds.csv"


def hits(action_die, approach_die, action_type):
    low, high = RANGES[action_type]
    first, second = (
        icepool.d(sides).map(lambda face: int(low <= face <= high)) for sides in (action_die, approach_die)
    )
    return first + second


def test_every_face_pair_of_every_character_is_judged_die_by_die():
    for action_die, approach_die, action_type in EVERY_CASE:
        low, high = RANGES[action_type]
        for faces in product(range(1, action_die + 1), range(1, approach_die + 1)):
            assert degree(action_type, *faces) == sum(low <= face <= high for face in faces)


def test_icepool_agrees_on_every_action():
    for case in EVERY_CASE:
        assert list(odds.of_action(*case)) == [hits(*case).probability(count) for count in range(3)]


def test_icepool_agrees_on_every_contest():
    dice = {case: hits(*case) for case in EVERY_CASE if case[0] <= case[1]}
    for mine, theirs in product(dice, dice):
        lead = (dice[mine] - dice[theirs]).sign()
        expected = tuple(lead.probability(sign) for sign in (1, 0, -1))
        assert odds.of_contest(odds.of_action(*mine), odds.of_action(*theirs)) == expected


@given(st.sampled_from(SIDES), st.sampled_from(SIDES), st.data())
def test_icepool_agrees_on_complications(action_die, approach_die, data):
    wounds, stress = (
        data.draw(st.sets(st.integers(1, size), max_size=size - 1))
        for size in (18 - action_die, approach_die)
    )
    marks = (*(Mark(Track.WOUND, n) for n in wounds), *(Mark(Track.STRESS, n) for n in stress))
    worst = icepool.map(
        lambda *faces: max((face in wounds) + (face in stress) for face in faces),
        icepool.d(action_die),
        icepool.d(approach_die),
    )
    character = Character(Who(1, 1, "Mira"), action_die, approach_die, marks=marks)
    assert odds.of_complication(character) == (1 - worst.probability(0), worst.probability(2))


def test_tracks_follow_from_the_dice():
    assert [slots(Track.WOUND, sides, 6) for sides in SIDES] == [12, 10, 8, 6]
    assert [slots(Track.STRESS, 6, sides) for sides in SIDES] == [6, 8, 10, 12]


def test_all_the_reference_cases_agree():
    rows = list(csv.DictReader(CASES.read_text().splitlines()))
    assert len(rows) == 64
    for row in rows:
        dice = int(row["action_die"]), int(row["approach_die"])
        chances = odds.of_action(*dice, ActionType(row["type"]))
        assert chances._asdict() == {name: Fraction(row[name]) for name in chances._fields}
        assert [slots(track, *dice) for track in Track] == [int(row["wound_slots"]), int(row["stress_slots"])]
