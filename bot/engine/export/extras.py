"""What a story has beside its passages: portraits, and its book's details and pictures."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.engine.export.layout import DETAIL, PICTURE, PORTRAIT, StoredDetail, StoredPicture, StoredPortrait
from bot.engine.story.archive import Archive
from bot.engine.story.service import Stories
from bot.engine.view import View
from bot.store.queries.story.book_details import Detail
from bot.store.queries.story.pictures import BookPicture
from bot.store.queries.story.portraits import Portrait

T = TypeVar("T")
Lines = AsyncIterator[list[bytes]]
"""Batches of a list's items, each of which is JSON already."""


@dataclass(frozen=True)
class Extras:
    portraits: Sequence[Portrait] = ()
    details: Sequence[Detail] = ()
    pictures: AsyncIterator[BookPicture] | None = None
    """They are read one at a time, as they are written."""

    @classmethod
    async def seen_by(cls, stories: Stories, view: View) -> "Extras":
        portraits, details = await stories.portraits.seen_by(view), await stories.details.seen_by(view)
        return cls(portraits, details, stories.pictures.seen_by(view))

    @classmethod
    async def added_by(cls, archive: Archive, table_id: int, user_id: int) -> "Extras":
        return cls(
            [each for each in await archive.portraits.at(table_id) if each.author_id == user_id],
            [each for each in await archive.details.at(table_id) if each.author_id == user_id],
            archive.pictures.at(table_id, user_id=user_id),
        )

    def lists(self) -> dict[str, Lines]:
        """By their keys in the file."""
        return {
            "portraits": _lines(self.portraits, lambda each: PORTRAIT.dump_json(StoredPortrait.of(each))),
            "details": _lines(self.details, lambda each: DETAIL.dump_json(StoredDetail.of(each))),
            "pictures": self._picture_lines(),
        }

    async def _picture_lines(self) -> Lines:
        if self.pictures:
            async for picture in self.pictures:
                yield [PICTURE.dump_json(StoredPicture.of(picture))]


async def _lines(items: Iterable[T], dump: Callable[[T], bytes]) -> Lines:
    for item in items:
        yield [dump(item)]
