"""A table's story as one reader may have it."""

import pickle
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, TypeVar

from bot.engine.story.book_details import BookDetails
from bot.engine.story.passage import Passage
from bot.store.queries.story.pictures import BookPicture

T = TypeVar("T")

_BATCH = 100
PROXY_SECONDS = 5
_PROXY_TAGS = 40
"""The most characters that a proxy bot is taken to have stripped from what was typed."""


class Compressed(Generic[T]):
    """A list held compressed, since a long campaign's passages would take hundreds of megabytes."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []  # They never leave this object, so pickle is safe.

    def extend(self, items: Iterable[T]) -> None:
        rest = iter(items)
        while batch := list(islice(rest, _BATCH)):
            self._add(batch)

    def __iter__(self) -> Iterator[T]:
        for batch in self._batches:
            items = deque(pickle.loads(zlib.decompress(batch)))
            while items:  # Many may be open at once, so none keeps what it has given.
                yield items.popleft()

    def __reversed__(self) -> Iterator[T]:
        for batch in reversed(self._batches):
            items = pickle.loads(zlib.decompress(batch))
            while items:
                yield items.pop()

    def _add(self, batch: list[T]) -> None:
        self._batches.append(zlib.compress(pickle.dumps(batch), 1))


class CompressedPassages(Compressed[Passage]):
    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        super().__init__()
        self.threads: set[int] = set()
        self.extend(passages)

    def _add(self, batch: list[Passage]) -> None:
        super()._add(batch)
        self.threads |= _threads_of(batch)


@dataclass(frozen=True)
class Story:
    passages: Iterable[Passage] = ()
    """In the order of writing, without those that are left out or are in moves."""
    portraits: Mapping[int, bytes] = field(default_factory=dict)
    """By character, each a square JPEG."""
    pictures: Sequence[BookPicture] = ()
    details: BookDetails = field(default_factory=BookDetails)

    @property
    def written_in(self) -> set[int]:
        """The side threads that have passages."""
        passages = self.passages
        return passages.threads if isinstance(passages, CompressedPassages) else _threads_of(passages)

    @property
    def threads(self) -> set[int]:
        """The side threads that its reader knows to have joined."""
        return self.written_in | self.details.threads.keys()


def _threads_of(passages: Iterable[Passage]) -> set[int]:
    return {passage.thread for passage in passages if passage.thread}


def without_proxy_originals(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A proxy bot deletes what was typed a second after posting its copy, or never if it may not."""
    recent, originals = deque[Passage](), set[int]()
    for before, passage in with_previous(passages):
        if before and is_proxied_as(before, passage):
            originals.add(before.id)
        recent.append(passage)
        if len(recent) > _BATCH and (oldest := recent.popleft()).id not in originals:
            yield oldest
    yield from (each for each in recent if each.id not in originals)


def with_previous(passages: Iterable[Passage]) -> Iterator[tuple[Passage | None, Passage]]:
    """Each after the one before it in its own thread, or at home."""
    last: dict[int | None, Passage] = {}
    for passage in passages:
        yield last.get(passage.thread), passage
        last[passage.thread] = passage


def is_proxied_as(typed: Passage, copy: Passage) -> bool:
    if typed.speaker or not copy.speaker or not {typed.source, copy.source} <= {"chat", "kept"}:
        return False
    is_same_hand = typed.author_id == copy.author_id and typed.thread == copy.thread
    in_time = is_same_hand and copy.at - typed.at <= PROXY_SECONDS
    return in_time and 0 < len(copy.text) >= len(typed.text) - _PROXY_TAGS and copy.text in typed.text
