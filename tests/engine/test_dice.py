import hmac
from collections import Counter

import pytest

from bot.engine.dice import keyed_face, seed_hash

SEED = "0123456789abcdef" * 4

# What chi-square exceeds one time in a thousand, with one degree of freedom fewer than the sides.
CRITICAL = {6: 20.52, 8: 24.32, 10: 27.88, 12: 31.26}


@pytest.mark.parametrize("sides", CRITICAL)
def test_faces_pass_a_chi_square_test(sides):
    each = 2000
    faces = Counter(keyed_face(SEED, sides, f"die {number}") for number in range(each * sides))
    assert sorted(faces) == list(range(1, sides + 1))
    assert sum((times - each) ** 2 / each for times in faces.values()) < CRITICAL[sides]


def test_a_number_that_would_favour_low_faces_is_thrown_away(monkeypatch):
    numbers = iter([2**32 - 4, 2**32 - 5])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(numbers).to_bytes(4) + bytes(28))
    assert keyed_face(SEED, 6, "any") == 6


def test_the_published_formula_never_changes():
    """These were worked out with openssl, as docs/dice.md shows."""
    assert seed_hash(SEED) == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert [keyed_face(SEED, sides, "example") for sides in (6, 8, 10, 12)] == [3, 4, 6, 11]
