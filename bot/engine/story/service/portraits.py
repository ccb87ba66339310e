"""Characters' portraits, and who may see them."""

from dataclasses import replace
from typing import Any

from bot.engine.story.manuscript import Manuscript
from bot.engine.table import Table
from bot.engine.view import View
from bot.store.queries.story.portraits import Portrait


class Portraits:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._store = manuscript, manuscript.archive.portraits

    async def of(self, table: Table[Any], character: int) -> bytes | None:
        return next((each.image for each in await self._store.at(table.id, character=character)), None)

    async def set(self, table: Table[Any], character: int, user_id: int, image: bytes, moment: int) -> None:
        await self._store.save(table.id, [Portrait(character, user_id, image, moment)])
        self._manuscript.engine.database.vacuum_soon()

    async def remove(self, table: Table[Any], *characters: int) -> None:
        await self._store.delete(table.id, characters)
        self._manuscript.engine.database.vacuum_soon()

    async def copy(self, source: View, original: int, table: Table[Any], character: int, moment: int) -> None:
        """It stays its uploader's, so that their erasure reaches it."""
        portraits = (each for each in await self.seen_by(source) if each.character == original)
        await self._store.save(
            table.id, [replace(each, character=character, written=moment) for each in portraits]
        )

    async def seen_by(self, view: View, *, as_public: bool = False) -> list[Portrait]:
        """One that was set while its character was offstage is a lead seat's secret until they return."""
        portraits = [
            each
            for each in await self._store.at(view.table.id)
            if (each.written <= view.until if each.written else not view.is_cut_short)
        ]
        if not portraits or (view.seat in view.table.rules.lead_seats and not as_public):
            return portraits
        authorship = await self._manuscript.authorship(view.table)
        timeline, on_stage = authorship.timeline, {role.id for role in authorship.cast}

        def is_public(portrait: Portrait) -> bool:
            known = [
                pair for pair in timeline.roles.get(portrait.character, ()) if pair[0] <= view.table.version
            ]
            if not known:
                return portrait.character in on_stage
            version, role = known[-1]
            return role.standing != "offstage" or 0 < (portrait.written or 0) < timeline.id_of(version)

        return list(filter(is_public, portraits))

    async def drop_undone(self, table: Table[Any]) -> None:
        """The next character to be made takes an undone one's id, and must not take their face."""
        if portraits := await self._store.at(table.id):
            authorship = await self._manuscript.authorship(table)
            known = {
                role.id for role in authorship.timeline.storyline.cast(table)
            } | authorship.characters.keys()
            if undone := {portrait.character for portrait in portraits} - known:
                await self.remove(table, *undone)
