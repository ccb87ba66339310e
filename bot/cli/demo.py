"""Opens the practice table."""

import os
import signal
import sys
import webbrowser

import click

from bot.practice.guild import open_guild
from bot.practice.server import keep_time, serving


async def serve() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that this too deletes the games.
    async with open_guild() as guild, serving(guild) as url:
        click.echo(f"The practice table is at {url}")
        click.echo("Only this machine can reach it, and its games are not kept. Ctrl+C closes it.")
        if sys.stdout.isatty() and _has_desktop():
            webbrowser.open(url)
        await keep_time(guild)
    raise click.ClickException("The bot has stopped, so the practice table has closed.")


def _has_desktop() -> bool:
    """Without one, a text browser might take over the terminal."""
    return sys.platform in ("win32", "darwin") or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))
