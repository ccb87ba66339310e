"""One post's pictures, small and side by side, since a name such as image.png tells nobody which is which."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from bot.cogs.story.pictures import fetching
from bot.cogs.story.pictures.controls import Choice
from bot.cogs.table.access import check_readable
from bot.engine.story.images.posted import Posted, is_covered
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.jobs import large_job
from bot.ui.message.screen import Picture

_ALONE = 480, 320
_TILE, _GAP, _ACROSS = 200, 6, 3
_GROUND, _BLANK = "#2b2d31", "#4e5058"


async def preview(
    call: Call, table: Table[Any], post_id: int, choices: Sequence[Choice], posted: Posted | None
) -> Picture | None:
    """A covered picture stays covered. Nothing is stored, and the screen works without it."""
    shown, made = [each for each in choices if not is_covered(each.name)], posted.previews if posted else {}
    try:
        await check_readable(call, table)
    except Refusal:
        return None
    stored = await call.stories.pictures.images(table, post_id)
    if missing := [each.file for each in shown if each.file and each.id not in made | stored]:
        with suppress(Refusal):
            async with large_job(call, tr("I am fetching your pictures.")):
                for file in missing:
                    with suppress(Refusal):  # Choosing it says why it cannot be had.
                        made[file.id] = await asyncio.to_thread(_small, await fetching.image_of(call, file))
    images = [(made | stored).get(each.id) if each in shown else None for each in choices]
    if not any(images):
        return None
    return Picture("pictures.jpg", tr("A preview of the post's pictures"), lambda: _sheet(images), slow=True)


def _sheet(images: Sequence[bytes | None]) -> bytes:
    if len(images) == 1 and images[0]:
        return _small(images[0])
    across, step = min(len(images), _ACROSS), _TILE + _GAP
    sheet = Image.new("RGB", (across * step - _GAP, -(-len(images) // across) * step - _GAP), _GROUND)
    for index, image in enumerate(images):
        sheet.paste(_tile(index + 1, image), (index % across * step, index // across * step))
    return _saved(sheet)


def _tile(number: int, image: bytes | None) -> Image.Image:
    tile = Image.new("RGB", (_TILE, _TILE), _BLANK)
    if image:
        small = _within(image, tile.size)
        tile.paste(small, ((_TILE - small.width) // 2, (_TILE - small.height) // 2))
    pen = ImageDraw.Draw(tile)
    pen.ellipse((6, 6, 58, 58), "black")
    pen.text((32, 32), str(number), "white", ImageFont.load_default(34), anchor="mm")
    return tile


def _small(image: bytes) -> bytes:
    return _saved(_within(image, _ALONE))


def _within(image: bytes, size: tuple[int, int]) -> Image.Image:
    """The image is one of our own, so it is safe to open here."""
    (opened := Image.open(BytesIO(image))).thumbnail(size)
    return opened


def _saved(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "JPEG", quality=80)
    return file.getvalue()
