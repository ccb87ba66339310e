"""The pictures that a book's writers have chosen for it, and who may see them."""

from collections.abc import AsyncIterator
from typing import Any

from bot.engine.story.manuscript import Manuscript
from bot.engine.table import Table
from bot.engine.view import View
from bot.store.queries.pictures import COVER, BookPicture


class Pictures:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._archive = manuscript, manuscript.archive

    async def seen_by(self, view: View) -> AsyncIterator[BookPicture]:
        """The cover, and those of the passages that are in the story and that the reader may have."""
        if not view.has_held_seat:
            return
        async for picture in self._archive.pictures.at(view.table.id):
            passage = await self._archive.passage(view.table.id, picture.passage_id or 0)
            is_told = passage and not passage.left_out and view.may_read(passage)
            if picture.written <= view.until and (is_told or picture.passage_id is None):
                yield picture

    async def set_cover(self, table: Table[Any], user_id: int, image: bytes, moment: int) -> None:
        """The image is from `picture_from`."""
        await self._archive.pictures.save(table.id, [BookPicture(COVER, None, user_id, "", image, moment)])
        self._manuscript.engine.database.vacuum_soon()

    async def remove_cover(self, table: Table[Any]) -> None:
        await self._archive.pictures.delete(table.id, [COVER])
        self._manuscript.engine.database.vacuum_soon()
