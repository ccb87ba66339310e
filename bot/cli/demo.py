"""The practice table: the real bot in simcord's browser page."""

import sys
import tempfile
import time
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import simcord
from simcord.preview import Preview

from bot.app import Tableside, create_bot
from bot.settings import Settings
from bot.store.url import sqlite_url

PLAYERS = ("Ada", "Ben", "Cleo")

WELCOME = (
    "Welcome to the practice table! You play Ada, Ben and Cleo: switch with the viewer menu.\n"
    "- `/date start` with Ben as partner begins **Breaking the Ice**, a romance for two.\n"
    "- `/adventure start` begins **Two Dice**, with you as the Narrator.\n"
    "- `/roll` just rolls dice, and `/help` lists the rest."
)


async def serve() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Constructed bare, so that none of the host's own settings reaches it.
        url = str(sqlite_url(Path(folder) / "practice.db"))
        bot = create_bot(Settings.model_construct(database_url=url, user_rate_limit=0))
        try:
            async with _simulation(bot) as env:
                guild = env.create_guild("Practice")
                channel = guild.create_text_channel("practice-table")
                players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                await bot.get_partial_messageable(channel.id).send(WELCOME)
                async with env.preview(channel, viewers=players, layout="channel") as preview:
                    _keep_time(env, preview)
                    _show(preview.url)
                    await preview.wait_closed()
        finally:
            await bot.services.engine.database.close()


def _simulation(bot: Tableside) -> simcord.run:
    """simcord has no options for today's date or the bot's name. Its version is pinned."""
    simulation = simcord.run(bot, settle_timeout=30)
    backend = simulation._env.backend
    backend.clock._epoch = datetime.now(UTC)
    backend.bot_user.name = "Tableside"
    return simulation


def _show(url: str) -> None:
    click.echo(f"The practice table is at {url}")
    click.echo("Only this machine can reach it, and its games are not kept. Ctrl+C closes it.")
    if sys.stdout.isatty() and sys.platform in ("win32", "darwin"):  # Elsewhere it may open a text browser.
        webbrowser.open(url)


def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """simcord's clock stands still, and it does one thing at a time: a ticker would collide with presses.

    So the clock catches up just before each of the player's actions.
    """
    act, last = preview._action, time.monotonic()

    async def act_on_time(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        nonlocal last
        now = time.monotonic()
        with suppress(simcord.SetupError):  # Another page's action is running; the next one catches up.
            await env.advance_time(now - last)
            last = now
        return await act(context_id, body)

    preview._action = act_on_time  # type: ignore[method-assign]
