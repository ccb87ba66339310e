"""`tableside backup` and `tableside restore`."""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import click
from sqlalchemy import make_url

from bot.settings import Settings
from bot.store import backup
from bot.store.codec import Codec
from bot.store.url import shown


def _bar(label: str) -> backup.Progress:
    return lambda rows: click.progressbar(length=rows, label=label, file=sys.stderr)


def _games(number: int) -> str:
    return "1 game" if number == 1 else f"{number:,} games"


def destination(typed: str) -> Path:
    path = Path(typed)
    is_folder = path.is_dir() or typed.endswith(("/", os.sep))
    return path / f"tableside-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if is_folder else path


async def back_up(settings: Settings, file: Path) -> None:
    url, codec = make_url(settings.database_url), Codec(settings.keys)
    games = await backup.back_up(url, codec, file, _bar("Backing up"))
    click.echo(f"Backed up {_games(games)} to {file}.")


async def restore(settings: Settings, file: Path, *, replace: bool) -> None:
    url, codec = make_url(settings.database_url), Codec(settings.keys)
    games = await backup.restore(file, url, codec, _bar("Restoring"), replace=replace)
    click.echo(f"Restored {_games(games)} to {shown(url)}.")
