"""Finding passages, and as much of a story as one reader may have."""

import asyncio
from contextlib import aclosing
from dataclasses import replace
from typing import Any, Literal

from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import Passage, PassagePlace, id_in_move, move_of, time_of
from bot.engine.story.story import CompressedPassages, without_proxy_originals
from bot.engine.table import Table
from bot.engine.view import View
from bot.store.queries.story.passages import LAST_ID, Count

Selection = Literal["mine", "kept", "all"]
"""An account's own passages, those of its posts that were kept one at a time, or everyone's."""


class Reader:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._archive = manuscript, manuscript.archive

    async def passage(self, table: Table[Any], passage_id: int) -> Passage | None:
        return await self._archive.passage(table.id, passage_id)

    async def narration_shown_at(self, table: Table[Any], moment: int) -> list[Passage]:
        """That of the last move before the moment."""
        version = (await self._manuscript.authorship(table)).timeline.version_before(moment)
        return await self._archive.between(
            table.id, id_in_move(version), id_in_move(version + 1) - 1, place="move"
        )

    async def narration_on_panel(self, table: Table[Any]) -> list[Passage]:
        timeline = (await self._manuscript.authorship(table)).timeline
        ids = timeline.last_on(timeline.storyline.topics_on_panel(table))
        return [passage for id_ in ids if (passage := await self.passage(table, id_))]

    async def table_of(self, latest: Table[Any], message_id: int) -> Table[Any]:
        """The game that was being played when a message was posted, which may not be its channel's last."""
        if message_id > latest.id or await self.passage(latest, message_id):  # It may have been imported.
            return latest
        earlier = await self._archive.stories.played_at(latest.channel_id, message_id, time_of(message_id))
        return (earlier and await self._manuscript.engine.load(earlier)) or latest

    async def counts(self, table: Table[Any], user_id: int, until: int = LAST_ID) -> list[Count]:
        """Of the passages that are in the story, and any of the account's own that are withheld."""
        counts = await self._archive.rows.counts(table.id, until, reader=user_id)
        return [each for each in counts if not each.left_out]

    async def is_full(self, table: Table[Any]) -> bool:
        return await self._manuscript.room(table) <= 0

    async def ids(self, table: Table[Any], user_id: int, selection: Selection) -> list[int]:
        """Newest first."""
        rows, timeline = self._archive.rows, (await self._manuscript.authorship(table)).timeline
        equal = {"mine": {"user_id": user_id}, "kept": {"user_id": user_id, "source": "kept"}, "all": {}}
        ids = await rows.ids(table.id, **equal[selection])  # type: ignore[arg-type]
        if selection == "kept":
            ids |= await rows.ids(table.id, user_id=user_id, source="quoted")
        ids -= await rows.ids(table.id, place="deleted")
        if selection == "all":
            ids -= await rows.withheld_ids(table.id)
        in_moves = await rows.ids(table.id, place="move")

        def moment(id_: int) -> tuple[int, int]:
            return timeline.id_of(min(move_of(id_)[0], timeline.version)) if id_ in in_moves else id_, id_

        return sorted(ids, key=moment, reverse=True)

    async def damaged(self, table: Table[Any]) -> list[Passage]:
        batches = self._archive.passages(table.id, left_out=False)
        return [passage async for batch in batches for passage in batch if passage.damaged]

    async def posts(self, view: View) -> CompressedPassages:
        """For a book, whose moves bring their own narration."""
        authorship, stored = await self._manuscript.authorship(view.table), CompressedPassages()
        if view.has_held_seat:
            async for batch in self._archive.passages(view.table.id, left_out=False):
                stored.extend(
                    each for each in batch if view.may_read(each) and each.has_words and not each.in_move
                )
        told = map(authorship.told, without_proxy_originals(stored))
        return await asyncio.to_thread(CompressedPassages, (each for each in told if each.has_words))

    async def latest(self, view: View, most: int) -> list[Passage]:
        """The last passages of every source that have text, with any that are damaged."""
        authorship, found = await self._manuscript.authorship(view.table), list[Passage]()
        places: tuple[PassagePlace, ...] = ("channel", "cleared", "elsewhere", "unconfirmed", "move")
        for place in places if view.has_held_seat else ():
            batches = self._archive.passages(view.table.id, newest_first=True, place=place, left_out=False)
            enough = len(found) + 2 * most
            async with aclosing(batches):
                async for batch in batches:
                    for each in batch:
                        told = authorship.told(each)
                        if each.damaged and not each.in_move:
                            told = replace(each, after=authorship.timeline.version_before(each.id))
                        is_told = (told.text or told.damaged) and authorship.timeline.stands(each)
                        if is_told and view.may_read(each) and len(found) < enough:
                            found.append(told)
                    if len(found) == enough:
                        break
        return list(without_proxy_originals(sorted(found, key=lambda each: each.position)))[-most:]
