"""The pictures that a book's writers have chosen for it, and who may see them."""

from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from bot.engine.story.authorship import Authorship, Post, Voice
from bot.engine.story.images.picture import MOST_PICTURES
from bot.engine.story.images.posted import File, Posted, is_illustrated, is_picture
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import Passage
from bot.engine.story.service.editing import Editing
from bot.engine.table import Table
from bot.engine.view import View
from bot.games.protocol import Refusal
from bot.language import Plural, Text
from bot.store.queries.story.pictures import COVER, BookPicture, Listed

_FULL = Plural(
    "This book has {n} picture, which is all that it holds. Take one out to make room.",
    "This book has {n} pictures, which is all that it holds. Take one out to make room.",
    MOST_PICTURES,
)
NOT_THEIRS = Text("Only whoever posted a picture can put it in the book.")
_CHANGED = Text("That post changed or left the story just now, so its picture was not put in.")


class Pictures:
    def __init__(self, manuscript: Manuscript, editing: Editing) -> None:
        self._manuscript, self._archive = manuscript, manuscript.archive
        self._editing = editing
        self.posted = manuscript.posted

    async def seen_by(self, view: View) -> AsyncIterator[BookPicture]:
        """The cover, and those of the passages that are in the story and that the reader may have."""
        if not view.has_held_seat:
            return
        async for picture in self._archive.pictures.at(view.table.id):
            passage = await self._archive.passage(view.table.id, picture.passage_id or 0)
            is_told = passage and not passage.left_out and view.may_read(passage)
            if view.may_have(picture.written, picture.author_id) and (is_told or picture.passage_id is None):
                yield picture

    async def chosen(self, table: Table[Any], passage_id: int) -> list[Listed]:
        """Also if the passage is left out, and they are hidden with it."""
        return [
            each for each in await self._archive.pictures.listed(table.id) if each.passage_id == passage_id
        ]

    async def images(self, table: Table[Any], passage_id: int) -> dict[int, bytes]:
        return {
            each.id: each.image async for each in self._archive.pictures.at(table.id, passage_id=passage_id)
        }

    async def illustrated(self, table: Table[Any], user_id: int, *, everyones: bool) -> list[Passage]:
        """In order, a writer's passages that came with pictures. `everyones` adds any that has one chosen."""
        chosen = {each.passage_id for each in await self._archive.pictures.listed(table.id)}
        found = {
            each.id: each
            async for batch in self._archive.passages(table.id, user_id=user_id)
            for each in batch
            if is_illustrated(each, chosen)
        }
        for id_ in chosen - found.keys() if everyones else ():
            if passage := await self._archive.passage(table.id, id_):
                found[id_] = passage
        return sorted(found.values(), key=lambda each: each.id)

    async def with_unchosen(self, table: Table[Any], passages: Collection[Passage]) -> set[int]:
        """The ids of those that came with more pictures than have been chosen."""
        chosen = Counter(each.passage_id for each in await self._archive.pictures.listed(table.id))
        return {each.id for each in passages if sum(map(is_picture, each.attachments)) > chosen[each.id]}

    async def follow(self, authorship: Authorship, posted: Posted) -> None:
        """Catches up with files that an edit has removed, which no reading sees without Message Content."""
        table, names = authorship.table, attachment_names(authorship, posted.post)
        stored = await self._archive.passage(table.id, posted.post.id)
        if stored and stored.has_words and stored.attachments != names and (names or stored.text):
            written = max(stored.written, posted.post.edited)
            now = replace(stored, attachments=names, file_ids=tuple(posted.post.file_ids), written=written)
            await self._manuscript.save(table, [(stored, now)])

    @asynccontextmanager
    async def passage_for(self, authorship: Authorship, post: Post, user_id: int) -> AsyncIterator[Passage]:
        """A post that is not in the story is kept, as its writer asks, unless no picture comes of it."""
        table = authorship.table
        if not await self._archive.passage(table.id, post.id):
            await self._editing.gather_now(authorship, post)
        if stored := await self._archive.passage(table.id, post.id):
            _check_theirs(stored, user_id)
            yield stored
            return
        is_talk = bool(post.text and not authorship.sifted_post(post).story)
        kept = await self._editing.keep(authorship, replace(post, text="") if is_talk else post, user_id)
        try:
            yield kept
        finally:
            is_wanted = (await self._manuscript.authorship(table)).gathered(post) or await self.chosen(
                table, post.id
            )
            if not is_wanted and await self._archive.passage(table.id, post.id) == kept:
                await self._manuscript.delete(table.id, [post.id])

    async def check_may_choose(self, authorship: Authorship, post: Post, user_id: int) -> None:
        if stored := await self._archive.passage(authorship.table.id, post.id):
            _check_theirs(stored, user_id)
        elif (voice := authorship.voice_of(post)) is None or voice.user_id != user_id:
            raise Refusal(NOT_THEIRS)
        elif authorship.is_ours(post.forwarded_from):
            raise Refusal(
                "That message was forwarded from this channel. Choose the original's picture instead."
            )

    async def check_room(self, table: Table[Any], file_id: int) -> None:
        if len(set(await self._archive.pictures.ids(table.id)) - {COVER, file_id}) >= MOST_PICTURES:
            raise Refusal(_FULL)

    async def put_in(
        self, table: Table[Any], passage: Passage, file: File, image: bytes, moment: int
    ) -> None:
        """The image is from `picture_from`, and the passage is as it was before that began."""
        picture = BookPicture(file.id, passage.id, passage.author_id, file.name, image, moment)
        async with self._manuscript.engine.locks[table.id]:  # Two players can press at once.
            await self.check_room(table, file.id)
            is_listed = file.name in passage.attachments
            if not (is_listed and await self._archive.add_picture(table.id, picture, passage)):
                raise Refusal(_CHANGED)

    async def clear_of_suspicion(self, table: Table[Any], passage_id: int) -> None:
        """Proofread would tick a short caption as chatter, and its picture would go out with it."""
        stored = await self._archive.passage(table.id, passage_id)
        if stored and stored.source == "chat" and await self.chosen(table, passage_id):
            await self._manuscript.save(table, [(stored, replace(stored, proofread=True))])

    async def take_out(self, table: Table[Any], ids: Collection[int]) -> None:
        await self._archive.pictures.delete(table.id, ids)

    async def set_cover(self, table: Table[Any], user_id: int, image: bytes, moment: int) -> None:
        """The image is from `picture_from`."""
        if not await self._archive.add_picture(
            table.id, BookPicture(COVER, None, user_id, "", image, moment), None
        ):
            raise Refusal("You are no longer in this game, so its cover was not changed.")
        self._manuscript.engine.database.vacuum_soon()

    async def remove_cover(self, table: Table[Any]) -> None:
        await self.take_out(table, [COVER])


def attachment_names(authorship: Authorship, post: Post) -> tuple[str, ...]:
    """As its passage would list them, whoever's it is and whatever its words."""
    return authorship.passage(replace(post, text=""), Voice(post.user_id or post.id), "kept").attachments


def _check_theirs(passage: Passage, user_id: int) -> None:
    if passage.author_id != user_id:
        raise Refusal(NOT_THEIRS)
    if passage.left_out:
        raise Refusal("That post is left out of the story. Put it back first, and then choose its picture.")
