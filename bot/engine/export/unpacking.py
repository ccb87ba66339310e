"""From a file that anyone may have written, gzipped or not, to its text, a chunk at a time."""

import codecs
import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO

from bot.games.protocol import Refusal
from bot.language import Text

MIB = 2**20
FILE_LIMIT = 8 * MIB
UNPACKED_LIMIT = 256 * MIB
"""For what comes through Discord, as is `FILE_LIMIT`. A host's own files may be of any size."""

_CHUNK = 2**17
_GZIP = b"\x1f\x8b"


class BadFile(Refusal):
    """Names the place and the cause."""


class TooLargeToImport(BadFile):
    """Through Discord. The host still can."""


def text_of(file: IO[bytes], *, limited: bool) -> Iterator[str]:
    chunks, line = _unpacked(file, limited=limited), 1
    first = next(chunks, b"")
    try:
        for index, text in enumerate(codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))):
            line += text.count("\n")
            yield text if index else text.lstrip("\ufeff")  # Each editor may add a byte order mark.
    except UnicodeDecodeError as error:
        raise BadFile(
            "Line {line} is not {encoding} text. Save the export as UTF-8, and try again.",
            line=line + error.object.count(b"\n", 0, error.start),
            encoding=error.encoding.upper(),
        ) from None


def _unpacked(file: IO[bytes], *, limited: bool) -> Iterator[bytes]:
    file.seek(0)
    is_gzipped = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if is_gzipped else file
    try:
        while chunk := source.read(_CHUNK):
            if limited and source.tell() > UNPACKED_LIMIT:
                raise TooLargeToImport(
                    Text("The file unpacks to more than {most} MiB.", most=UNPACKED_LIMIT // MIB)
                )
            yield chunk
    except (zlib.error, gzip.BadGzipFile, EOFError):
        raise BadFile("The file's gzip packing is damaged or cut short. Download the export again.") from None
