"""Exports and imports straight on the engine, with no Discord."""

import gzip
import io
import json

from bot.app import FEATURES
from bot.cogs.table.data.import_check import import_file
from bot.engine.export.extras import Extras
from bot.engine.export.writing import exported
from bot.engine.story.service import Stories
from bot.engine.view import view_of
from bot.ui.feature import presenters_of
from testkit.direct import ADA, Game

PRESENTERS = presenters_of(FEATURES)


def stories_of(engine):
    return Stories(engine, {key: each.story for key, each in PRESENTERS.items()}, history=None)


async def export_of(game, user=ADA):
    view = await view_of(game.engine, await game.table(), user, sees_channel=True)
    extras = await Extras.seen_by(stories_of(game.engine), view)
    return b"".join([piece async for piece in exported(game.engine, view, extras)])


async def import_of(engine, file, user=ADA, **place):
    """The new game, in a channel of its own. `file` is bytes or plain JSON data."""
    game, raw = Game(engine, **place), file if isinstance(file, bytes) else json.dumps(file).encode()
    await import_file(engine, PRESENTERS, io.BytesIO(raw), game.actor(user, interaction_id=game.id))
    return game


def numbered_up_to(version):
    """A file of a few hundred bytes, whose second and last move has that number."""
    return _adventure([{"kind": "table.resumed"}], [version])


def swelling_to(mebibytes):
    """A gzipped file that is some 600 times smaller than the room that it takes when it is stored."""
    notes = [{"kind": "noted", "text": "n" * 4000}] * 64
    return gzip.compress(_adventure(notes, range(2, 2 + 4 * mebibytes)))


def _adventure(events, versions):
    """An opening, and then the same move for each of the versions."""
    move = {"at": 1_700_000_000, "author": {"user_id": str(ADA), "name": "Ada", "seat": 0}}
    opening = move | {"version": 1, "events": [{"kind": "table.opened", "seed_hash": ""}]}
    data = {"format": "tableside", "version": 3, "game": "two_dice", "whole": True, "started_at": move["at"]}
    data |= {"ended": False, "paused": False, "seed": None, "rating": None, "limits": [], "seats": ["Ada"]}
    log = [opening, *(move | {"version": version, "events": events} for version in versions)]
    return json.dumps(data | {"state": {"title": "The Salt Road"}, "log": log}).encode()
