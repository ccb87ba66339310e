"""What a book's writers have named it, its chapters and themselves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.store.queries.story.book_details import Detail, DetailKind

__all__ = ["LONGEST", "STORY_LANGUAGES", "BookDetails", "DetailKind"]

LONGEST: dict[DetailKind, int] = {
    "title": 100,
    "subtitle": 150,
    "dedication": 500,
    "language": 8,
    "chapter": 100,
    "pen_name": 60,
    "thread": 100,
}
"""In characters. Only a dedication has several lines and Discord's markup."""

# Not translated: each is named in its own language.
STORY_LANGUAGES = {
    "en": "English",
    "fr": "Français",
    "es": "Español",
    "pt-BR": "Português (Brasil)",
    "pt-PT": "Português (Portugal)",
    "de": "Deutsch",
    "it": "Italiano",
    "nl": "Nederlands",
    "sv": "Svenska",
    "da": "Dansk",
    "nb": "Norsk bokmål",
    "fi": "Suomi",
    "pl": "Polski",
    "cs": "Čeština",
    "hu": "Magyar",
    "ro": "Română",
    "tr": "Türkçe",
    "el": "Ελληνικά",
    "ru": "Русский",
    "uk": "Українська",
    "he": "עברית",
    "ar": "العربية",
    "ja": "日本語",
    "zh": "中文",
    "ko": "한국어",
}
"""Those that a story can be declared in, for its quotation marks and hyphenation. A menu holds 25."""


@dataclass(frozen=True)
class BookDetails:
    """Whatever is blank or missing is as the game would have it."""

    title: str = ""
    subtitle: str = ""
    dedication: str = ""
    language: str = ""
    chapters: Mapping[int, str] = field(default_factory=dict)
    """Titles, by `ChapterStart.number`."""
    pen_names: Mapping[int, str] = field(default_factory=dict)
    """By account."""
    threads: Mapping[int, str] = field(default_factory=dict)
    """The names of the side threads, by id."""

    @classmethod
    def of(cls, details: Iterable[Detail]) -> "BookDetails":
        texts: dict[DetailKind, dict[int, str]] = {kind: {} for kind in LONGEST}
        for each in details:
            texts[each.kind][each.number] = each.text
        return cls(
            title=texts["title"].get(0, ""),
            subtitle=texts["subtitle"].get(0, ""),
            dedication=texts["dedication"].get(0, ""),
            language=texts["language"].get(0, ""),
            chapters=texts["chapter"],
            pen_names=texts["pen_name"],
            threads=texts["thread"],
        )
