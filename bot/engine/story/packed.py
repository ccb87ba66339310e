"""Passages held compressed, since a long campaign's would take hundreds of megabytes as objects."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.engine.story.passage import Passage

_BATCH = 100
_PASSAGES = TypeAdapter(list[Passage])


class Packed:
    """Reading forwards is quick, and so is reading near the last place read."""

    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self._batches: list[bytes] = []
        self._last: list[Passage] = []
        self._unpacked: LRUCache[int, list[Passage]] = LRUCache(3)
        self.extend(passages)

    def extend(self, passages: Iterable[Passage]) -> None:
        rest = iter(passages)
        while more := list(islice(rest, _BATCH - len(self._last))):
            self._last += more
            if len(self._last) == _BATCH:
                self._batches.append(zlib.compress(_PASSAGES.dump_json(self._last), 1))
                self._last = []

    def __len__(self) -> int:
        return len(self._batches) * _BATCH + len(self._last)

    def __iter__(self) -> Iterator[Passage]:
        for number in range(len(self._batches) + 1):
            yield from self._batch(number)

    def __getitem__(self, index: int) -> Passage:
        number, place = divmod(range(len(self))[index], _BATCH)
        return self._batch(number)[place]

    def _batch(self, number: int) -> list[Passage]:
        if number == len(self._batches):
            return self._last
        if number not in self._unpacked:
            self._unpacked[number] = _PASSAGES.validate_json(zlib.decompress(self._batches[number]))
        return self._unpacked[number]
