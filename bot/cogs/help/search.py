"""Finding a topic in the rules by what a player typed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from bot.games.names import folded
from bot.language import Text, current, speaking
from bot.ui.message.rule_book import RuleBook, Topic

Found = tuple[RuleBook, Topic]

_IGNORED = Text(
    "a about an and are can do does for get happens how I in is it many mean my of on rule rules the to we "
    "what when who work works"
)
"""The words that make a question of a term, as in "how do Re-Rolls work"."""
_ENDING = re.compile(r"(?<=\w{3})[eisy]{1,3}$")
"""What tells a plural from its singular: scenes, Successes, Compatibilities, relances, acciones."""


def search(
    books: Sequence[RuleBook], typed: str, here: RuleBook | None = None, languages: Sequence[str] = ()
) -> list[Found]:
    """The topics that answer `typed`, the likeliest first, and only those of `here` if it has any.

    It tries the current language and `languages`. A book's title in front asks for that book's topics.
    """
    words, codes = _words(typed[:100]), dict.fromkeys((current().code, *languages))
    for respell in (False, True):
        ranked = []
        for code in codes:
            with speaking(code):
                ranked += _ranked(books, words, respell=respell)
        if found := list(dict.fromkeys(entry for _, entry in sorted(ranked, key=lambda pair: pair[0]))):
            return [(book, topic) for book, topic in found if book is here] or found
    return []


@dataclass(frozen=True)
class _Index:
    title: str
    terms: set[str]
    """Like the title, each is a `_phrase`."""
    name_words: set[str]
    """The words of the title and the terms."""
    name_stems: set[str]
    all_stems: set[str]

    def rank(self, words: list[str]) -> int | None:
        """Lower is better. In a name a word's beginning is enough, for someone who is still typing."""
        fits = (
            _phrase(words) == self.title,
            _phrase(words) in self.terms,
            _stems(words) <= self.name_stems,
            all(any(word.startswith(start) for word in self.name_words) for start in words),
            _stems(words) <= self.all_stems,
        )
        return fits.index(True) if words and any(fits) else None


def _ranked(books: Sequence[RuleBook], words: list[str], *, respell: bool) -> list[tuple[int, Found]]:
    for book in books:
        name = _words(str(book.title))
        if words == name:
            return [(0, (book, topic)) for topic in book.topics]
        if words[: len(name)] == name:
            return _ranked([book], words[len(name) :], respell=respell)
    indexes = {(book, topic): _index(book, topic, current().code) for book in books for topic in book.topics}
    words = _meaningful(words)
    if respell:
        known = {word for index in indexes.values() for word in index.name_words}
        words = [close for word in words for close in get_close_matches(word, known, 1, 0.8)]
    return [(rank, entry) for entry, index in indexes.items() if (rank := index.rank(words)) is not None]


@lru_cache(1024)
def _index(book: RuleBook, topic: Topic, language: str) -> _Index:
    with speaking(language):
        names = [
            _words(name) for name in (str(topic.title), *f"{topic.about},{topic.other_names}".split(","))
        ]
        title, *terms = (_phrase(_meaningful(name)) for name in names)
        text = _words(f"{book.title} {topic.body(book.usual)}")
    words = {word for name in names for word in name}
    return _Index(title, set(terms), words, _stems(words), _stems([*words, *text]))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text).replace("-", ""))


def _meaningful(words: list[str]) -> list[str]:
    ignored = _words(_IGNORED())
    return [word for word in words if word not in ignored] or words


def _stem(word: str) -> str:
    return _ENDING.sub("", "die" if word == "dice" else word)


def _stems(words: Iterable[str]) -> set[str]:
    return set(map(_stem, words))


def _phrase(words: list[str]) -> str:
    """One spelling for "Re-Rolls" and "reroll", or "set up" and "setup"."""
    return "".join(map(_stem, words))
