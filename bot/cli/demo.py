"""The practice table: the real bot in simcord's browser page."""

import tempfile
from pathlib import Path

import click
import simcord

from bot.app import create_bot
from bot.settings import Settings

PLAYERS = ("Ada", "Ben", "Cleo")


async def serve() -> None:
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite+aiosqlite:///{Path(folder) / 'practice.db'}"
        bot = create_bot(Settings(database_url=url, user_rate_limit=0))
        try:
            async with simcord.run(bot) as env:
                guild = env.create_guild("Practice")
                channel = guild.create_text_channel("practice-table")
                players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                async with env.preview(channel, viewers=players, layout="channel") as preview:
                    click.echo(f"The practice table is at {preview.url}")
                    await preview.wait_closed()
        finally:
            await bot.services.engine.database.close()
