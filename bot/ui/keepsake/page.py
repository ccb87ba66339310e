"""A volume as one HTML file with no scripts, which loads nothing and prints well."""

import io
from base64 import b64encode
from importlib.resources import files

from markupsafe import Markup

from bot.ui.keepsake.markup import COVERED, PORTRAIT, environment
from bot.ui.keepsake.volume import Edition, Volume

MOST_BYTES = 8 * 1024 * 1024
"""Of a volume's page, whatever Discord would allow: a phone's browser labours over more."""

# Focus uncovers it, which takes a tap or the Tab key and no script.
_SPOILER = r'<span class="spoiler" tabindex="0" title="Spoiler"><span>\1</span></span>'


def web_page(volume: Volume) -> bytes:
    template = environment(volume.edition.templates).get_template("page.html")
    file = io.BytesIO()
    template.stream(
        volume=volume,
        edition=volume.edition,
        finished=lambda html: Markup(finished(html, volume.edition)),
        font=_font,
        embedded=_embedded,
    ).dump(file, "utf-8")
    return file.getvalue()


def finished(html: str, edition: Edition) -> str:
    html = COVERED.sub(_SPOILER, str(html))  # As Markup, it would escape what is put into it.
    return PORTRAIT.sub(lambda found: f'<img src="{_embedded(edition.portraits[int(found[1])])}"', html)


def _embedded(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _font(name: str) -> str:
    return b64encode((files("font_source_serif_pro") / "files" / name).read_bytes()).decode()
