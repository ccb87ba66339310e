"""A book's title, chapter names and pen names, and who may see them."""

from bot.engine.story.manuscript import Manuscript
from bot.engine.view import View
from bot.store.queries.book_details import Detail


class Details:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._store = manuscript, manuscript.archive.details

    async def seen_by(self, view: View) -> list[Detail]:
        """They are story, so they go to those who may read passages, and up to the same moment."""
        stored = await self._store.at(view.table.id) if view.has_held_seat else []
        return [each for each in stored if each.written <= view.until]
