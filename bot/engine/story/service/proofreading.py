"""Going through a story for what does not belong in it: what to look at first, and what was decided."""

import asyncio
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

from cachetools import TTLCache

from bot.engine.story.authorship import Authorship
from bot.engine.story.images.posted import is_illustrated
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import MOST_PASSAGES, Passage
from bot.engine.story.service.editing import Editing
from bot.engine.story.story import is_proxied_as, with_previous
from bot.engine.story.table_talk.guessing import looks_like_chatter
from bot.engine.table import Table
from bot.engine.view import View

_SHORT = 160
"""Characters."""
_READ_AFRESH = 1000
"""Passages. More might not be read in the time that Discord gives a form to open."""
_KEPT_FOR = 6 * 3600


class Kind(IntEnum):
    """In the order in which they are offered."""

    CHATTER = 0
    """It looks like chatter, and nobody has yet kept it or left it out."""
    SHORT = 1
    """With these go any that were left out or kept, so that the choice is easy to find and reverse."""
    LONG = 2
    NARRATION = 3


class Proof(NamedTuple):
    passage: Passage
    words: str
    """As the book would print them, were it in."""
    kind: Kind


class Entry(NamedTuple):
    """A passage without its words."""

    kind: Kind
    after: int
    id: int
    is_own: bool
    left_out: bool


class Outline(dict[int, Entry]):
    """All that one proofreader may go through, by id."""

    has_pictures = False
    """Whether they have any to put in the book or to take out."""


@dataclass(frozen=True)
class Proofreader:
    user_id: int
    reaches_everyone: bool
    view: View
    authorship: Authorship

    @property
    def table(self) -> Table[Any]:
        return self.authorship.table

    def proof_of(self, passage: Passage) -> Proof | None:
        """None if it is not theirs to judge, or would have no words in the book."""
        is_theirs = self.reaches_everyone or passage.author_id == self.user_id
        may_manage = is_theirs and self.view.may_manage(passage, self.user_id)
        if passage.withheld or not (may_manage and self.authorship.timeline.stands(passage)):
            return None
        words = self.authorship.sifted(passage).story
        return Proof(passage, words, _kind_of(passage, words)) if words else None

    def has_picture_in(self, passage: Passage, chosen: Collection[int | None]) -> bool:
        if passage.author_id == self.user_id:
            is_theirs = is_illustrated(passage, chosen)
        else:
            is_theirs = self.reaches_everyone and passage.id in chosen
        return is_theirs and self.view.may_manage(passage, self.user_id)

    def entries(self, passages: Iterable[Passage]) -> dict[int, Entry]:
        return {
            each.id: Entry(kind, each.after, each.id, each.author_id == self.user_id, each.left_out)
            for each, _, kind in filter(None, map(self.proof_of, passages))
        }


class Proofreading:
    def __init__(self, manuscript: Manuscript, editing: Editing) -> None:
        self._manuscript, self._archive, self._editing = manuscript, manuscript.archive, editing
        # They only order the lists. Whatever is shown or changed is read and checked again.
        self._outlines: TTLCache[tuple[int, int, bool], Outline] = TTLCache(
            4 * MOST_PASSAGES, _KEPT_FOR, getsizeof=len
        )

    async def outline(self, reader: Proofreader) -> Outline:
        """A long story's is the one that was made with the reader's last book."""
        return self._outlines.get(_key(reader)) or await self.fresh_outline(reader)

    async def fresh_outline(self, reader: Proofreader) -> Outline:
        outline, last, read = Outline(), list[Passage](), 0
        chosen = {each.passage_id for each in await self._archive.pictures.listed(reader.table.id)}
        async for batch in self._archive.passages(reader.table.id):
            outline.update(await asyncio.to_thread(reader.entries, batch))
            outline.has_pictures |= any(reader.has_picture_in(each, chosen) for each in batch)
            for original in _proxy_originals([*last, *batch]):
                outline.pop(original.id, None)
            last, read = batch[-1:], read + len(batch)
        self._outlines.pop(_key(reader), None)
        if read > _READ_AFRESH and len(outline) <= self._outlines.maxsize:
            self._outlines[_key(reader)] = outline
        return outline

    async def proofs(self, reader: Proofreader, ids: Iterable[int]) -> list[Proof]:
        """Of those that are still the reader's to judge. A stored outline catches up with what is found."""
        found = []
        for id_ in ids:
            passage = await self._archive.passage(reader.table.id, id_)
            if passage and (proof := reader.proof_of(passage)):
                self._note(reader, passage)
                found.append(proof)
            else:
                self._outlines.get(_key(reader), Outline()).pop(id_, None)
        return found

    async def leave_out(self, reader: Proofreader, passage: Passage) -> None:
        await self._editing.leave_out(reader.table, passage, reader.user_id)
        self._note(reader, replace(passage, left_out=True))

    async def keep(self, reader: Proofreader, passage: Passage) -> None:
        """Puts it back if it was left out. Either way it is not suspected again."""
        kept = replace(passage, proofread=True)
        if passage.left_out:
            await self._editing.put_back(reader.authorship, passage, reader.user_id)
        else:
            await self._manuscript.save(reader.table, [(passage, kept)])
        self._note(reader, replace(kept, left_out=False))

    def _note(self, reader: Proofreader, passage: Passage) -> None:
        self._outlines.get(_key(reader), Outline()).update(reader.entries([passage]))


def _kind_of(passage: Passage, words: str) -> Kind:
    """Only what was gathered is suspected, since someone chose to put the rest in the story."""
    if passage.left_out or passage.proofread:
        return Kind.SHORT
    if passage.in_move:
        return Kind.NARRATION
    if passage.source == "chat" and not passage.reworded and looks_like_chatter(words):
        return Kind.CHATTER
    return Kind.SHORT if len(words) <= _SHORT else Kind.LONG


def _key(reader: Proofreader) -> tuple[int, int, bool]:
    return reader.table.id, reader.user_id, reader.reaches_everyone


def _proxy_originals(passages: Sequence[Passage]) -> Iterator[Passage]:
    return (typed for typed, copy in with_previous(passages) if typed and is_proxied_as(typed, copy))
