"""What release 1.1.0 took for asides. The checksums that it stored depend on this, so it must not change."""

import re

# Each matches an unclosed one too, so that the search does not start again at every opening within it.
_STRETCH = re.compile(r"[(（]{2}.*?(?:(?P<closed>[)）]{2,})|\Z)", re.DOTALL)
_LABELLED = re.compile(r"[(\[]ooc:[^)\]\n]*(?P<closed>[)\]]+)?", re.IGNORECASE)
_LINE = re.compile(r"^[ \t]*(?:> |-# )*[*_~|]*(?://|ooc[*_]*:).*", re.MULTILINE | re.IGNORECASE)
_BARE_MARKUP = re.compile(r"[\s*_~|>#-]*")


def without_old_asides(text: str) -> str:
    """It has the words that 1.1.0 left, though not always the same spaces and markup."""
    told = _LINE.sub("", _LABELLED.sub(_unless_open, _STRETCH.sub(_unless_open, text)))
    return "" if _BARE_MARKUP.fullmatch(told) else told


def _unless_open(aside: re.Match[str]) -> str:
    return "" if aside["closed"] else aside[0]
