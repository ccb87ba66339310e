"""The pictures that a book's writers have chosen for it, and who may see them."""

from collections.abc import AsyncIterator

from bot.engine.story.manuscript import Manuscript
from bot.engine.view import View
from bot.store.queries.pictures import BookPicture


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
