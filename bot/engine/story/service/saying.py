"""A `/say` is stored before it is posted. If the bot dies in between, what became of it is settled later."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from bot.engine.story.archive import passage_row
from bot.engine.story.authorship import Authorship, Post, Voice
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import Passage, id_at, time_of
from bot.engine.story.service.editing import Editing
from bot.engine.table import Table

_RETYPED_WITHIN = 7 * 24 * 3600


def last_reply_to(interaction_id: int) -> int:
    """The moment at which its token expires."""
    return id_at(time_of(interaction_id) + 15 * 60)


class Saying:
    def __init__(self, manuscript: Manuscript, editing: Editing) -> None:
        self._archive, self._editing = manuscript.archive, editing
        self._being_posted: set[int] = set()

    @asynccontextmanager
    async def stored(self, authorship: Authorship, post: Post, voice: Voice) -> AsyncIterator[Passage]:
        """It has its interaction's id until `shown_as`, which belongs in the block."""
        said = replace(authorship.passage(post, voice, "said"), channel_id=None, place="unconfirmed")
        self._being_posted.add(said.id)
        try:
            await self._editing.add(authorship.table, said)
            yield said
        finally:
            self._being_posted.discard(said.id)

    async def shown_as(
        self, table: Table[Any], said: Passage, message_ids: Sequence[int], *, public: bool = True
    ) -> Passage:
        shown = replace(said, id=message_ids[0], continued=tuple(message_ids[1:]), place="elsewhere")
        if public:
            shown = replace(shown, channel_id=said.thread or table.channel_id, place="channel")
        await self._archive.rows.move(table.id, said.id, passage_row(shown))
        return shown

    async def cut_off(self, table: Table[Any], user_id: int, moment: int) -> list[Passage]:
        """The writer's latest that a crash left unconfirmed."""
        first = id_at(time_of(moment) - _RETYPED_WITHIN)
        found = await self._archive.between(
            table.id, first, user_id=user_id, place="unconfirmed", left_out=False
        )
        return [each for each in found if each.id not in self._being_posted and not each.damaged]

    async def shown_in(self, table: Table[Any], message_id: int, interaction_id: int) -> Passage | None:
        """The one that this reply of the bot's shows, in whole or in part."""
        last = min(message_id, last_reply_to(interaction_id))
        for each in await self._archive.between(table.id, interaction_id, last, source="said"):
            if message_id in (each.id, *each.continued) or each.id == interaction_id:
                return each
        return None
