"""From the bytes of a file that anyone may have written to plain JSON data, within fixed bounds."""

import gzip
import io
import json
import zlib
from collections import Counter
from contextlib import suppress
from typing import Any

from bot.games.protocol import Refusal

MIB = 2**20
FILE_LIMIT = 8 * MIB
UNPACKED_LIMIT = 64 * MIB
MOST_VALUES = 3_000_000
"""More than a real export of the largest size holds. Parsed, a tiny value takes thirty times its bytes."""

_GZIP = b"\x1f\x8b"
_DAMAGED = "The file's gzip packing is damaged or cut short. Download the export again."


class BadFile(Refusal):
    """Names the place and the cause."""


def check_size(size: int) -> None:
    if size > FILE_LIMIT:
        raise BadFile(f"The file is over {FILE_LIMIT // MIB} MiB. If it is a real export, gzip it first.")


def unpack(raw: bytes) -> Any:
    check_size(len(raw))
    text = _decoded(_gunzipped(raw) if raw.startswith(_GZIP) else raw)
    if not text or text.isspace():
        raise BadFile("The file is empty.")
    if len(text) > MOST_VALUES and sum(map(text.count, ",[{")) > MOST_VALUES:
        raise BadFile(f"The file holds more than {MOST_VALUES:,} values, which no export does.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadFile(f"Line {error.lineno}, column {error.colno} is not valid JSON: {cause}.") from None
    except RecursionError:
        raise BadFile("The file's brackets are nested far deeper than any export's.") from None
    except ValueError:
        raise BadFile("The file holds a number with thousands of digits.") from None


def _gunzipped(raw: bytes) -> bytes:
    # A gzip file ends with its unpacked size. Unpacking stops there, in case that is a lie.
    size = int.from_bytes(raw[-4:], "little")
    if size > UNPACKED_LIMIT:
        raise BadFile(f"The file unpacks to more than {UNPACKED_LIMIT // MIB} MiB, or is cut short.")
    with suppress(zlib.error, gzip.BadGzipFile, EOFError), gzip.open(io.BytesIO(raw)) as file:
        # Seeking unpacks without keeping anything, so a lie costs no memory.
        if file.seek(size) == size and not file.read(1):
            file.rewind()
            return file.read(size)
    raise BadFile(_DAMAGED)


def _decoded(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        name = encoding.removesuffix("-sig").upper()
        raise BadFile(f"Line {line} is not {name} text. Save the export as UTF-8, and try again.") from None


def _number(text: str) -> float:
    """Some tools write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(f"The key {key[:40]!r} appears twice in one object. Keep one of them.")
    return data
