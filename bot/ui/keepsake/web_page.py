"""A volume as one HTML file with no scripts, which loads nothing and prints well."""

import io
from base64 import b64encode
from importlib.resources import files

from markupsafe import Markup

from bot.ui.keepsake.cover import palette_of
from bot.ui.keepsake.markup import IMAGE, SPOILER_ELEMENT, environment, macros, media_type
from bot.ui.keepsake.volume import Book, Volume

MOST_BYTES = 8 * 1024 * 1024
"""Of a volume's page, whatever Discord would allow: a phone's browser labours over more."""


def web_page(volume: Volume) -> bytes:
    template = environment(volume.book.templates).get_template("web_page.html")
    file = io.BytesIO()
    template.stream(
        volume=volume,
        book=volume.book,
        palette=palette_of(volume.book.cover),
        for_web=lambda html: Markup(for_web(html, volume.book)),
        font=_font,
        embedded=_embedded,
    ).dump(file, "utf-8")
    return file.getvalue()


def for_web(html: str, book: Book) -> str:
    """Fills in the spoilers and images."""
    spoiler = macros(book.templates, "parts.html").web_spoiler
    html = SPOILER_ELEMENT.sub(lambda found: str(spoiler(Markup(found[1]))), str(html))
    return IMAGE.sub(lambda found: f'<img src="{_embedded(book.images[found[1]], found[1])}"', html)


def _embedded(image: bytes, name: str = ".jpg") -> str:
    return f"data:{media_type(name)};base64,{b64encode(image).decode()}"


def _font(name: str) -> str:
    return b64encode((files("font_source_serif_pro") / "files" / name).read_bytes()).decode()
