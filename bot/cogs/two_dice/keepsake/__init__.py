"""The adventure as a page to keep."""

from collections.abc import Sequence

from bot.cogs.two_dice.keepsake.cast import cast, narrators
from bot.cogs.two_dice.keepsake.scenes import scenes
from bot.cogs.two_dice.pictures.actions import Row
from bot.cogs.two_dice.pictures.character import TRACKS
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.two_dice.state import Adventure
from bot.ui.keepsake import keepsake_page


def keepsake(table: Table[Adventure], entries: Sequence[Entry]) -> str:
    told, members, tellers = (
        scenes(table.state, entries),
        cast(table.state, entries),
        narrators(table, entries),
    )
    return keepsake_page(__name__, table, told, cast=members, narrators=tellers, row=Row, tracks=TRACKS)
