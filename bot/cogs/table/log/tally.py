"""Each player's dice against chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.engine.events import Entry, SeatTaken
from bot.engine.table import Table
from bot.engine.visibility import hand_rolled
from bot.games.protocol import Seat
from bot.language import tr, trc, trn
from bot.ui.message.screen import Card, Field
from bot.ui.message.text import plain
from bot.ui.panel.presenter import Presenter

_FACES_A_ROW = 6


@dataclass
class _SeatHolder:
    """One player's time in one seat. The log gives their id with their first move."""

    name: str
    user_id: int | None = None
    dice: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By sides and face."""


class Tally:
    """Takes the log in order. A die counts for whoever held its seat when it was rolled."""

    def __init__(self, presenter: Presenter, table: Table[Any]) -> None:
        self._presenter, self._table = presenter, table
        self._holders = dict[Seat, list[_SeatHolder]]()
        self._counted = set[int]()
        self._by_hand = set[str]()

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._note_holders(entry)
            self._by_hand |= hand_rolled(self._table.rules, entry)
            for roll in entry.rolls:
                # A die that is undone and rolled again is one die.
                die = hash((entry.seed_hash, roll.purpose, roll.sides))
                if die not in self._counted and self._presenter.is_tallied(roll.purpose):
                    self._counted.add(die)
                    self._holders_of(roll.seat)[-1].dice[roll.sides, roll.face] += 1

    def card(self) -> Card:
        fields = [
            Field(plain(player.name), _dice(player.dice))
            for _, holders in sorted(self._holders.items())
            for player in _by_player(holders)
            if player.dice
        ]
        text = "" if fields else tr("No die has been rolled yet.")
        if self._by_hand:
            text = trn(
                "{n:,} hand-rolled die is left out.",
                "{n:,} hand-rolled dice are left out.",
                len(self._by_hand),
            )
        footer = tr(
            "A few dozen dice stray far from the average. Rolls that are hidden from you are left out."
        )
        return Card("🎲 " + tr("Dice against chance"), text, fields, footer)

    def _note_holders(self, entry: Entry) -> None:
        if (author := entry.author) and author.seat is not None:
            holders = self._holders_of(author.seat)
            if holders[-1].user_id not in (None, author.user_id):
                holders.append(_SeatHolder(author.shown_name))
            holders[-1].name, holders[-1].user_id = author.shown_name, author.user_id
        for event in entry.events:
            if isinstance(event, SeatTaken):
                self._holders_of(event.seat).append(_SeatHolder(author.shown_name if author else event.name))

    def _holders_of(self, seat: Seat) -> list[_SeatHolder]:
        return self._holders.setdefault(seat, [_SeatHolder(self._table.name_at(seat))])


def _by_player(holders: Iterable[_SeatHolder]) -> Iterable[_SeatHolder]:
    """Someone who came back to a seat has one tally for it."""
    players = dict[int | str, _SeatHolder]()
    for holder in holders:
        player = players.setdefault(holder.user_id or holder.name, _SeatHolder(holder.name))
        player.name, player.dice = holder.name, player.dice + holder.dice
    return players.values()


def _dice(dice: Counter[tuple[int, int]]) -> str:
    by_sides = defaultdict[int, Counter[int]](Counter)
    for (sides, face), times in dice.items():
        by_sides[sides][face] = times
    return "\n".join(_die(*pair) for pair in sorted(by_sides.items()))


def _die(sides: int, faces: Counter[int]) -> str:
    rolled = faces.total()
    mean = sum(face * times for face, times in faces.items()) / rolled
    summary = trn(
        "**{die}**, {n:,} roll, average {mean:.1f} (chance: {expected:.1f})",
        "**{die}**, {n:,} rolls, average {mean:.1f} (chance: {expected:.1f})",
        rolled,
        die=f"d{sides}",
        mean=mean,
        expected=(sides + 1) / 2,
    )
    face_label, times_label = trc("dice tally", "face"), trc("dice tally", "times")
    margin = max(len(face_label), len(times_label))
    lines, width = [summary], max(4, len(str(max(faces.values()))) + 1)
    for first in range(1, sides + 1, _FACES_A_ROW):
        row = range(first, min(first + _FACES_A_ROW, sides + 1))
        lines.append(f"`{face_label:{margin}}{''.join(f'{face:{width}}' for face in row)}`")
        lines.append(f"`{times_label:{margin}}{''.join(f'{faces[face]:{width}}' for face in row)}`")
    return "\n".join([*lines, tr("Chance expects {times:.1f} of each.", times=rolled / sides)])
