"""Finding the post behind a quotation. Earlier releases copied a post into a move, and kept no id for it."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from bot.engine.story.earlier_releases.asides import without_old_asides
from bot.engine.story.passage import Passage
from bot.engine.story.table_talk.sifting import in_character
from bot.games.text import DISCORD_CODE

_WORD = re.compile(r"[^\W_]+")
_DISTINCTIVE = 20
"""Characters. Fewer could be the same by chance."""
_ALIKE = 0.6
_MOVES_APART = 12


def repeating(in_moves: Sequence[Passage], posts: Sequence[Passage]) -> list[Passage]:
    """Those of `in_moves`, which are in order, that have a post's words, a part of them, or its old ones."""
    if not (in_moves and posts):
        return []
    by_checksum, found = defaultdict[int, list[Passage]](list), dict[int, Passage]()
    words = [_words(each.text) for each in in_moves]
    for each, its_words in zip(in_moves, words, strict=True):
        sums = {_checksum(its_words), _old_checksum(each.text)} if each.text else {each.checksum}
        for checksum in sums:
            by_checksum[checksum].append(each)
    versions = [each.after for each in in_moves]
    for post in posts:
        whole = _words(post.text)
        for each in by_checksum.get(_checksum(whole) if post.text else post.checksum, ()):
            # A quotation follows its post. Someone may also have posted what they had just typed in a form.
            in_time = each.after > post.after - _MOVES_APART * (each.source == "typed")
            if in_time and (each.author_id == post.author_id or len(each.text) >= _DISTINCTIVE):
                found[each.id] = each
        for index in range(
            bisect_right(versions, post.after), bisect_left(versions, post.after + _MOVES_APART)
        ):
            if len(words[index]) >= _DISTINCTIVE and _quotes(words[index], whole, post.edited):
                found[in_moves[index].id] = in_moves[index]
    return list(found.values())


def quoted_again(in_moves: Sequence[Passage]) -> list[Passage]:
    """The second and later quotations of one post, as when it earned both a Bonus die and a Re-Roll."""
    first, again = dict[str, Passage](), []
    for each in (passage for passage in in_moves if passage.source == "quoted"):
        earlier = first.setdefault(_words(each.text), each)
        is_near = earlier.author_id == each.author_id and each.after - earlier.after <= _MOVES_APART
        if earlier is not each and (is_near or len(each.text) >= _DISTINCTIVE):
            again.append(each)
    return again


def checksum_of(text: str) -> int:
    return _checksum(_words(text))


def _old_checksum(text: str) -> int:
    """As release 1.1.0 noted it of a post that was left out."""
    return _checksum(_bare(without_old_asides(text) or text))


def _words(text: str) -> str:
    """`text` without its case, markup, punctuation or asides, in which two copies can differ."""
    return _bare(in_character(text) or text)


def _bare(text: str) -> str:
    named = DISCORD_CODE.sub(lambda code: code["emoji"] or "", text)
    return " ".join(_WORD.findall(named.casefold())) or "".join(named.split())


def _checksum(words: str) -> int:
    return zlib.crc32(words.encode())


def _quotes(words: str, whole: str, edited: bool) -> bool:
    return words in whole or (edited and _share_in_common(words.split(), whole.split()) >= _ALIKE)


def _share_in_common(first: Sequence[str], second: Sequence[str]) -> float:
    """By their longest common subsequence, with one bit for each word of `first`. difflib can be cubic."""
    positions = defaultdict[str, int](int)
    for position, word in enumerate(first):
        positions[word] |= 1 << position
    unmatched = everywhere = (1 << len(first)) - 1
    for word in second:
        matching = unmatched & positions[word]
        unmatched = ((unmatched + matching) | (unmatched - matching)) & everywhere
    return 2 * (len(first) - unmatched.bit_count()) / (len(first) + len(second))
