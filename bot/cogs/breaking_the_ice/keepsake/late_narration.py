"""Narration that was sent after play had gone on is set where it belongs, earlier in the book."""

from collections import deque
from collections.abc import Iterable, Iterator

from bot.ui.keepsake.blocks import Block


class LateNarration:
    """A move's words are read only when the book reaches it, so what follows their place waits until then."""

    def __init__(self) -> None:
        self._waiting: deque[Block | int] = deque()
        """A number keeps a place for the move of that version."""
        self._places: dict[int, list[Block] | None] = {}

    def keep_place(self, version: int) -> None:
        """After the last block that `in_order` has been given."""
        self._waiting.append(version)
        self._places.setdefault(version, None)

    def has_place(self, version: int) -> bool:
        return version in self._places

    def fill(self, version: int, blocks: Iterable[Block]) -> None:
        self._places[version] = list(blocks)

    def in_order(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Takes the next blocks, and gives all that need wait no longer."""
        for block in blocks:
            self._waiting.append(block)
        while self._waiting:
            first = self._waiting[0]
            ready = self._places[first] if isinstance(first, int) else [first]
            if ready is None:
                return
            self._waiting.popleft()
            yield from ready
