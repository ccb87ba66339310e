"""What a book's writers have named it, its chapters and themselves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.store.queries.book_details import Detail, DetailKind

__all__ = ["LONGEST", "STORY_LANGUAGES", "BookDetails", "DetailKind"]

LONGEST: dict[DetailKind, int] = {
    "title": 100,
    "subtitle": 150,
    "dedication": 500,
    "language": 8,
    "chapter": 100,
    "pen_name": 60,
}
"""In characters. Only a dedication has several lines and Discord's markup."""

STORY_LANGUAGES = (
    *("en", "fr", "es", "pt-BR", "pt-PT", "de", "it", "nl", "sv", "da", "nb", "fi", "pl"),
    *("cs", "hu", "ro", "tr", "el", "ru", "uk", "he", "ar", "ja", "zh", "ko"),
)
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
        )
