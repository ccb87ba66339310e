"""The romance as a page to keep. Lines and Veils stay out of it, since it is made to be shown."""

from collections.abc import Sequence

from bot.cogs.breaking_the_ice.keepsake.pair import pair
from bot.cogs.breaking_the_ice.keepsake.scenes import scenes
from bot.cogs.breaking_the_ice.pictures import arc
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.breaking_the_ice.sheet import Category
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import is_success
from bot.ui.keepsake import keepsake_page


def keepsake(table: Table[Game], entries: Sequence[Entry]) -> str:
    game = table.state
    return keepsake_page(
        __name__,
        table,
        scenes(game, entries),
        sheet=game.sheet,
        stage=game.stage,
        pair=pair(table),
        categories=Category,
        arc=arc,
        is_success=is_success,
    )
