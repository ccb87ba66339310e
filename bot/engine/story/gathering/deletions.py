"""Tells a post that its writer took back from one that went in a clear-out."""

from bot.engine.story.gathering.pages import Message
from bot.engine.story.passage import Passage

LONG_STRETCH = 10
"""So many passages gone, with nobody's post left between them, are a clear-out."""
_RECENT = 3600
"""Seconds. Auto-delete bots can be set to spare bots' messages, but they wait for a post to grow old."""


class Deletions:
    """Is shown a game from its newer end: each message that is there, and each passage that is not."""

    def __init__(self, now: int) -> None:
        self._now = now
        self._stretch: list[Passage] = []
        self._after_a_bots: set[int] = set()
        self.taken_back: list[Passage] = []
        self.cleared: list[Passage] = []

    @property
    def undecided(self) -> bool:
        """Whether older messages have yet to show what became of some passages."""
        return 0 < len(self._stretch) < LONG_STRETCH

    def missing(self, passage: Passage) -> None:
        self._stretch.append(passage)

    def present(self, message: Message) -> None:
        if message.pinned or not self._stretch:
            return
        if message.by_person:
            self._decide(among_posts=True)
        elif self.undecided:
            self._after_a_bots.update(passage.id for passage in self._stretch)

    def at_old_end(self) -> None:
        self._decide(among_posts=False)

    def _decide(self, *, among_posts: bool) -> None:
        for passage in self._stretch:
            is_writers_doing = passage.source == "said" or self._now - passage.at < _RECENT
            among_others = among_posts or (passage.id in self._after_a_bots and is_writers_doing)
            (self.taken_back if among_others and self.undecided else self.cleared).append(passage)
        self._stretch, self._after_a_bots = [], set()
