"""The journal's entries, and each change to them, in a line of Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games.two_dice import events
from bot.games.two_dice.character import JournalEntry
from bot.games.two_dice.rewording import only_in, taken_out
from bot.language import listed, tr
from bot.ui.message.text import bold, clip, covered_by_line, in_quotes, plain

LINE = 160
"""Characters of an entry that a list or the channel shows."""
_GEAR_SHOWN = 300


def lines_of(text: str) -> list[str]:
    """People list their gear in one entry, a thing a line."""
    return [line for line in covered_by_line(text).splitlines() if line] or text.split()


def on_one_line(text: str) -> str:
    return " / ".join(lines_of(text))


def preview(text: str, room: int | None = LINE) -> str:
    return plain(clip(on_one_line(text), room) if room else on_one_line(text))


def gear(texts: Iterable[str], room: int = _GEAR_SHOWN) -> str:
    return clip(listed(in_quotes(preview(text, 40)) for text in texts), room)


def tell(event: events.Event, room: int | None = None) -> str:
    """Blank for an event that is not the journal's."""
    match event:
        case events.Journaled(entry, was):
            return f"{_emoji(entry)} {written(entry, was, in_quotes(preview(entry.text, room)))}"
        case events.CrossedOut(entry):
            return f"{_emoji(entry)} {gone(entry, in_quotes(preview(entry.text, room)))}"
        case events.GearBrought(who, entries):
            brought = gear(entry.text for entry in entries)
            return "🎒 " + tr("{name} brings {things}.", name=bold(who.label), things=brought)
    return ""


def in_one_line(changes: Sequence[events.EntryChanged]) -> str:
    """All that one move did. It makes several changes only by adding a list."""
    if len(changes) == 1:
        return _in_brief(changes[0])
    first, things = changes[0].entry, gear((each.entry.text for each in changes), LINE)
    return f"{_emoji(first)} {written(first, None, things)}"


def _in_brief(event: events.EntryChanged) -> str:
    """Of an entry that stays where it was, only the lines that changed.

    What was cut from a loose entry is not repeated, since it may have been revealed by a slip.
    """
    if not (isinstance(event, events.Journaled) and event.was and event.was.carrier == event.entry.carrier):
        return tell(event, LINE)
    entry, before, after = event.entry, lines_of(event.was.text), lines_of(event.entry.text)
    changes: list[events.Event] = []
    if added := only_in(after, before):
        changes.append(replace(event, entry=replace(entry, lines=tuple(added))))
    if entry.carrier and (spent := taken_out(before, after)):
        changes.append(events.CrossedOut(replace(entry, lines=tuple(spent))))
    return " ".join(tell(change, LINE // len(changes)) for change in changes) or tell(event, LINE)


def written(entry: JournalEntry, was: JournalEntry | None, text: str) -> str:
    """`text` is as much of the entry as is to be shown, in Markdown."""
    giver = was.carrier if was else None
    if entry.carrier is None:
        if giver:
            return tr("{name} leaves {thing} to the party.", name=bold(giver.label), thing=text)
        if was:
            return tr("Changed in the journal: {entry}", entry=text)
        return tr("In the journal: {entry}", entry=text)
    name = bold(entry.carrier.label)
    if giver and giver.id != entry.carrier.id:
        return tr("{thing} passes from {giver} to {name}.", thing=text, giver=bold(giver.label), name=name)
    return tr("{name} now carries {thing}.", name=name, thing=text)


def gone(entry: JournalEntry, text: str) -> str:
    if entry.carrier:
        return tr("{name} no longer carries {thing}.", name=bold(entry.carrier.label), thing=text)
    return tr("Crossed out of the journal: {entry}", entry=text)


def _emoji(entry: JournalEntry) -> str:
    return "🎒" if entry.carrier else "📓"
