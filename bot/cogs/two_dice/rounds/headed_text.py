"""Several texts in one box, each under a heading, for a Round has more actions than a form has fields."""

from collections.abc import Iterable, Mapping

from bot.games.protocol import Refusal

_MISSING = "I cannot find “{heading}” at the start of a line. Put it back as it was, with its text after it."
_STRAY = "“{text}” stands above the first heading, so I cannot tell whose it is. Move it below one."


def joined(texts: Mapping[str, str]) -> str:
    return "\n\n".join(f"{heading}\n{text}".rstrip() for heading, text in texts.items()) + "\n"


def split(text: str, headings: Iterable[str]) -> dict[str, str]:
    """Each heading counts once, so a later line that starts the same way is ordinary text."""
    awaited = sorted(headings, key=len, reverse=True)
    parts: dict[str, list[str]] = {"": []}
    current = ""
    for line in text.splitlines():
        if heading := next((each for each in awaited if line.startswith(each)), None):
            awaited.remove(heading)
            current, line = heading, line.removeprefix(heading)
        parts.setdefault(current, []).append(line)
    texts = {heading: "\n".join(lines).strip() for heading, lines in parts.items()}
    if awaited:
        raise Refusal(_MISSING.format(heading=awaited[0]))
    if stray := texts.pop(""):
        raise Refusal(_STRAY.format(text=stray[:60]))
    return texts
