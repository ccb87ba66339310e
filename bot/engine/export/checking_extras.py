"""Checks an import's portraits, details and pictures as they are read."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace

from bot.engine.export.parsing import at, too_many_items
from bot.engine.export.reading import ExportFile
from bot.engine.export.unpacking import BadFile
from bot.engine.export.values import MISSING, not_one_of, too_long
from bot.engine.story.book_details import LONGEST, STORY_LANGUAGES
from bot.engine.story.images.picture import MOST_PICTURES, checked_picture
from bot.engine.story.images.portrait import checked_portrait
from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.language import Plural, Text
from bot.store.queries.story.book_details import Detail
from bot.store.queries.story.pictures import COVER, BookPicture
from bot.store.queries.story.portraits import Portrait

_MOST_REMADE = 10
"""In each list, of the images that the bot did not make. Each can take seconds, and uploads wait for it."""
_JPEG = b"\xff\xd8"


def checked_portraits(export: ExportFile) -> Iterator[Portrait]:
    characters = _Distinct(Text("At {place}: an earlier portrait is of the same character."))
    images = _Images(
        checked_portrait,
        Plural(
            "At {place}: a file may hold {n} portrait that I did not make. "
            "Set the others with /character portrait.",
            "At {place}: a file may hold {n} portraits that I did not make. "
            "Set the others with /character portrait.",
            _MOST_REMADE,
        ),
    )
    for index, portrait in enumerate(export.portraits()):
        characters.add(portrait.character, at("portraits", index, "character"))
        yield replace(portrait, image=images.checked(portrait.image, at("portraits", index, "image")))


def checked_details(export: ExportFile) -> Iterator[Detail]:
    named = _Distinct(Text("At {place}: an earlier one names the same thing."))
    for index, stored in enumerate(export.details()):
        if stored.kind == "pen_name" and stored.author_id is None:
            raise BadFile(MISSING, place=at("details", index, "author_id"))
        if stored.kind == "chapter" and stored.chapter is None:
            raise BadFile(MISSING, place=at("details", index, "chapter"))
        if stored.kind != "chapter" and stored.chapter is not None:
            raise BadFile(
                "At {place}: only a chapter's name has a chapter.", place=at("details", index, "chapter")
            )
        if stored.kind == "thread" and stored.thread is None:
            raise BadFile(MISSING, place=at("details", index, "thread"))
        if stored.kind != "thread" and stored.thread is not None:
            raise BadFile(
                "At {place}: only a thread's name has a thread.", place=at("details", index, "thread")
            )
        detail = stored.detail()
        named.add((detail.kind, detail.number), at("details", index))
        yield replace(detail, text=_checked_text(detail, at("details", index, "text")))


def checked_pictures(export: ExportFile, writers: Mapping[int, int | None]) -> Iterator[BookPicture]:
    """`writers` has the account that wrote each post of the story, by the post's id."""
    ids, posted = _Distinct(Text("At {place}: an earlier picture has the same id.")), 0
    images = _Images(
        checked_picture,
        Plural(
            "At {place}: a file may hold {n} picture that I did not make. Take the others out.",
            "At {place}: a file may hold {n} pictures that I did not make. Take the others out.",
            _MOST_REMADE,
        ),
    )
    for index, picture in enumerate(export.pictures()):
        ids.add(picture.id, at("pictures", index, "id"))
        _check_post(picture, writers, index)
        if (posted := posted + (picture.id != COVER)) > MOST_PICTURES:
            raise too_many_items("pictures", MOST_PICTURES)
        yield replace(picture, image=images.checked(picture.image, at("pictures", index, "image")))


def _checked_text(detail: Detail, place: str) -> str:
    text = tidy(detail.text, lines=detail.kind == "dedication")
    if detail.kind == "language" and text not in STORY_LANGUAGES:
        raise not_one_of(place, list(STORY_LANGUAGES))
    if len(text) > LONGEST[detail.kind]:
        raise too_long(place, LONGEST[detail.kind])
    return text


def _check_post(picture: BookPicture, writers: Mapping[int, int | None], index: int) -> None:
    """A picture is its post's writer's, so that their erasure takes both."""
    place = at("pictures", index, "passage_id")
    if (picture.id == COVER) != (picture.passage_id is None):
        raise BadFile("At {place}: only the cover, whose id is 0, has no passage.", place=place)
    if picture.passage_id is None:
        return
    if picture.passage_id not in writers:
        raise BadFile("At {place}: the story has no such post, or leaves it out.", place=place)
    if picture.author_id != writers[picture.passage_id]:
        raise BadFile(
            "At {place}: it should be the same as its passage's.", place=at("pictures", index, "author_id")
        )


class _Distinct:
    def __init__(self, repeated: Text) -> None:
        self._repeated, self._seen = repeated, set[Hashable]()

    def add(self, key: Hashable, place: str) -> None:
        if key in self._seen:
            raise BadFile.of(self._repeated(place=place))
        self._seen.add(key)


class _Images:
    def __init__(self, check: Callable[[bytes], bytes], too_many_remade: Text) -> None:
        self._check, self._too_many_remade, self._remade = check, too_many_remade, 0

    def checked(self, image: bytes, place: str) -> bytes:
        if not image.startswith(_JPEG):  # Other formats can unpack to a hundred megabytes from a few bytes.
            raise BadFile("At {place}: it should be a JPEG picture.", place=place)
        try:
            checked = self._check(image)
        except Refusal as error:
            raise BadFile("At {place}: it is damaged, or too large a picture.", place=place) from error
        self._remade += checked != image
        if self._remade > _MOST_REMADE:
            raise BadFile.of(self._too_many_remade(place=place))
        return checked
