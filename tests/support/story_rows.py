"""A little of each thing that a table's story stores, written straight to the database."""

import random
from functools import cache
from io import BytesIO

from PIL import Image

from bot.engine.story.images.portrait import portrait_from
from bot.engine.story.passage import Passage, id_at
from bot.store.queries.story.book_details import Detail
from bot.store.queries.story.pictures import COVER, BookPicture
from bot.store.queries.story.portraits import Portrait
from bot.store.queries.story.writers import Claim


@cache
def portrait(colour="teal"):
    Image.new("RGB", (8, 8), colour).save(file := BytesIO(), "PNG")
    return portrait_from(file.getvalue())


async def write_story(game, user, *, character=None, **more):
    """Consent, a proxy name, a pen name, a portrait, and a passage with a picture. It gives the passage.

    Each text starts with their name.
    """
    story, name, table = game.engine.archive, game.names[user], await game.table()
    seat = next(iter(table.seats_of(user)), None)
    game.now += 1
    text = f"{name}-wrote-a-passage-{table.version}"
    file = f"{name}-wrote-a-file.jpg"
    more = {"place": "elsewhere", "attachments": (file,)} | more
    passage = Passage(id_at(game.now), game.channel_id + 1, user, name, seat, table.version, text, **more)
    await story.writers.answer(game.id, user, keep=True)
    await game.engine.database.write(story.writes(game.id, [passage]))
    await story.writers.set_claims(game.id, user, [Claim(f"{name}-wrote-a-name")])
    await story.portraits.save(game.id, [Portrait(character or seat or 0, user, portrait())])
    await story.details.save(game.id, [Detail("pen_name", user, user, f"{name}-wrote-a-pen-name")])
    await story.pictures.save(game.id, [BookPicture(passage.id + 1, passage.id, user, file, portrait("red"))])
    return passage


async def dress_book(game, user):
    """A cover, and each kind of detail that a lead can give a book."""
    name, story = game.names[user], game.engine.archive
    details = [
        Detail("chapter", 0, user, f"{name}-wrote-a-prologue"),
        Detail("dedication", 0, user, f"{name}-wrote-a-dedication\nfor *Ben*, “déjà” 🐦"),
        Detail("language", 0, user, "pt-PT"),
        Detail("subtitle", 0, user, f"{name}-wrote-a-subtitle"),
        Detail("title", 0, user, f"{name}-wrote-a-title"),
    ]
    await story.details.save(game.id, details)
    await story.pictures.save(game.id, [BookPicture(COVER, None, user, "", portrait("navy"))])


async def pictures_at(game):
    return [each async for each in game.engine.archive.pictures.at(game.id)]


async def add_large_cover(game, user, size):
    """It does not shrink when it is packed, and is no real picture."""
    cover = BookPicture(COVER, None, user, "", random.Random(0).randbytes(size))
    await game.engine.archive.pictures.save(game.id, [cover])
