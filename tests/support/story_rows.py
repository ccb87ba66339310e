"""A little of each thing that a table's story stores, written straight to the database."""

from io import BytesIO

from PIL import Image

from bot.engine.story.images.portrait import portrait_from
from bot.engine.story.passage import Passage, id_at
from bot.store.queries.portraits import Portrait
from bot.store.queries.writers import Claim


def portrait(colour="teal"):
    Image.new("RGB", (8, 8), colour).save(file := BytesIO(), "PNG")
    return portrait_from(file.getvalue())


async def write_story(game, user, *, character=None, **more):
    """Consent, a proxy name, a portrait and a passage, which it gives. Each text starts with their name."""
    story, name, table = game.engine.archive, game.names[user], await game.table()
    seat = next(iter(table.seats_of(user)), None)
    game.now += 1
    text = f"{name}-wrote-a-passage-{table.version}"
    more = {"place": "elsewhere"} | more
    passage = Passage(id_at(game.now), game.channel_id + 1, user, name, seat, table.version, text, **more)
    await story.writers.answer(game.id, user, keep=True)
    await game.engine.database.write(story.writes(game.id, [passage]))
    await story.writers.set_claims(game.id, user, [Claim(f"{name}-wrote-a-name")])
    await story.portraits.save(game.id, [Portrait(character or seat or 0, user, portrait())])
    return passage
