"""The templates, and how players' words get into them.

Everything is rendered once, as XHTML. Each format then fills in two things in its own way: `<spoiler>`
elements and images. Typed text is escaped, so it can pass for neither.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.language import current, listed
from bot.language.sentences import filled
from bot.ui.drawing import die, look
from bot.ui.drawing.colours import ink_on, visible_on
from bot.ui.keepsake.typography import book_tokens, curled, story_language, with_emoji_named
from bot.ui.message.markdown import rendered, xml_safe
from bot.ui.message.mentions import readable
from bot.ui.message.text import SPOILER, without_spoilers

SPOILER_ELEMENT = re.compile(r"<spoiler>(.*?)(?:</spoiler>|\Z)", re.DOTALL)
IMAGE = re.compile(r'<img src="([\w-]+\.(?:jpg|png))"')


def prose(text: str) -> Markup:
    """A passage, or anything else long enough to have paragraphs and italics."""
    return Markup(rendered(book_tokens(text), cover=lambda words: f"<spoiler>{words}</spoiler>"))


def inline_html(text: str) -> Markup:
    """A name or another short field. It forms no markup but its spoilers, and may run right to left."""
    parts = enumerate(map(escape, curled(SPOILER.split(_in_words(text)))))
    covered = "".join(f"<spoiler>{part}</spoiler>" if place % 2 else part for place, part in parts)
    return Markup(f"<bdi>{covered}</bdi>")


def plain_text(text: str) -> str:
    """For titles, pictures and attributes, where nothing can be covered."""
    return curled([" ".join(without_spoilers(_in_words(text)).split())])[0]


def media_type(image: str) -> str:
    return "image/png" if image.endswith(".png") else "image/jpeg"


def is_right_to_left(text: str) -> bool:
    """By its first letter, as a browser judges one paragraph."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _in_words(text: str) -> str:
    return with_emoji_named(xml_safe(readable(text)))


def _tr(template: str, /, **blanks: Any) -> Markup:
    return _filled(current().catalog.gettext(template), blanks)


def _trn(one: str, many: str, n: int, /, **blanks: Any) -> Markup:
    return _filled(current().catalog.ngettext(one, many, n), {"n": n, **blanks})


def _trc(context: str, template: str, /, **blanks: Any) -> Markup:
    return _filled(current().catalog.pgettext(context, template), blanks)


def _listed(items: Iterable[str]) -> Markup:
    return Markup(listed(map(escape, items)))


def _filled(sentence: str, blanks: Mapping[str, Any]) -> Markup:
    """The sentence is text. Markup comes only in its blanks, and stays markup in a list of them."""

    def safe(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(escape, value))
        return value if isinstance(value, int | float) else escape(value)

    # An attribute may hold the sentence. Ours are all in double quotes.
    escaped = html.escape(sentence.replace("'", "’"), quote=False).replace('"', "&quot;")
    return Markup(filled(escaped, {k: safe(v) for k, v in blanks.items()}))


def macros(package: str, template: str = "story.html") -> Any:
    return environment(package).get_template(template).module


@cache
def environment(package: str) -> Environment:
    """The game's own templates come first, and the shared ones fill the gaps."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package, "."), PackageLoader("bot.ui.keepsake")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        prose=prose,
        inline_html=inline_html,
        plain_text=plain_text,
        listed=_listed,
        is_right_to_left=is_right_to_left,
        media_type=media_type,
        css=look.css,
        on_paper=cache(lambda colour: look.css(visible_on(look.IVORY, colour))),
        ink_on=lambda colour: look.css(ink_on(colour)),
    )
    templates.globals.update(
        look=look,
        language=story_language,
        outlines=die.OUTLINES,
        pips=die.PIPS,
        tr=_tr,
        trn=_trn,
        trc=_trc,
    )
    return templates
