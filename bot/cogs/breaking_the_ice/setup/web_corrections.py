"""Telling a corrected web from words to add, when either is pasted over a web that exists."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.games.breaking_the_ice.sheet import Word, likeness
from bot.games.protocol import Refusal
from bot.ui.message.text import BARS, in_quotes, without_spoilers


def corrected(
    earlier: Sequence[Word], pasted: Sequence[Word], added: Sequence[Word], *, is_list: bool
) -> tuple[Word, ...] | None:
    """The new web, if the paste is a correction. `pasted` is the paste alone, and `added` the two as one."""
    words = [_as_it_was(word, [*earlier[at : at + 1], *earlier]) for at, word in enumerate(pasted)]
    if not _is_correction(earlier, words, added[len(earlier) :]):
        return None
    if len(words) < len(earlier):
        missing = Counter(word.text for word in earlier) - Counter(word.text for word in words)
        raise Refusal(
            "That leaves out {words}. To take words out, choose “Replace the web”. To add a branch, start "
            "from the word that it hangs from.",
            words=[in_quotes(text) for text in missing],
        )
    for at, old in enumerate(earlier if is_list else ()):  # A list does not say where its words hang.
        if len(words) == len(earlier) or words[at].text == old.text:
            words[at] = replace(words[at], parent=old.parent)
    return tuple(words)


def _is_correction(earlier: Sequence[Word], pasted: Sequence[Word], new: Sequence[Word]) -> bool:
    """It is if it says most of the web again, other than to branch from a word, or would double some."""
    old, texts = [likeness(word.text) for word in earlier], [likeness(word.text) for word in pasted]
    kept = (Counter(old) & Counter(texts)).total()
    if kept == len(old) or sum(likeness(word.text) in old for word in new) > 1:
        return True
    return 2 * kept > len(old) and (texts[0] == old[0] or texts[0] not in old)


def _as_it_was(word: Word, earlier: Sequence[Word]) -> Word:
    """A panel may have cut a word short. A copy uncovers its spoilers, and a description leaves them out."""
    seen = word.text.replace(BARS, "")
    for old in earlier:
        whole = old.text.replace(BARS, "")
        is_cut = seen.endswith("…") and whole.startswith(seen[:-1])
        if is_cut or word.text in (old.text, whole, without_spoilers(old.text)):
            return replace(old, parent=word.parent)
    return word
