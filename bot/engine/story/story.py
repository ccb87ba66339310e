"""A table's story as one reader may have it."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from bot.engine.story.book_details import BookDetails
from bot.engine.story.passage import Passage
from bot.store.queries.story.pictures import BookPicture

_BATCH = 100
PROXY_SECONDS = 5
_PROXY_TAGS = 40
"""The most characters that a proxy bot is taken to have stripped from what was typed."""


class CompressedPassages:
    """Passages held compressed, since a long campaign's would take hundreds of megabytes as objects."""

    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self._batches: list[bytes] = []  # They never leave this object, so pickle is safe.
        self.extend(passages)

    def extend(self, passages: Iterable[Passage]) -> None:
        rest = iter(passages)
        while batch := list(islice(rest, _BATCH)):
            self._batches.append(zlib.compress(pickle.dumps(batch), 1))

    def __iter__(self) -> Iterator[Passage]:
        for batch in self._batches:
            yield from pickle.loads(zlib.decompress(batch))


@dataclass(frozen=True)
class Story:
    passages: Iterable[Passage] = ()
    """In the order of writing, without those that are left out or are in moves."""
    portraits: Mapping[int, bytes] = field(default_factory=dict)
    """By character, each a square JPEG."""
    pictures: Sequence[BookPicture] = ()
    details: BookDetails = field(default_factory=BookDetails)


def without_proxy_originals(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A proxy bot deletes what was typed a second after posting its copy, or never if it may not."""
    for passage, following in pairwise(chain(passages, [None])):
        if passage and not (following and is_proxied_as(passage, following)):
            yield passage


def is_proxied_as(typed: Passage, copy: Passage) -> bool:
    if typed.speaker or not copy.speaker or not {typed.source, copy.source} <= {"chat", "kept"}:
        return False
    in_time = typed.author_id == copy.author_id and copy.at - typed.at <= PROXY_SECONDS
    return in_time and 0 < len(copy.text) >= len(typed.text) - _PROXY_TAGS and copy.text in typed.text
