"""Rendering a game's `story.html`, which extends `page.html`."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from bot.engine.events import Entry, MomentKept
from bot.engine.table import Table
from bot.ui.drawing import die, look
from bot.ui.text import count

MOST_BYTES = 8 * 1024 * 1024
"""Safely under the smallest upload that Discord allows."""


@dataclass(frozen=True)
class Moment:
    """Words that a player kept, and who or what they are from."""

    text: str
    source: str
    kind: str = "moment"


def moment_of(entry: Entry, kept: MomentKept) -> Moment:
    return Moment(kept.text, entry.author.name if entry.author else "")


def keepsake_page(package: str, table: Table[Any], scenes: Sequence[object], **context: object) -> str:
    """If the page would be too large to send, a run of scenes in the middle gives way to a note."""
    template = _environment(package).get_template("story.html")
    context |= {"table": table, "days": _days(table)}
    shown, keep = scenes, len(scenes)
    while (size := len((page := template.render(context, scenes=shown)).encode())) > MOST_BYTES and keep:
        keep = int(keep * 0.9 * MOST_BYTES / size)
        gap = {"kind": "gap", "scenes": len(scenes) - keep}
        shown = [*scenes[: keep // 2], gap, *scenes[len(scenes) - (keep - keep // 2) :]]
    return page


def _days(table: Table[Any]) -> str:
    times = (table.body.started_at, max(table.body.started_at, table.updated_at))
    days = (datetime.fromtimestamp(time, UTC) for time in times)
    return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))


def _font(name: str) -> str:
    return b64encode((files("font_source_serif_pro") / "files" / name).read_bytes()).decode()


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package, "."), PackageLoader("bot.ui.keepsake", ".")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["css"] = look.css
    environment.globals.update(look=look, outlines=die.OUTLINES, pips=die.PIPS, font=_font, count=count)
    return environment
