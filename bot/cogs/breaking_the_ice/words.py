"""The words that several of the romance's screens share."""

from bot.games.breaking_the_ice.sheet import CATEGORY_NAMES, WEB_WORDS, Category
from bot.language import Text, tr, trn

CREDIT = Text("Breaking the Ice is a game by Emily Care Boss (Black & Green Games). This bot is unofficial.")

PACES = {
    "one": Text("A word a go"),
    "three": Text("Three words a go"),
    "pasted": Text("Webs that we made elsewhere"),
    "none": Text("No webs"),
}


def category_name(category: Category) -> str:
    return CATEGORY_NAMES[category]()


def level_counts(permanent: int, temporary: int) -> dict[str, str]:
    """Blanks for a sentence that gives both counts, since each has a plural of its own."""
    return {
        "permanent": trn("{n} permanent", "{n} permanent", permanent),
        "temporary": trn("{n} temporary", "{n} temporary", temporary),
    }


def web_size(size: int, *, growing: bool) -> str:
    if growing:
        return tr("{count} of {total}", count=size, total=WEB_WORDS)
    return trn("{n} word", "{n} words", size)


def bold_labelled(label: str, value: str) -> str:
    return tr("**{label}:** {value}", label=label, value=value)
