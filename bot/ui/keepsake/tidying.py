"""With the dice left out, a Turn or a chapter may have nothing in it."""

from collections.abc import Iterable, Iterator

from bot.ui.keepsake.blocks import Block, Chapter, Ornament, Section


class Tidier:
    """Holds each chapter and ornament back until something follows it, and drops it if nothing does."""

    def __init__(self) -> None:
        self._held: Chapter | Ornament | None = None
        self._is_at_a_heading = False

    def tidied(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if isinstance(block, Chapter):
                # A chapter with a label has a title too, which is someone's words.
                self._held, self._is_at_a_heading = None if block.label else block, True
                yield from [block] if block.label else []
            elif isinstance(block, Ornament):
                self._held = self._held if self._is_at_a_heading else block
            else:
                if self._held and not (isinstance(self._held, Ornament) and isinstance(block, Section)):
                    yield self._held
                self._held, self._is_at_a_heading = None, False
                yield block
