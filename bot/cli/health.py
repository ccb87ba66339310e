"""What `doctor` and `backup` look for inside a database: damaged games, and a full disk."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import URL, func, make_url, select

from bot.app import FEATURES
from bot.cli.progress import progress_bar
from bot.engine.damage import UNREADABLE
from bot.engine.formats import FORMAT, AnyRules, formats, read_table
from bot.engine.story.passage import PASSAGE
from bot.settings import Settings
from bot.store.codec import Codec
from bot.store.connect import atomic, maintenance
from bot.store.maintenance.rows import batches, sealed_columns, stored_tables
from bot.store.queries.tables import IN_USE, TableRow
from bot.store.url import file_of
from bot.ui.feature import presenters_of

MIN_FREE_BYTES = 16 * 2**20
"""Bytes. SQLite's `-wal` file alone grows to about four MiB."""

_PARTS = {
    "tables": "its state",
    "log": "its log",
    "undo_states": "its undo history",
    "passages": "its story",
    "portraits": "its portraits",
    "pictures": "its book's pictures",
    "book_details": "its book's title and names",
    "writers": "its players' answers about the story",
}
_DAMAGED = (
    "Game {id} ({game}, in channel {channel_id}) is damaged: {parts} cannot be read. Other games are not "
    "affected. Take it from an earlier backup (see docs/backups.md), or let its players end it."
)

GAMES: Mapping[str, AnyRules] = {key: each.rules for key, each in presenters_of(FEATURES).items()}


def full_disk(settings: Settings) -> str | None:
    file = file_of(make_url(settings.database_url))
    if file is None:
        return None
    folder = next(folder for folder in file.parents if folder.exists())
    if (free := shutil.disk_usage(folder).free) >= MIN_FREE_BYTES:
        return None
    return (
        f"The disk that holds {folder} has {free / 2**20:.1f} MiB free, so moves will fail. Make room on it."
    )


async def damaged_games(settings: Settings, url: URL | None = None) -> list[str]:
    """A few sentences on each. `url` names another database, such as a backup."""
    codec, games, damaged = Codec(settings.keys), dict[int, dict[str, Any]](), defaultdict[int, set[str]](set)
    async with (
        maintenance(url or make_url(settings.database_url)) as database,
        atomic(database, reading=True),
    ):
        parts = [part for part in await stored_tables(database) if part.name in _PARTS]
        total = sum([await database.scalar(select(func.count()).select_from(part)) or 0 for part in parts])
        done = 0
        with progress_bar("Checking") as progress:
            for part in parts:
                sealed = sealed_columns(part)
                async for rows in batches(database, part):
                    for row in rows:
                        if part.name == "tables" and row["status"] in IN_USE and row["format"] <= FORMAT:
                            games[row["id"]] = {name: row[name] for name in ("id", "game", "channel_id")}
                        game = games.get(row.get("table_id", row.get("id", 0)))
                        if game and not _is_readable(part.name, row, sealed, codec.unseal, game["game"]):
                            damaged[game["id"]].add(_PARTS[part.name])
                    progress(done := done + len(rows), total)
    return [_DAMAGED.format(**games[id_], parts=" and ".join(sorted(damaged[id_]))) for id_ in damaged]


def _is_readable(
    part: str, row: dict[str, Any], sealed: list[str], unseal: Callable[[bytes], bytes], game: str
) -> bool:
    if game not in GAMES:
        return part != "tables"
    try:
        row = row | {name: unseal(row[name]) for name in sealed}
        match part:
            case "tables":
                read_table(TableRow(**row), GAMES[game])
            case "log":
                formats(GAMES[game]).entry.validate_json(row["body"])
            case "undo_states":
                formats(GAMES[game]).state.validate_json(row["state"])
            case "passages":
                PASSAGE.validate_json(row["body"])
            case "book_details":
                row["text"].decode()
            case "pictures":
                row["name"].decode()
    except UNREADABLE:
        return False
    return "image" not in row or _is_whole_jpeg(row["image"])


def _is_whole_jpeg(image: bytes) -> bool:
    return image.startswith(b"\xff\xd8") and image.endswith(b"\xff\xd9")
