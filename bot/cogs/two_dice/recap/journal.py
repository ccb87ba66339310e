"""The journal's news, net of later changes."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from bot.cogs.two_dice.journal import text
from bot.cogs.two_dice.markdown import with_note
from bot.games.protocol import Tagged
from bot.games.two_dice import events, journal
from bot.games.two_dice.character import JournalEntry
from bot.games.two_dice.rewording import only_in, reworded, taken_out
from bot.games.two_dice.state import Adventure
from bot.language import listed, tr
from bot.ui.keepsake.news import Item, News
from bot.ui.message.text import BARS, clip, in_quotes, plain

_ROOM = 700
_LEAST_SHOWN, _MOST_SHOWN = 110, 300
_COUNT = re.compile(r"\d++(?:[.,]\d++)*+")


def news(state: Adventure, happened: Sequence[Tagged]) -> Iterator[News]:
    """Gear has room of its own, so that no shopping trip pushes out a clue."""
    standing, changes = {entry.number: entry for entry in journal.entries(state)}, _changes(happened)
    known = [_known(each, each) for each in standing.values() if not (each.carrier or each.number in changes)]
    gear: list[str] = []
    for number, history in changes.items():
        (gear if history[-1].entry.carrier else known).extend(_net(standing.get(number), history))
    yield _part("📓 " + tr("What the party knows"), known, 2 * _ROOM)
    yield _part("🎒 " + tr("Gained and spent"), gear, _ROOM)


def _part(heading: str, lines: Sequence[str], room: int) -> News:
    """Long lines are cut short before any is left out."""
    items = [Item(clip(f"• {line}", max(_LEAST_SHOWN, room // len(lines) - 1))) for line in lines]
    return News(heading, items, room, tr("`/adventure journal` has the rest."))


def _changes(happened: Sequence[Tagged]) -> dict[int, list[events.EntryChanged]]:
    """By entry, the one that changed last coming last. What characters set out with is no news."""
    changes, has_begun = dict[int, list[events.EntryChanged]](), False
    for event in happened:
        has_begun |= isinstance(event, events.SceneOpened | events.Acted | events.RoundsStarted)
        is_kit = isinstance(event, events.Journaled) and event.entry.carrier and not (event.was or has_begun)
        if isinstance(event, events.EntryChanged) and not is_kit:
            changes[event.entry.number] = [*changes.pop(event.entry.number, ()), event]
    return changes


def _net(entry: JournalEntry | None, history: Sequence[events.EntryChanged]) -> Iterator[str]:
    """`entry` is as it stands, unless it has been crossed out."""
    first, last = history[0], history[-1]
    if entry is None:
        if isinstance(last, events.CrossedOut):
            yield text.gone(last.entry, _quoted(text.lines_of(last.entry.text)))
        return
    was = first.was if isinstance(first, events.Journaled) else None
    lines = text.lines_of(entry.text)
    if not entry.carrier:
        yield _known(entry, was or first.entry)
    elif was and was.carrier and was.carrier.id != entry.carrier.id:
        yield text.written(entry, was, _quoted(lines))
    elif new := only_in(lines, text.lines_of(was.text)) if was and was.carrier else lines:
        things = clip(listed(_recounted(new, was or first.entry, in_quotes)), _MOST_SHOWN)
        yield text.written(entry, was, things)
    removed, stands = dict.fromkeys(chain(*map(_spent, history))), set(lines)
    if spent := [line for line in removed if line not in stands]:
        yield text.gone(entry, _quoted(spent))


def _known(entry: JournalEntry, earlier: JournalEntry) -> str:
    return clip(" / ".join(_recounted(text.lines_of(entry.text), earlier, str)), _MOST_SHOWN)


def _quoted(lines: Sequence[str]) -> str:
    return in_quotes(text.preview("\n".join(lines)))


def _recounted(lines: Sequence[str], earlier: JournalEntry, style: Callable[[str], str]) -> Iterator[str]:
    """Each line, with its old count if that has changed. Old words stay out: they may have been a slip."""
    old = reworded(text.lines_of(earlier.text), lines)
    for line in lines:
        was, now = _count(old.get(line, "")), _count(line)
        yield with_note(
            style(plain(line)), tr("was {count}", count=was) if was and now and was != now else ""
        )


def _count(line: str) -> str:
    """Its first figure, unless it has a spoiler."""
    found = None if BARS in line else _COUNT.search(line)
    return found[0] if found else ""


def _spent(change: events.EntryChanged) -> list[str]:
    """What was taken out of a list of gear."""
    if isinstance(change, events.CrossedOut) or not (change.was and change.was.carrier):
        return []
    return taken_out(text.lines_of(change.was.text), text.lines_of(change.entry.text))
