"""Bringing the stored passages into line with a channel's history, a batch of messages at a time."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.story.archive import Revision
from bot.engine.story.authorship import Authorship, Post
from bot.engine.story.gathering.deletions import Deletions
from bot.engine.story.gathering.history import Message
from bot.engine.story.passage import Passage


class Reconciler:
    """Additions and changes are given at once. Removals are held back until the reading has finished."""

    def __init__(self, room: int, deletions: Deletions) -> None:
        self.room, self._is_past_the_start = room, False
        self.deletions = deletions
        self.emptied: list[Passage] = []
        """Those whose posts were edited until nothing that may be kept was left in them."""
        self.unclaimed: dict[str, None] = {}
        """The names on proxies' posts that are nobody's."""
        self.forwards: set[int] = set()
        """The ids of players' forwarded messages, which only they can put in the story."""

    def reconcile(
        self, authorship: Authorship, messages: Sequence[Message], stored: Sequence[Passage], known_to: int
    ) -> list[Revision]:
        """`stored` spans the same ids as `messages`. Any after `known_to` may be newer than they are."""
        by_id, passages = {each.id: each for each in messages}, {each.id: each for each in stored}
        revisions: list[Revision] = []
        for id_ in sorted(by_id.keys() | passages.keys(), reverse=True):
            message, old = by_id.get(id_), passages.get(id_)
            if id_ <= authorship.timeline.opened and not self._is_past_the_start:
                self._is_past_the_start = True
                self.deletions.at_old_end()
            if message is None:
                is_new = old and old.place == "channel"
                if old and (not is_new or ((old.has_words or old.damaged) and id_ <= known_to)):
                    self.deletions.gone(old)
                continue
            self.deletions.present(message, is_said=bool(old and old.source == "said"))
            new = self._updated(authorship, message.post, old) if message.post else None
            if new and (new != old or (old.place, old.written) != (new.place, new.written)):
                revisions.append((old, new))
        return revisions

    def _updated(self, authorship: Authorship, post: Post, old: Passage | None) -> Passage | None:
        if old is None:
            return self._gathered(authorship, post)
        unanswered = old.source == "chat" and authorship.answer_of(old.author_id or 0) is None
        if old.damaged:
            return None if unanswered else authorship.repaired(post, old)
        if not old.has_words:
            return None
        new = replace(authorship.revised(post, old), place="channel")
        # After a restore, an edit waits for a yes, and the words that it replaced must go.
        waits = unanswered and new.text != old.text and post.edited and authorship.could_gather(old)
        if waits or not new.has_words:
            self.emptied.append(old)
            return None
        return new

    def _gathered(self, authorship: Authorship, post: Post) -> Passage | None:
        if post.user_id is None and authorship.is_story_time(post.id) and not authorship.voice_of(post):
            self.unclaimed[post.name] = None
        if authorship.is_unkept_forward(post):
            self.forwards.add(post.id)
        passage = authorship.gathered(post) if self.room > 0 else None
        self.room -= passage is not None
        return passage
