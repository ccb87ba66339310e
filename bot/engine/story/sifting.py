"""Bringing the stored passages into line with what a channel holds, one page of its history at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.engine.story.archive import Archive, passage_row, read_passage
from bot.engine.story.authorship import Authorship, Post, Voice
from bot.engine.story.passage import MOST_PASSAGES, Passage
from bot.store.queries.passages import PassageRow

_STRANGERS_NAMED = 3


@dataclass(frozen=True)
class Page:
    """Every message whose id is from `first` to `last`."""

    first: int
    last: int
    posts: Sequence[Post]
    others: Collection[int] = ()
    """The ids of the rest: bots' messages, and any whose words Discord withheld."""


class Sifter:
    """Adds and edits as it goes. It removes nothing until `finish`, which is for a gather that saw it all."""

    def __init__(self, archive: Archive, authorship: Authorship, stored: int) -> None:
        self._archive = archive
        self._authorship = authorship
        self._table = authorship.table
        self._room = MOST_PASSAGES - stored
        self._gone: list[int] = []
        self.found = 0
        self.full = False
        self.strangers: list[str] = []
        """The first few proxy names that are nobody's."""

    async def sift(self, page: Page) -> None:
        rows = {
            row.id: row for row in await self._archive.rows.between(self._table.id, page.first, page.last)
        }
        posts = {post.id: post for post in page.posts}
        changes: list[tuple[PassageRow | None, PassageRow]] = []
        for id_ in sorted(posts.keys() | rows.keys()):
            old = read_passage(rows[id_]) if id_ in rows else None
            if old and (old.left_out or old.channel_id != self._table.channel_id):
                continue
            new = old if id_ in page.others else self._as_it_stands(posts.get(id_), old)
            if old and not new:
                self._gone.append(id_)
            elif new and (old or self._take_room()):
                self.found += 1
                if new != old:
                    changes.append((rows.get(id_), passage_row(new)))
        if changes:
            await self._archive.rows.save_gathered(self._table.id, changes)

    async def finish(self) -> int:
        """Removes what was deleted from the channel or is no longer story, and says how many."""
        await self._archive.rows.delete(self._table.id, self._gone)
        return len(self._gone)

    def _as_it_stands(self, post: Post | None, old: Passage | None) -> Passage | None:
        if post is None:
            return None
        if old and old.source != "chat":
            return self._refreshed(post, old)
        if post.user_id is None:
            self._note_if_stranger(post)
        return self._authorship.gathered(post)

    def _refreshed(self, post: Post, kept: Passage) -> Passage:
        if kept.author_id not in self._authorship.players:
            return kept
        now = self._authorship.passage(post, Voice(kept.author_id), kept.source)
        return replace(kept, text=now.text, attachments=now.attachments, edited=now.edited)

    def _take_room(self) -> bool:
        self._room -= 1
        self.full = self._room < 0
        return not self.full

    def _note_if_stranger(self, post: Post) -> None:
        is_news = post.name not in self.strangers and len(self.strangers) < _STRANGERS_NAMED
        if is_news and self._authorship.is_story_time(post.id) and not self._authorship.voice_of(post):
            self.strangers.append(post.name)
