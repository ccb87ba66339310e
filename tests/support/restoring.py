"""Gives running games new seeds as a restore does, without stopping the engine."""

from bot.engine.reseeding import Reseeding
from bot.store.maintenance.restoring import reseed_running_games


async def reseed(game):
    engine = game.engine
    async with engine.database.transaction() as connection:
        await reseed_running_games(connection, engine.database.codec, Reseeding(engine.games, game.now))
    engine.forget_cached(game.id)
