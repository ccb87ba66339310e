"""A stored game that cannot be read. The damage stops that game, and no other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Text
from bot.store.errors import DamagedValue

log = logging.getLogger(__name__)

UNREADABLE = (ValueError, DamagedValue)
"""What reading a damaged value raises. Pydantic's errors are ValueErrors."""

_DAMAGED = Text(
    "Part of this game is damaged in my storage, so I cannot read it. The bot's host may have a backup."
)
_DAMAGED_IN_PLAY = Text("{damaged} /table end closes the game and frees its channel.", damaged=_DAMAGED)


class DamagedGame(Refusal):
    def __init__(self, table_id: int, game: str, guild_id: int | None, channel_id: int, ended: bool) -> None:
        log.warning("Game %d is damaged. `tableside doctor` says more.", table_id)
        super().__init__(_DAMAGED if ended else _DAMAGED_IN_PLAY)
        self.table_id = table_id
        self.game = game
        self.guild_id = guild_id
        self.channel_id = channel_id
        self.ended = ended


@contextmanager
def reading(table: Table[Any]) -> Iterator[None]:
    """Goes round the parsing of anything stored with `table`."""
    try:
        yield
    except UNREADABLE:
        raise DamagedGame(table.id, table.rules.key, table.guild_id, table.channel_id, table.ended) from None
