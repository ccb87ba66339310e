"""The `tableside` command."""

import asyncio

import click


@click.group()
def main() -> None:
    """A Discord bot for Breaking the Ice and Two Dice."""


@main.command()
def demo() -> None:
    """Open the practice table: the real bot, in a browser page, with no Discord."""
    from bot.cli.demo import serve

    asyncio.run(serve())
