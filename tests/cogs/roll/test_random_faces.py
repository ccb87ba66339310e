from collections import Counter

from bot.cogs.roll import random_faces


def test_every_outcome_has_one_of_the_random_numbers(monkeypatch):
    values = iter(range(36))
    monkeypatch.setattr(
        random_faces.secrets, "randbelow", lambda bound: next(values) if bound == 36 else None
    )
    tally = Counter(random_faces.throw(2, 6) for _ in range(36))
    assert tally == {(a, b): 1 for a in range(1, 7) for b in range(1, 7)}


def test_the_last_of_many_dice_is_as_free_as_the_first():
    throws = [random_faces.throw(1000, 2) for _ in range(64)]
    assert {faces[0] for faces in throws} == {faces[-1] for faces in throws} == {1, 2}
