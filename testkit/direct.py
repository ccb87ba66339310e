"""Playing straight on the engine, with no Discord."""

import itertools
from contextlib import asynccontextmanager

from bot.engine import moves
from bot.engine.engine import Engine
from bot.engine.table import Actor, Sitter
from bot.store.database import Database

ADA, BEN, CLEO, DAN = 811111111111111111, 822222222222222222, 833333333333333333, 844444444444444444
NAMES = {ADA: "Ada", BEN: "Ben", CLEO: "Cleo", DAN: "Dan"}

_ids = itertools.count(1000)


@asynccontextmanager
async def running(database_url, *games):
    engine = Engine(Database(database_url), games)
    await engine.database.open()
    try:
        yield engine
    finally:
        await engine.database.close()


class Game:
    """One table, in a channel of its own. `now` is its clock, and `new_id` numbers its interactions."""

    def __init__(self, engine, table_id=None, *, names=NAMES, guild_id=7, now=1_800_000_000, new_id=None):
        self.engine, self.id, self.now = engine, table_id or next(_ids), now
        self.new_id = new_id or _ids.__next__
        self.names, self.guild_id, self.channel_id = names, guild_id, self.id

    @classmethod
    async def start(cls, engine, rules, *users, title="", state=None, **place):
        game = cls(engine, **place)
        sitters = [Sitter(user, game.names[user]) for user in users]
        await engine.open(game.id, rules, game.actor(users[0]), sitters, state or rules.start(title))
        return game

    def actor(self, user, **facts):
        return Actor(
            user,
            self.names[user],
            self.channel_id,
            self.now,
            **{"interaction_id": self.new_id(), "guild_id": self.guild_id} | facts,
        )

    async def play(self, user, move, seat=None, **facts):
        return await self.engine.play(self.id, self.actor(user, **facts), move, seat)

    async def agree(self, user, **facts):
        return await self.play(user, lambda table: moves.Agree(table.body.proposal.number), **facts)

    async def agreed(self, user, move, seat=None):
        """Makes a move, with the agreement of whoever is asked."""
        change = await self.play(user, move, seat)
        while change.table.body.proposal:
            change = await self.agree(change.table.body.proposal.waiting[0])
        return change

    async def table(self):
        return await self.engine.load(self.id)

    async def log(self):
        return await self.engine.log(await self.table())
