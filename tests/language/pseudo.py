"""A pseudo-language: English in Cyrillic letters, with Greek lists and dates. Players type in Greek letters.

So any Latin word that the bot shows has missed translation.
"""

import io
import re
import string
from functools import cache
from gettext import GNUTranslations

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bot.language.catalogs import Language
from testkit.sentences import extracted

CODE = "el"

_CYRILLIC, _GREEK = "абвгдежзиклмнопрстуфхцчшщэ", "αβγδεζηθικλμνξοπρστυφχψωάέ"
_TO_PSEUDO = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_TO_ENGLISH = {ord(new): old for old, new in ((k, chr(v)) for k, v in _TO_PSEUDO.items())}
_TO_GREEK = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|<[^<>\s]*>)")
"""What a translator leaves alone: blanks, code and Discord's codes."""


def in_pseudo(template):
    parts = _KEPT.split(template)
    return "".join(part if n % 2 else part.translate(_TO_PSEUDO) for n, part in enumerate(parts))


def in_english(text):
    return text.translate(_TO_ENGLISH)


def as_typed(text):
    return text.translate(_TO_GREEK)


@cache
def language():
    """Made with the ordinary tools from what they extract, so a text that they miss stays English."""
    catalog, compiled = Catalog(CODE), io.BytesIO()
    for message in extracted():
        if message.id:
            words = tuple(map(in_pseudo, message.id)) if message.pluralizable else in_pseudo(message.id)
            catalog.add(message.id, words, context=message.context)
    write_mo(compiled, catalog)
    compiled.seek(0)
    return Language(CODE, Locale(CODE), GNUTranslations(compiled))
