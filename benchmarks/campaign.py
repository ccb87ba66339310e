"""A long adventure, played by the real rules and written straight into a database."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from benchmarks.stage import Stage
from bot.engine.change import settle
from bot.engine.dice import TableDice, keyed_face
from bot.engine.engine import Engine
from bot.engine.formats import log_row, seat_rows, table_row
from bot.engine.play.referee import Referee
from bot.engine.story.passage import Passage, id_at
from bot.engine.table import Actor, Sitter
from bot.games.two_dice import moves
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES
from bot.store.queries.tables import LogRow

CHARACTERS = 200

_GROUP = 5
_ROUNDS_A_SCENE = 10
_MOVES_A_WRITE = 500
_SYLLABLES = (
    "an",
    "ber",
    "ca",
    "do",
    "el",
    "fin",
    "ga",
    "hu",
    "is",
    "lo",
    "mer",
    "no",
    "or",
    "ra",
    "sti",
    "ul",
)


class Campaign:
    """Five players and five of the Narrator's NPCs act in each Round, and every line is narrated."""

    def __init__(self, stage: Stage, rounds: int) -> None:
        self.rounds, self.channel, self._chance = rounds, stage.guild().channel(), Random(1)
        self.narrator, *self.party = (
            stage.player(name, self.channel) for name in ("Narrator", "Ada", "Ben", "Cleo", "Dan", "Eve")
        )
        self._words = ["".join(self._chance.choices(_SYLLABLES, k=1 + n % 3)) for n in range(1500)]
        self._frequencies = [1 / rank for rank in range(1, len(self._words) + 1)]
        self._now = int(time.time()) - 20 * rounds - 1000

    async def write(self, engine: Engine) -> None:
        sitters, state = [Sitter(self.narrator.id, "Narrator")], RULES.start("The Salt Road")
        opening = await engine.open(self.channel.id, RULES, self._actor(self.narrator), sitters, state)
        table, rows, passages = opening.table, list[LogRow](), list[Passage]()
        for player, move in self._moves():
            actor, dice = self._actor(player), TableDice(keyed_face, table.body.seed)
            change = settle(table, Referee(table, dice).decide(actor, move, None), actor, dice.rolls)
            table = change.table
            rows.append(log_row(table, change.entry, actor.interaction_id))
            if player in self.party and isinstance(move, moves.Act):
                passages.append(self._passage(actor, table.seats_of(player.id)[0], table.version))
        for start in range(0, len(rows) - 1, _MOVES_A_WRITE):
            await engine.store.append(table.id, rows[:-1][start : start + _MOVES_A_WRITE])
        table = table.but(undo_points=())
        await engine.store.save(table_row(table), seat_rows(table), rows[-1], None)
        await engine.database.write(engine.archive.writes(table.id, passages))

    def _moves(self) -> Iterator[tuple[Any, Any]]:
        heroes = range(1, len(self.party) + 1)
        groups = [range(n, n + _GROUP) for n in range(len(heroes) + 1, CHARACTERS + 1, _GROUP)]
        for player in self.party:
            yield player, moves.Create(f"Sir {player.name}", 8, 10, self._text(30))
        for number in range(len(groups)):
            yield self.narrator, moves.CreateNpcs(f"Band {number} raider", 6, 8, self._text(30), _GROUP)
        for scene in range(self.rounds // _ROUNDS_A_SCENE):
            yield from self._scene(heroes, groups[scene % len(groups)])

    def _scene(self, heroes: Sequence[int], foes: Sequence[int]) -> Iterator[tuple[Any, Any]]:
        yield self.narrator, moves.OpenScene(self._text(3), self._text(40))
        yield self.narrator, moves.StartRounds((*heroes, *foes))
        for number in range(1, _ROUNDS_A_SCENE + 1):
            for hero, player in zip(heroes, self.party, strict=True):
                yield player, moves.Act((hero,), self._chance.choice(list(ActionType)), self._text(5))
            yield self.narrator, moves.Act(tuple(foes), ActionType.FORCE, self._text(5))
            yield self.narrator, moves.Narrate(tuple((who, self._text(15)) for who in (*heroes, *foes)))
            yield self.narrator, moves.PostRound(last=number == _ROUNDS_A_SCENE)

    def _actor(self, player: Any) -> Actor:
        self._now += 1
        unique = id_at(self._now) + self.rounds
        return Actor(player.id, player.name, self.channel.id, self._now, unique, self.channel.guild.id)

    def _passage(self, actor: Actor, seat: int, after: int) -> Passage:
        return Passage(
            id_at(actor.at) + 2**21, None, actor.user_id, actor.name, seat, after, self._text(60), "said"
        )

    def _text(self, words: int) -> str:
        return " ".join(self._chance.choices(self._words, self._frequencies, k=words)).capitalize() + "."
