"""Where a book says who is speaking."""

from bot.ui.keepsake.blocks import Block, Prose, Section, Speaker


class Speakers:
    """Is shown each block that is set, in order. A chapter or a volume starts with a new one."""

    def __init__(self) -> None:
        self._last: Speaker | None = None
        """Whose words the reader will take the next paragraph for, if it has no name over it."""

    def must_name(self, prose: Prose) -> bool:
        return prose.speaker != self._last

    def follow(self, block: Block) -> None:
        if isinstance(block, Prose):
            self._last = block.speaker
        elif isinstance(block, Section) or not (self._last and self._last.narrates):
            self._last = None
