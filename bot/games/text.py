"""Text that players write. Any field that holds some is typed `Name`, `Phrase` or `Prose`.

The engine validates each move, so these types tidy and bound the text in one place.
"""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from bot.games.protocol import Invalid, Refusal
from bot.language import Plural, Text

NAME_LIMIT = 50
PHRASE_LIMIT = 200
PROSE_LIMIT = 2000

DISCORD_CODE = re.compile(
    r"""<(?: (?P<sign>@[!&]?|\#) (?P<id>\d{1,20})
          | a?(?P<emoji>:\w{1,32}:) \d{1,20}
          | (?P<command>/[-\w ]{1,98}) :\d{1,20}
          | t:(?P<seconds>-?\d{1,17}) (?::(?P<style>[tTdDfFsSR]))?
    )>""",
    re.VERBOSE,
)
"""What a player's client sends for a mention, a channel, a server's emoji, a command or a timestamp."""

# Control codes, marks that turn the text around them backwards, and lone surrogates. The
# joiners U+200C and U+200D stay: emoji and several scripts need them.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    r"\ufff9-\ufffb\ud800-\udfff]"
)
# These have their uses beside other characters, but draw nothing alone.
INVISIBLE = re.compile(
    r"[\u00ad\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_BLANK = re.compile(rf"(?:\s|{INVISIBLE.pattern})*+")

_LONGEST_RUN = 8192
_LONG_RUN = re.compile(rf"[^\x00-\x7f]{{32,{_LONGEST_RUN}}}")


def tidy(text: str, *, lines: bool = False) -> str:
    """`text` without invisible characters or stray space; on one line unless `lines`."""
    if text.isascii() and text.isprintable():  # Most text, and every load of a game checks all of its own.
        return " ".join(text.split())
    text = without_unseen(text)
    if _BLANK.fullmatch(text):
        return ""
    if not lines:
        return " ".join(text.split())
    joined = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", joined).strip()


def without_unseen(text: str) -> str:
    return _UNSEEN.sub("", text)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Python's own sorts a pile of accents in quadratic time, so a long one is sorted for it first.

    One that is longer than any text that the bot keeps is broken up with U+034F, which draws nothing.
    """
    if unicodedata.is_normalized(form, text):
        return text

    def in_order(run: re.Match[str]) -> str:
        letters = "".join(unicodedata.normalize("NFD" if form == "NFC" else "NFKD", each) for each in run[0])
        piles = groupby(letters, lambda letter: unicodedata.combining(letter) > 0)
        ordered = "".join(letter for _, pile in piles for letter in sorted(pile, key=unicodedata.combining))
        return ordered + "\u034f" * (len(run[0]) == _LONGEST_RUN)

    return unicodedata.normalize(form, _LONG_RUN.sub(in_order, text))


def required(text: str, if_blank: Text) -> str:
    if not text:
        raise Refusal.of(if_blank)
    return text


@dataclass(frozen=True)
class Written:
    """Marks a string as a player's own words."""

    limit: int
    lines: bool = False

    def check(self, text: str) -> str:
        text = tidy(text, lines=self.lines)
        if len(text) > self.limit:
            raise Invalid(
                Plural(
                    "“{start}…” is {n:,} character long. Shorten it to {limit:,} or fewer.",
                    "“{start}…” is {n:,} characters long. Shorten it to {limit:,} or fewer.",
                    len(text),
                    start=text[:30],
                    limit=self.limit,
                )
            )
        return text

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, handler(source))


Name = Annotated[str, Written(NAME_LIMIT)]
Phrase = Annotated[str, Written(PHRASE_LIMIT)]
Prose = Annotated[str, Written(PROSE_LIMIT, lines=True)]
