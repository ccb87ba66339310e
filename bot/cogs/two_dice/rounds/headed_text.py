"""Several texts in one box, each under a heading, for a Round has more actions than a form has fields."""

from collections.abc import Iterable, Mapping

from bot.games.protocol import Refusal
from bot.games.text import tidy


def joined(texts: Mapping[str, str]) -> str:
    """A line each while they are empty, since a box shows only its first few."""
    return "\n".join(f"{heading} {text}" for heading, text in texts.items())


def split(text: str, headings: Iterable[str]) -> dict[str, str]:
    """Each heading counts once, so a later line that starts the same way is ordinary text."""
    # A form's answers come tidied, so a heading with a no-break space comes back with a plain one.
    as_given = {tidy(heading): heading for heading in headings}
    awaited = sorted(as_given, key=len, reverse=True)
    parts: dict[str, list[str]] = {"": []}
    current = ""
    for line in text.splitlines():
        if heading := next((each for each in awaited if line.startswith(each)), None):
            awaited.remove(heading)
            current, line = as_given[heading], line.removeprefix(heading)
        parts.setdefault(current, []).append(line)
    texts = {heading: "\n".join(lines).strip() for heading, lines in parts.items()}
    if awaited:
        raise Refusal(
            "I cannot find “{heading}” at the start of a line. "
            "Put it back as it was, with its text after it.",
            heading=awaited[0],
        )
    if stray := texts.pop(""):
        raise Refusal(
            "“{text}” stands above the first heading, so I cannot tell whose it is. Move it below one.",
            text=stray[:60],
        )
    return texts
