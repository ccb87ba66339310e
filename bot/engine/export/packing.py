"""Makes a file for Discord of an export's pieces, in no more memory than the file takes."""

import asyncio
import gzip
import io
from contextlib import aclosing

from bot.engine.export.unpacking import FILE_LIMIT, UNPACKED_LIMIT
from bot.engine.export.writing import Pieces


class TooLarge(Exception):
    """For Discord to carry, or for an import through Discord to take back."""


async def packed(stem: str, pieces: Pieces, room: int = FILE_LIMIT) -> tuple[str, bytes]:
    """A file's name and bytes, gzipped if the plain JSON would take more than `room`."""
    file, length = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6) as packing:
        async with aclosing(pieces):
            async for piece in pieces:
                length += await asyncio.to_thread(packing.write, piece)
                if file.tell() > room or length > UNPACKED_LIMIT:
                    raise TooLarge
    if length <= room:
        return f"{stem}.json", await asyncio.to_thread(gzip.decompress, file.getvalue())
    if file.tell() > room:
        raise TooLarge
    return f"{stem}.json.gz", file.getvalue()
