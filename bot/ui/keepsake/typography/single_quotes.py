"""Telling a single quote from an apostrophe, which is the same in every language."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.ui.keepsake.typography.language import Marks
from bot.ui.keepsake.typography.straight_marks import Edit, Straight

_APOSTROPHE = "’"
_SINGLE = re.compile(r"'(?:n'(?!\w)|(?<![:;=]')|(?![()]))")
"""The tear in :'( is none."""
_ELISION = re.compile(
    r"""'(?: t(?:is|isn|was|wasn|were|will|would|won|ain|il|ill|hout)? | bout|cause|cos|cept|course|deed|fore
    | gainst|kay|neath|nuff|pon|round|scuse|specially|sup | em|im|er|ere|e|ello|ave|alf|ead|ome|ouse|ow|appy
    | n|ne[mnr]?|s|k | \d\ds? )\b(?!'(?!\w))""",
    re.IGNORECASE | re.VERBOSE,
)
# Not translated: players type these.
_CLIPPED_ENDINGS = ("s", "x", "z", "in", " an", " o", " ol", " po")
"""Of words that often end in an apostrophe: the dogs' bowls, runnin', un po'."""
_ENDS_SPEECH = '.,!?…—–-"”'


@dataclass
class _Quotation:
    """What may be one: a mark that could open it, and each that could close it before the next opens."""

    opening: Straight | None = None
    closings: list[Straight] = field(default_factory=list)

    @property
    def may_be_elision(self) -> bool:
        return self.opening is not None and _is_elision(self.opening)

    @property
    def is_open(self) -> bool:
        """Whether it surely goes on, so that a mark before a word is an elision within it."""
        closed = self.closings and _certainty(self.closings[-1])
        return self.opening is not None and not self.may_be_elision and not closed

    def edits(self, marks: Marks, *, goes_on: bool) -> Iterator[Edit]:
        """It `goes_on` if the next paragraph opens with a mark too."""
        closing = max(self.closings, key=_certainty, default=None)
        if not self.opening or (closing and self.may_be_elision and closing.before not in _ENDS_SPEECH):
            closing = None
        if opening := self.opening:
            if closing or (goes_on and not self.may_be_elision):
                yield from opening.replaced(marks.opening)
            elif self.may_be_elision or _is_mid_sentence(opening):
                yield from opening.replaced(_APOSTROPHE)
        for each in self.closings:
            if each is closing or each.before in _ENDS_SPEECH:
                yield from each.replaced(marks.closing)
            elif each.before.isalpha():
                yield from each.replaced(_APOSTROPHE)


def single_quotes(text: str, marks: Marks) -> Iterator[Edit]:
    quotation = _Quotation()
    for found in _SINGLE.finditer(text):
        mark = Straight(text, *found.span())
        if mark.typed == "'n'":
            yield from mark.replaced(f"{_APOSTROPHE}n{_APOSTROPHE}")
        elif _is_within_a_word(mark):
            if not (mark.before.isdigit() and mark.after.isdigit()):
                yield from mark.replaced(_APOSTROPHE)
        elif not _could_open(mark, quotation):
            quotation.closings.append(mark)
        elif _is_elided_within(mark, quotation):
            yield from mark.replaced(_APOSTROPHE)
        else:
            starts_line = text.endswith(("\n", '\n"', "\n“"), 0, mark.start)
            yield from quotation.edits(marks, goes_on=starts_line and not _is_elision(mark))
            quotation = _Quotation(mark)
    yield from quotation.edits(marks, goes_on=False)


def _is_elision(mark: Straight) -> bool:
    return bool(_ELISION.match(mark.text, mark.start))


def _is_mid_sentence(mark: Straight) -> bool:
    """After a comma it might take up a speech again, which the next post closes."""
    return mark.after.islower() and not mark.text.endswith((", ", "; ", ": "), 0, mark.start)


def _is_within_a_word(mark: Straight) -> bool:
    """As in "don't" and "Jr.'s". East Asia's scripts put no space beside a quotation."""
    if any(unicodedata.east_asian_width(each) in "WF" for each in (mark.before, mark.after)):
        return False
    joins = mark.before.isalnum() or mark.before in ".)" or unicodedata.combining(mark.before) > 0
    return joins and mark.after.isalnum()


def _could_open(mark: Straight, quotation: _Quotation) -> bool:
    if mark.starts_words or mark.ends_words or mark.after.isspace():
        return mark.starts_words
    if mark.after in '"«“-' and mark.before not in ':—–"“':
        return False
    return mark.before in "\"“„«'" or not quotation.opening or bool(quotation.closings)


def _is_elided_within(mark: Straight, quotation: _Quotation) -> bool:
    if mark.before == "\n" or not quotation.is_open:
        return False
    return _is_elision(mark) or (mark.after.islower() and not quotation.closings)


def _certainty(mark: Straight) -> int:
    """How surely it closes a quotation."""
    if mark.before in _ENDS_SPEECH:
        return 2
    return int(mark.before.isalpha() and not mark.text.endswith(_CLIPPED_ENDINGS, 0, mark.start))
