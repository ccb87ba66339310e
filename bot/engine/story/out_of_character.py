"""Taking the players' asides out of what they wrote, along with any markup that was there only for them."""

import re

_STRETCH = re.compile(r"[(（]{2}.*?[)）]{2,}", re.DOTALL)
_UP_TO_LAST_STRETCH = re.compile(r".*[)）]{2}", re.DOTALL)
_LABELLED = re.compile(r"[(\[]ooc:[^)\]\n]*[)\]]+", re.IGNORECASE)
_LINE = re.compile(r"^[ \t]*(?:> |-# )*[*_~|]*(?://|ooc[*_]*:).*", re.MULTILINE | re.IGNORECASE)

_GAP = "\0"
"""Stands where an aside was, until what surrounded it has been tidied."""
_WRAPPED_GAP = re.compile(r"(?<!\S)([*_~|]+)\0([*_~|]+)")
_EMPTIED_LINE = re.compile(r"^[ \t]*(?:> |-# |#{1,3} |- )*\0[\0 \t]*$\n?", re.MULTILINE)
_GAP_BEFORE_WORDS = re.compile(r"(?<!\S)([*_~|]*)\0 +")
_BARE_MARKUP = re.compile(r"[\s*_~|>#-]*")


def in_character(text: str) -> str:
    """`text` without each stretch in `(( ))` or `(ooc: )`, or line that starts with `//` or `ooc:`."""
    # Past the last closing brackets, each opening pair would start a search that cannot succeed.
    end = closed.end() if (closed := _UP_TO_LAST_STRETCH.match(text)) else 0
    told = _LINE.sub(_gap, _LABELLED.sub(_gap, _STRETCH.sub(_gap, text[:end]) + text[end:]))
    if told == text:
        return text
    told = _WRAPPED_GAP.sub(lambda gap: _GAP if gap[1] == gap[2][::-1] else gap[0], told)
    told = _GAP_BEFORE_WORDS.sub(r"\1", _EMPTIED_LINE.sub("", told))
    told = told.replace(f" {_GAP}", "").replace(_GAP, "")
    return "" if _BARE_MARKUP.fullmatch(told) else re.sub(r"\n\s*\n", "\n\n", told).strip()


def _gap(aside: re.Match[str]) -> str:
    """An aside that holds one end of a spoiler leaves it behind, so that the rest stays covered."""
    return "||" if aside[0].count("||") % 2 else _GAP
