"""A volume as an EPUB 3 file, with the older table of contents too for the e-readers that need it."""

import io
import re
import uuid
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from markupsafe import Markup

from bot.ui.keepsake.cover import cover_picture
from bot.ui.keepsake.markup import IMAGE, SPOILER_ELEMENT, environment, macros
from bot.ui.keepsake.volume import RenderedChapter, Volume

NOTE_BYTES = 700
"""Ample for what a spoiler's own file adds to the book, beyond its words."""
_FILE_CHARACTERS = 100_000
"""An e-reader lays out a whole file before it shows a page of it."""


@dataclass
class Document:
    name: str
    linear: bool
    """False for what is reached only by a link, and passed over in turning the pages."""


@dataclass
class _Epub:
    volume: Volume
    archive: zipfile.ZipFile
    documents: list[Document] = field(default_factory=list)
    images: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.files = macros(self.volume.book.templates, "epub.html")

    def add(self, name: str, content: str | bytes) -> None:
        self.archive.writestr(f"book/{name}", content)

    def add_document(self, name: str, title: str, body: str) -> None:
        """An e-reader may replace every colour, so a spoiler is not hidden but moved to a note.

        Each note has its own file, since some e-readers have neither pop-ups nor page breaks.
        """
        notes: list[Markup] = []

        def to_note(spoiler: re.Match[str]) -> str:
            notes.append(Markup(spoiler[1]))
            return str(self.files.spoiler_link(name, len(notes)))

        self._add_xhtml(name, title, SPOILER_ELEMENT.sub(to_note, body), linear=True)
        for number, note in enumerate(notes, 1):
            page = self.files.spoiler(name, number, note)
            self._add_xhtml(f"{name}-spoiler-{number}", title, page, linear=False)

    def _add_xhtml(self, name: str, title: str, body: str, *, linear: bool) -> None:
        self.images.update(IMAGE.findall(body))
        self.documents.append(Document(name, linear))
        self.add(f"{name}.xhtml", self.files.document(title, Markup(body)))


def epub(volume: Volume) -> bytes:
    file, book = io.BytesIO(), volume.book
    parts = macros(book.templates, "parts.html")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        package = _Epub(volume, archive)
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", package.files.container())
        package.add("style.css", environment(book.templates).get_template("epub.css").render(book=book))
        package.add("cover.jpg", cover_picture(book.cover, volume.label))
        package.add_document("cover", volume.title, package.files.cover(volume))
        package.add_document("title", volume.title, package.files.title_page(volume))
        if book.cover.dedication and volume.number == 1:
            package.add_document("dedication", volume.title, package.files.dedication(book))
        for number, chapter in enumerate(volume.chapters, 1):
            for part, body in enumerate(_files_of(chapter, parts.heading(chapter)), 1):
                package.add_document(f"chapter-{number}-{part}", volume.title, body)
        has_notes = not all(each.linear for each in package.documents)
        package.add_document("colophon", volume.title, package.files.colophon(volume, has_notes))
        images = sorted(package.images - {"cover.jpg"})
        for name in images:
            package.add(name, book.images[name])
        identifier = _identifier(volume)
        # Posts, edits and portraits change a book without a move, and a library goes by this date.
        modified = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        package.add("contents.xhtml", package.files.contents(volume))
        package.add("contents.ncx", package.files.ncx_contents(volume, identifier))
        package.add(
            "package.opf",
            package.files.package(volume, identifier, modified, package.documents, images),
        )
    return file.getvalue()


def _files_of(chapter: RenderedChapter, heading: str) -> Iterator[str]:
    pieces, length = [heading], 0
    for piece in chapter.pieces:
        if length > _FILE_CHARACTERS:
            yield "\n".join(pieces)
            pieces, length = [], 0
        pieces.append(piece)
        length += len(piece)
    yield "\n".join(pieces)


def _identifier(volume: Volume) -> str:
    """The same for every copy, so that a library takes a later one for a new edition of the same book."""
    table = volume.book.table
    return uuid.uuid5(uuid.NAMESPACE_URL, f"tableside:{table.id}:{table.body.started_at}:{volume.number}").urn
