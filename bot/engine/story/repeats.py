"""Recognising the same words when they were kept in two ways."""

import re
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from difflib import SequenceMatcher

from cachetools import LRUCache

from bot.engine.story.out_of_character import in_character
from bot.engine.story.packed import Packed
from bot.engine.story.passage import Passage
from bot.games.text import DISCORD_CODE

_WORD = re.compile(r"[^\W_]+")
_DISTINCTIVE = 20
"""Characters. Fewer could be the same by chance."""
_ALIKE = 0.6
_PASSAGES_BEFORE, _PASSAGES_AFTER = 30, 5
"""How far from a move a passage can be, and still be quoted by it loosely."""
_MOVES_APART = 12
"""How long after one move another can quote the same message, as an award does the request for it."""
_PROXY_SECONDS = 5
_PROXY_TAGS = 40
"""The most characters that a proxy bot is taken to have stripped from what was typed."""


def words_of(text: str) -> str:
    """`text` without its case, markup, punctuation or asides, in which two copies can differ."""
    named = DISCORD_CODE.sub(lambda code: code["emoji"] or "", in_character(text) or text)
    return " ".join(_WORD.findall(named.casefold())) or "".join(named.split())


def checksum_of(text: str) -> int:
    return zlib.crc32(words_of(text).encode())


def is_proxied_as(typed: Passage, copy: Passage | None) -> bool:
    """A proxy bot deletes what was typed a second after posting its copy, or never if it may not."""
    if copy is None or typed.speaker or not copy.speaker or "said" in (typed.source, copy.source):
        return False
    in_time = typed.author_id == copy.author_id and copy.at - typed.at <= _PROXY_SECONDS
    return in_time and 0 < len(copy.text) >= len(typed.text) - _PROXY_TAGS and copy.text in typed.text


class Repeats:
    def __init__(self, passages: Packed, left_out: Iterable[int]) -> None:
        self._passages = passages
        self._checksums = set(left_out)
        self._afters = array("q")
        for passage in passages:
            self._checksums.add(checksum_of(passage.text))
            self._afters.append(passage.after)
        self._words: LRUCache[int, str] = LRUCache(2 * (_PASSAGES_BEFORE + _PASSAGES_AFTER))
        self._quoted_at: dict[int, int] = {}

    def in_passages(self, text: str, version: int) -> bool:
        """Whether a passage has these words, has them among others, or had them before it was edited."""
        if checksum_of(text) in self._checksums:
            return True
        words, at = words_of(text), bisect_left(self._afters, version)
        near = range(max(at - _PASSAGES_BEFORE, 0), min(at + _PASSAGES_AFTER, len(self._afters)))
        return len(words) >= _DISTINCTIVE and any(self._quotes(words, index) for index in near)

    def in_earlier_move(self, text: str, version: int) -> bool:
        """Only the moves that have been asked about count, so asking again gives the same answer."""
        first = self._quoted_at.setdefault(checksum_of(text), version)
        return len(text) >= _DISTINCTIVE and 0 < version - first <= _MOVES_APART

    def _quotes(self, words: str, index: int) -> bool:
        passage = self._passages[index]
        if index not in self._words:
            self._words[index] = words_of(passage.text)
        whole = self._words[index]
        if words in whole:
            return True
        return passage.edited and SequenceMatcher(None, words.split(), whole.split()).ratio() >= _ALIKE
