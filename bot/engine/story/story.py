"""A table's story as one reader may have it, with nothing told twice."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise

from bot.engine.story.out_of_character import in_character
from bot.engine.story.packed import Packed
from bot.engine.story.passage import Passage
from bot.engine.story.repeats import Repeats, checksum_of, is_proxied_as
from bot.games.protocol import Seat


@dataclass(frozen=True)
class Story:
    passages: Packed = field(default_factory=Packed)
    """In the order of writing, with none left out. Moments that were kept as moves are among them."""
    portraits: Mapping[int, bytes] = field(default_factory=dict)
    """By character, each a JPEG 256 pixels square."""
    missing: Sequence[str] = ()
    """What the reader should know is not here, and why, in sentences of Markdown."""
    unanswered: bool = False
    """Whether the reader has yet to say if their posts may be kept."""
    left_out: frozenset[int] = frozenset()
    """The checksums of what the players have left out."""
    has_said_no: Callable[[Seat, int], bool] = field(default=lambda seat, version: False)
    """Whether the holder of a seat at a version has since refused to have their posts kept."""

    def still_to_tell(self, text: str, version: int) -> str:
        """What a book sets of the narration in a move."""
        told = in_character(text)
        return told if told and not self.tells(told, version) else ""

    def tells(self, text: str, version: int) -> bool:
        """Whether to drop the words that a move quotes, because they are told elsewhere or left out."""
        return self._repeats.in_passages(text, version) or self._repeats.in_earlier_move(text, version)

    @cached_property
    def _repeats(self) -> Repeats:
        return Repeats(self.passages, self.left_out)


def story_from(stored: Iterable[Passage], moments: Sequence[Passage]) -> Story:
    """`stored` is in order, and has the marks of what was left out. Slow for a long story."""
    left_out: set[int] = set()

    def told() -> Iterator[Passage]:
        for passage, following in pairwise(chain(stored, [None])):
            assert passage is not None
            if passage.left_out:
                left_out.add(passage.checksum)
            elif not is_proxied_as(passage, following):
                yield passage

    passages = Packed(told())
    if moments:
        fresh = _not_told(moments, Repeats(passages, left_out))
        passages = Packed(heapq.merge(fresh, passages, key=lambda passage: passage.after))
    return Story(passages, left_out=frozenset(left_out))


def _not_told(moments: Sequence[Passage], repeats: Repeats) -> list[Passage]:
    fresh: dict[int, Passage] = {}
    for moment in moments:
        if not repeats.in_passages(moment.text, moment.after):
            told = replace(moment, text=in_character(moment.text) or moment.text)
            fresh.setdefault(checksum_of(moment.text), told)
    return list(fresh.values())
