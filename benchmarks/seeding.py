"""Games written straight into a database, so that a run need not first play each from its start."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random
from typing import Any

from sqlalchemy import text

from benchmarks.players import Adventure, Roller, Romance, Table
from benchmarks.stage import Stage
from bot.engine.dice import TrialDice
from bot.engine.engine import Engine
from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.breaking_the_ice.sheet import Character
from bot.games.breaking_the_ice.stages import Webs
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.two_dice import moves
from bot.games.two_dice.limits import MOST_CHARACTERS, NOTE_LIMIT
from bot.games.two_dice.rules import RULES as ADVENTURE
from bot.store.database import Database
from testkit.romance import game_at


@asynccontextmanager
async def engine_of(stage: Stage) -> AsyncIterator[Engine]:
    database = Database(stage.database_url)
    await database.open()
    try:
        yield Engine(database, [ROMANCE, ADVENTURE])
    finally:
        await database.close()


async def seat(stage: Stage, tables: Sequence[Table], *, turns_only: bool = False) -> None:
    """Games under way, whose players have all agreed to have their posts kept."""
    async with engine_of(stage) as engine:
        for table in tables:
            if isinstance(table, Romance):
                await _open(
                    engine, table, ROMANCE, [table.ada, table.ben], _romance(table.chance, turns_only)
                )
            elif isinstance(table, Adventure):
                await _open(engine, table, ADVENTURE, [table.narrator, *table.party], _adventure(table))


async def crowd(stage: Stage, tables: Sequence[Adventure], *, notes: int = 0) -> None:
    """Fills adventures that are already seated up to 200 characters, and gives them notes of full length."""
    async with engine_of(stage) as engine:
        for table in tables:
            place = table.channel.id
            actor = Actor(
                table.narrator.id, "Narrator", place, int(time.time()), guild_id=table.channel.guild.id
            )
            for name in ("Guard", "Sailor", "Pilgrim", "Miner", "Wolf"):
                change = await engine.play(
                    place, actor, moves.CreateNpcs(name, 8, 8, "Worn by the road.", 38)
                )
            assert len(change.table.state.characters) == MOST_CHARACTERS
            for _ in range(notes):
                change = await engine.play(
                    place, actor, moves.WriteNote("n" * NOTE_LIMIT, change.table.version + 1)
                )


async def show_panels(stage: Stage, tables: Sequence[Table]) -> None:
    onlookers = [stage.player("Eve", table.channel) for table in tables if not isinstance(table, Roller)]
    for start in range(0, len(onlookers), 10):
        await asyncio.gather(*(eve.slash("table show").answered() for eve in onlookers[start : start + 10]))
    await stage.settle()


async def club(stage: Stage, games: int) -> list[Table]:
    """A running bot with `games` live games, and a tenth as many people rolling free dice."""
    chance = Random(1)
    kinds = [Romance] * (games * 7 // 10) + [Adventure] * (games * 3 // 10) + [Roller] * (games // 10)
    chance.shuffle(kinds)
    tables: list[Table] = [kind(stage, chance) for kind in kinds]
    await seat(stage, tables)
    await stage.start()
    await show_panels(stage, tables)
    return tables


async def archive(stage: Stage, games: int) -> None:
    """Adds ended copies of a stored game, each with its seats and ten log entries."""
    copies = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {games})"
    versions = ", ".join(f"({version})" for version in range(10))
    statements = (
        """INSERT INTO tables SELECT i, game, guild_id, i, 'ended', 9, format, NULL, updated_at, body, state
           FROM n, (SELECT * FROM tables LIMIT 1)""",
        """INSERT INTO seats (table_id, seat, user_id) SELECT i, column1, 2 * i + column1
           FROM n, (VALUES (0), (1))""",
        f"""INSERT INTO log SELECT i, column1, 10 * i + column1, 2 * i, body
            FROM n, (VALUES {versions}), (SELECT body FROM log LIMIT 1)""",
    )
    async with engine_of(stage) as engine, engine.database.transaction() as connection:
        await connection.execute(text("BEGIN"))
        for statement in statements:
            await connection.execute(text(f"{copies} {statement}"))


def _romance(chance: Random, turns_only: bool) -> Any:
    # About one move in ten of a whole game grows the webs, the slowest picture to draw.
    if not turns_only and chance.random() < 0.1:
        return game_at(Webs(), characters=(Character("Mara", "sea green"), Character("Jon", "rust")))
    date = chance.randint(1, 3)
    shared = ("Both hate goodbyes", "Cold water")[: date - 1]
    turn = Turn(date, chance.randint(1, 5), 0)
    return game_at(turn, permanent=date, compatibilities=shared, doubts="Lisbon" * (date == 3))


def _adventure(table: Adventure) -> Any:
    made: list[tuple[int, Any]] = [(n, moves.Create(p.name, 10, 8)) for n, p in enumerate(table.party, 1)]
    made += [(0, moves.CreateNpcs("Goblin", 6, 8, count=6)), (0, moves.StartRounds(tuple(range(1, 11))))]
    state = ADVENTURE.start("The Salt Road")
    for seat_number, move in made:
        state = ADVENTURE.apply(state, seat_number, move, TrialDice()).state
    return state


async def _open(engine: Engine, table: Table, rules: Any, players: Sequence[Any], state: Any) -> None:
    now, channel = int(time.time()), table.channel
    actor = Actor(players[0].id, players[0].name, channel.id, now, guild_id=channel.guild.id)
    await engine.open(channel.id, rules, actor, [Sitter(p.id, p.name, now) for p in players], state)
    for player in players:
        await engine.archive.writers.answer(channel.id, player.id, keep=True)
