"""Where a book says who is speaking."""

import re
from collections.abc import Iterable

from bot.ui.keepsake.blocks import Block, Ornament, Prose, Section, Speaker
from bot.ui.message.text import SPOILER

_SPEECH = re.compile(
    r'["“„«「『][^"“”»」』\n]*["“”»」』]?|(?<!\S)[\'‘].{0,300}?[\'’](?!\w)|^ *[-–—][^–—\n]*', re.MULTILINE
)
_LETTER = r"[a-zA-ZÀ-žΆ-ώЀ-ӿ]"  # Scripts that put no space between words are matched anywhere.
_NO_NAME = re.compile(r"The|An?|L[ae]|El|Der|Die|Old|Little|\d+")
_SCENERY = re.compile(r"[*_]*(?:The|An?|It|There) ")
_PERSON = re.compile(r"\b(?:i|me|my|we|us|our|you|your|she|her|he|him|his)\b|[\"“«]", re.IGNORECASE)


def needs_no_name(text: str, names: Iterable[str]) -> bool:
    """Whether a passage names one of these outside its dialogue, or is about nobody."""
    text = SPOILER.sub("", text)
    return _is_about(text, names) or bool(_SCENERY.match(text) and not _PERSON.search(text))


def _is_about(text: str, names: Iterable[str]) -> bool:
    return mentions(_SPEECH.sub(" ", SPOILER.sub("", text)), names)


def mentions(text: str, names: Iterable[str]) -> bool:
    parts = (part for name in names for part in _parts_of(name) if part in text)
    return any(re.search(rf"(?<!{_LETTER}){re.escape(part)}(?!{_LETTER})", text) for part in parts)


def _parts_of(name: str) -> list[str]:
    """Isobel Marr is Isobel or Marr, but Anne of the Marsh is not "of"."""
    words = SPOILER.sub("", name).split()
    return [word for word in words if len(words) == 1 or not (word[0].islower() or _NO_NAME.fullmatch(word))]


class Speakers:
    """Is shown each block that is set, in order. A chapter or a volume starts with a new one."""

    def __init__(self) -> None:
        self._last: Speaker | None = None
        """Whose words the reader will take the next paragraph for, if it has no name over it."""
        self._is_under_a_name = False

    def must_name(self, prose: Prose) -> bool:
        """A narrating voice, or scenery, still gets a name where it would pass for the speaker above."""
        speaker = prose.speaker
        if speaker == self._last:
            return False
        if prose.needs_no_name and self._is_under_a_name:
            return speaker.narrates or not _is_about(prose.text, speaker.characters or [speaker.name])
        return not prose.needs_no_name

    def follow(self, block: Block) -> None:
        if isinstance(block, Prose):
            if block.speaker != self._last:
                self._is_under_a_name = self.must_name(block)
            self._last = block.speaker
        elif isinstance(block, Section | Ornament) or not (self._last and self._last.narrates):
            self._last, self._is_under_a_name = None, False
