"""Dice whose faces follow from a table's secret seed, so that undo cannot change them."""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Callable

from bot.games.protocol import Seat, record

Faces = Callable[[str, int, str], int]
"""(seed, sides, purpose) -> face. `keyed_face`, unless a test scripts the dice."""

_NUMBERS = 2**32


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def keyed_face(seed: str, sides: int, purpose: str) -> int:
    # The top few numbers would favour the low faces, so they are thrown away.
    fair = _NUMBERS - _NUMBERS % sides
    digests = (
        hmac.digest(seed.encode(), f"{purpose}|d{sides}|{attempt}".encode(), "sha256")
        for attempt in itertools.count()
    )
    numbers = (int.from_bytes(digest[:4]) for digest in digests)
    return next(number for number in numbers if number < fair) % sides + 1


@record
class Roll:
    purpose: str
    sides: int
    face: int
    seat: Seat


class TableDice:
    """The dice for one move, which remember what they rolled."""

    def __init__(self, faces: Faces, seed: str) -> None:
        self._faces = faces
        self._seed = seed
        self.rolls: list[Roll] = []

    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        face = self._faces(self._seed, sides, purpose)
        self.rolls.append(Roll(purpose, sides, face, seat))
        return face


class TrialDice:
    """For asking the rules whether a move is allowed, without looking at its dice."""

    def roll(self, sides: int, purpose: str, seat: Seat) -> int:
        return 1
