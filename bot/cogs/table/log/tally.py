"""Each player's dice against chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.engine.events import Entry, SeatTaken
from bot.engine.table import Table
from bot.games.protocol import Seat
from bot.ui.message.screen import Card, Field
from bot.ui.message.text import count, plain
from bot.ui.panel.presenter import Presenter

_FACES_A_ROW = 6
_FOOTER = "A few dozen dice stray far from the average. Rolls that are hidden from you are left out."


@dataclass
class _Stay:
    """One player's time in one seat. The log gives their id with their first move."""

    name: str
    user_id: int | None = None
    dice: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By sides and face."""


class Tally:
    """Is shown the log in order. A die counts for whoever held its seat when it was rolled."""

    def __init__(self, presenter: Presenter, table: Table[Any]) -> None:
        self._presenter, self._table = presenter, table
        self._stays = dict[Seat, list[_Stay]]()
        self._counted = set[int]()

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._note_holders(entry)
            for roll in entry.rolls:
                # A die that is undone and rolled again is one die.
                die = hash((entry.seed_hash, roll.purpose, roll.sides))
                if die not in self._counted and self._presenter.is_tallied(roll.purpose):
                    self._counted.add(die)
                    self._stays_at(roll.seat)[-1].dice[roll.sides, roll.face] += 1

    def card(self) -> Card:
        fields = [
            Field(plain(player.name), _dice(player.dice))
            for _, stays in sorted(self._stays.items())
            for player in _by_player(stays)
            if player.dice
        ]
        return Card(
            "🎲 Dice against chance", "" if fields else "No die has been rolled yet.", fields, _FOOTER
        )

    def _note_holders(self, entry: Entry) -> None:
        if (author := entry.author) and author.seat is not None:
            stays = self._stays_at(author.seat)
            if stays[-1].user_id not in (None, author.user_id):
                stays.append(_Stay(author.name))
            stays[-1].name, stays[-1].user_id = author.name, author.user_id
        for event in entry.events:
            if isinstance(event, SeatTaken):
                self._stays_at(event.seat).append(_Stay(event.name))

    def _stays_at(self, seat: Seat) -> list[_Stay]:
        return self._stays.setdefault(seat, [_Stay(self._table.name_at(seat))])


def _by_player(stays: Iterable[_Stay]) -> Iterable[_Stay]:
    """Someone who came back to a seat has one tally for it."""
    players = dict[int | str, _Stay]()
    for stay in stays:
        player = players.setdefault(stay.user_id or stay.name, _Stay(stay.name))
        player.name, player.dice = stay.name, player.dice + stay.dice
    return players.values()


def _dice(dice: Counter[tuple[int, int]]) -> str:
    by_sides = defaultdict[int, Counter[int]](Counter)
    for (sides, face), times in dice.items():
        by_sides[sides][face] = times
    return "\n".join(_die(*pair) for pair in sorted(by_sides.items()))


def _die(sides: int, faces: Counter[int]) -> str:
    rolled = faces.total()
    mean = sum(face * times for face, times in faces.items()) / rolled
    lines = [f"**d{sides}**, {count(rolled, 'roll')}, average {mean:.1f} (chance: {(sides + 1) / 2:.1f})"]
    width = max(4, len(str(max(faces.values()))) + 1)
    for first in range(1, sides + 1, _FACES_A_ROW):
        row = range(first, min(first + _FACES_A_ROW, sides + 1))
        lines.append(f"`face {''.join(f'{face:{width}}' for face in row)}`")
        lines.append(f"`times{''.join(f'{faces[face]:{width}}' for face in row)}`")
    return "\n".join([*lines, f"Chance expects {rolled / sides:.1f} of each."])
