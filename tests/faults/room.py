"""A channel on the stand-in with three people in it, and the real games at handy positions."""

import time
from contextlib import asynccontextmanager

from bot.engine.engine import Engine
from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.two_dice import moves
from bot.games.two_dice.rules import RULES as ADVENTURE
from bot.store.database import Database
from testkit.romance import ACTIVE, game_at


def actor_of(player):
    channel = player.channel
    return Actor(player.id, player.name, channel.id, int(time.time()), guild_id=channel.guild.id)


@asynccontextmanager
async def engine_on(url):
    database = Database(url)
    await database.open()
    try:
        yield Engine(database, [ROMANCE, ADVENTURE])
    finally:
        await database.close()


class Room:
    def __init__(self, standin, engine, channel=None):
        self.standin, self.engine = standin, engine
        self.channel = channel or standin.guild().channel()
        self.ada, self.ben, self.cleo = (self.player(name) for name in ("Ada", "Ben", "Cleo"))

    def player(self, name):
        return self.standin.player(name, self.channel)

    async def seat_couple(self, stage=None):
        """Ada is the Active Player and Ben the Guide."""
        sitters = [Sitter(player.id, player.name, int(time.time())) for player in (self.ada, self.ben)]
        game = game_at(stage or Turn(1, 1, ACTIVE))
        await self.engine.open(self.channel.id, ROMANCE, actor_of(self.ada), sitters, game)

    async def seat_party(self, players):
        """Ada narrates, and each of `players` has a character."""
        narrator = [Sitter(self.ada.id, "Ada", int(time.time()))]
        await self.engine.open(self.channel.id, ADVENTURE, actor_of(self.ada), narrator, ADVENTURE.start(""))
        for player in players:
            await self.engine.play(
                self.channel.id, actor_of(player), moves.Create(f"Sir {player.name}", 8, 8)
            )

    async def romance(self, stage=None):
        await self.seat_couple(stage)
        await self.cleo.slash("table show")
        return self

    async def mid_turn(self):
        await self.romance()
        await self.ada.press("Roll Attraction")
        return self

    async def in_round(self, players):
        await self.seat_party(players)
        await self.ada.slash("round start")
        return self

    async def table(self):
        return await self.engine.load(self.channel.id)

    async def made(self, *exchanges):
        """How many of these interactions the log holds."""
        logged = [row.interaction_id for row in await self.engine.store.entries(self.channel.id)]
        return sum(logged.count(exchange.id) for exchange in exchanges)

    @property
    def panels(self):
        return [m for m in self.channel.history() if "[Lines and Veils]" in m.text]

    @property
    def panel(self):
        (only,) = self.panels
        return only

    def saying(self, words):
        return [message for message in self.channel.history() if words in message.content]

    async def assert_newest_is_shown(self):
        """The last panel is the one on record, and reads as a fresh one does."""
        panel = self.panels[-1]
        assert (await self.table()).panel_id == panel.id
        shown = panel.embeds, panel.components
        fresh = (await self.cleo.slash("table show")).messages[-1]
        assert shown == (fresh.embeds, fresh.components)
