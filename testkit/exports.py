"""Exports and imports straight on the engine, with no Discord."""

import io
import json

from bot.app import FEATURES
from bot.cogs.table.import_check import import_file
from bot.engine.export.writing import exported
from bot.engine.view import view_of
from bot.ui.feature import presenters_of
from testkit.direct import ADA, Game

PRESENTERS = presenters_of(FEATURES)


async def export_of(game, user=ADA):
    view = await view_of(game.engine, await game.table(), user, sees_channel=True)
    portraits = await game.engine.archive.portraits.at(game.id)
    return b"".join([piece async for piece in exported(game.engine, view, portraits)])


async def import_of(engine, file, user=ADA):
    """The new game, in a channel of its own. `file` is bytes or plain JSON data."""
    game, raw = Game(engine), file if isinstance(file, bytes) else json.dumps(file).encode()
    await import_file(engine, PRESENTERS, io.BytesIO(raw), game.actor(user, interaction_id=game.id))
    return game
