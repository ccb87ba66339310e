"""`kill -9` at random moments of play. SOAK_KILLS says how many times."""

import asyncio
import os
from dataclasses import replace
from random import Random

from bot.engine.formats import formats
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act
from bot.ui.message.address import Address
from testkit.databases import execute
from testkit.standin.exchange import DEFERRED_UPDATE, UPDATE
from tests.faults.room import ROMANCE, Room, actor_of, engine_on

KILLS = int(os.environ.get("SOAK_KILLS", "3"))


class Players:
    """Play by what is on screen, and remember what they asked for and what they were told was done."""

    def __init__(self, chance):
        self.chance, self.asked = chance, {}

    def confirmed(self):
        return {id_ for id_, (exchange, _) in self.asked.items() if is_confirmed(exchange)}

    async def act(self, room):
        exchange = room.ben.slash("act", type="force")
        return await self._note(exchange, Act((1,), ActionType.FORCE))

    async def press(self, rooms):
        """Any move's button on the last panel, as either player. A finished game gives way to the next."""
        room = rooms[0]
        if not (open_now := move_buttons(room.panels[-1:])):
            shown = room.cleo.slash("table show")
            assert await shown.answered()
            if not move_buttons(shown.messages):
                del rooms[0]
            return False
        message, custom_id = self.chance.choice(open_now)
        if self.chance.random() < 0.4:
            room.ada.say("She laughs.")
        exchange = self.chance.choice((room.ada, room.ben)).press_id(custom_id, message)
        return await self._note(exchange, formats(ROMANCE).move_from(*Address.parse(custom_id).args))

    async def _note(self, exchange, move):
        self.asked[exchange.id] = exchange, move
        await exchange.answered()
        return is_confirmed(exchange)


def is_confirmed(exchange):
    first = exchange.original
    if exchange.response_type == DEFERRED_UPDATE:  # Until half a second is up, only a saved move defers.
        return exchange.latency < 0.5
    return exchange.response_type == UPDATE or bool(first and not first.only_for)


def move_buttons(messages):
    """End the Turn may ask first, so it counts as the move that it leads to."""
    ids = [(m, value or id_) for m in messages for _, id_, value in m.controls()]
    stops = [(m, id_.replace("date.stop", "do") + '"stop"') for m, id_ in ids if "|date.stop|" in id_]
    return stops + [(m, id_) for m in messages for _, id_, _ in m.controls() if id_.startswith("1|do|")]


async def one_move(attempt):
    for _ in range(100):
        if await attempt():
            return
    raise AssertionError("a game cannot go on")


async def keep_playing(attempt):
    while True:
        await attempt()


async def replayed(stored, fresh, room, start, asked):
    """Makes the logged moves again from `start`, and holds the stored state and log to the result."""
    table, rows = await stored.load(start.id), await stored.store.entries(start.id, start.version + 1)
    assert [row.version for row in rows] == list(range(start.version + 1, table.version + 1))
    again = (await fresh.create(replace(start, version=start.version - 1), actor_of(room.ada))).table
    for row, entry in zip(rows, await stored.log(table, start.version + 1), strict=True):
        exchange, move = asked[row.interaction_id]
        change = await fresh.play(start.id, actor_of(exchange.player), move)
        assert change.entry.rolls == entry.rolls
        again = change.table
    assert again.state == table.state
    return {row.interaction_id for row in rows}


async def test_every_confirmed_move_outlives_a_kill_and_every_game_plays_on(standin, database_url, tmp_path):
    chance, guild = Random(7), standin.guild()
    async with engine_on(database_url) as engine:
        party, *couples = rooms = [Room(standin, engine, guild.channel()) for _ in range(KILLS + 7)]
        await party.seat_party([party.ben])
        for room in couples:
            await room.seat_couple()
        starts = [await room.table() for room in rooms]

    players, queues = Players(chance), (couples[::2], couples[1::2])
    attempts = [lambda: players.act(party), *(lambda q=queue: players.press(q) for queue in queues)]
    process = await standin.run_bot(database_url)
    for _ in range(KILLS):
        await asyncio.gather(*map(one_move, attempts))
        playing = [asyncio.create_task(keep_playing(attempt)) for attempt in attempts]
        await asyncio.sleep(chance.uniform(0, 0.2))
        await process.kill()
        for task in playing:
            assert task.cancel(), task.exception()
        await process.start()
    await asyncio.gather(*map(one_move, attempts))
    assert await process.stop() == 0
    assert "ERROR" not in process.output

    assert await execute(database_url, "PRAGMA integrity_check") == [("ok",)]
    logged = set()
    async with engine_on(database_url) as stored, engine_on(f"{database_url}.replay") as fresh:
        for room, start in zip(rooms, starts, strict=True):
            logged |= await replayed(stored, fresh, room, start, players.asked)
            if room is not party and not any(room in queue for queue in queues):
                assert (await stored.load(start.id)).state.stage.kind in ("doubts", "ending")
    assert players.confirmed() <= logged
    print(f"{KILLS} kills: {len(logged)} moves logged, {len(players.confirmed())} confirmed.")  # noqa: T201
