from collections import Counter

from bot.cogs.roll import chance


def test_every_outcome_has_an_equal_share_of_the_random_bytes(monkeypatch):
    values = iter(range(2**16 - 1, -1, -1))
    monkeypatch.setattr(chance.secrets, "token_bytes", lambda size: next(values).to_bytes(size))
    share = 2**16 // 36
    tally = Counter(chance.throw(2, 6) for _ in range(share * 36))
    assert tally == {(a, b): share for a in range(1, 7) for b in range(1, 7)}
    assert next(values, None) is None


def test_the_last_of_many_dice_is_as_free_as_the_first():
    throws = [chance.throw(1000, 2) for _ in range(64)]
    assert {faces[0] for faces in throws} == {faces[-1] for faces in throws} == {1, 2}
