"""Words for what can happen at any table."""

from collections.abc import Sequence
from typing import Any

from bot.engine import events, moves
from bot.engine.change import Change
from bot.engine.events import Entry
from bot.engine.formats import formats
from bot.engine.table import Limit, Table
from bot.games.protocol import Seat, Tagged
from bot.ui.presenter import Presenter
from bot.ui.text import bold, clip, plain, quote

PAUSED = "The game is paused. No reason is needed. It goes on when whoever paused it resumes."

_LINES = {
    "table.undone": "↩️ {who} took back the last move.",
    "table.paused": "⏸️ Someone paused the game.",
    "table.resumed": "▶️ The game goes on.",
    "table.seat_left": "{who} left the table. `/table seat` offers the empty seat.",
    "table.ended": "{who} ended the game.",
    "table.erased": "Someone's words were erased at their request.",
}

# What comes of a Proposal tells its story.
_UNTOLD = events.Proposed | events.Agreed | events.Withdrawn | events.ReminderSet


def limit(item: Limit) -> str:
    return f"{item.sort.title()}: {plain(item.text)}"


def tell(presenter: Presenter, table: Table[Any], entry: Entry, event: Tagged) -> str:
    """Any event, the table's or the game's, as a line of Markdown. Empty for mere bookkeeping."""
    if isinstance(event, _UNTOLD):
        return ""
    who = bold(entry.author.name) if entry.author else "Someone"
    match event:
        case events.Opened(seed_hash, imported):
            began = "is brought to this table" if imported else "begins"
            return f"**{table.rules.name}** {began}.\nFingerprint of the dice: `{seed_hash}`"
        case events.LimitAdded(item):
            return f"🛡️ New {limit(item)}"
        case events.LimitRemoved(item):
            return f"🛡️ Removed, with everyone's agreement. {limit(item)}"
        case events.Rated(rating):
            return f"The Rating is **{rating}**."
        case events.SeatTaken(seat, name) if table.rules.hosts == {seat}:
            return f"{bold(name)} is the Narrator now."
        case events.SeatTaken(_, name):
            return f"{bold(name)} took a seat."
        case events.MomentKept(text):
            return f"📌 {who}:\n{quote(text)}"
    if isinstance(event, events.TableEvent):
        return _LINES[event.kind].format(who=who)
    return presenter.tell(table, event)


def announcement(presenter: Presenter, change: Change[Any]) -> str:
    """What the channel is told of the table's own events. The panel shows the rest."""
    of_table = [event for event in change.events if isinstance(event, events.TableEvent)]
    in_game = any(not isinstance(event, events.TableEvent) for event in change.events)
    lines = [
        tell(presenter, change.table, change.entry, event)
        for event in ([] if in_game else of_table)
        if not isinstance(event, _UNTOLD | events.MomentKept)
    ]
    if any(isinstance(event, events.Undone) for event in of_table):
        lines.append(_taken_back(presenter, change.before, change.taken_back))
    if events.Withdrawn(declined=True) in of_table and change.entry.author:
        lines.append(f"{bold(change.entry.author.name)} turned the proposal down.")
    return "\n".join(dict.fromkeys(lines))


def proposal(presenter: Presenter, table: Table[Any], move: Tagged) -> str:
    """Completes "Sam proposes to …"."""
    match move:
        case moves.Undo():
            stored = table.body.proposal.takes_back if table.body.proposal else ()
            move_told = _taken_back(presenter, table, formats(table.rules).events.validate_python(stored))
            return f"take back this move:\n{move_told}\n\nA die that is rolled again shows the same face"
        case moves.RemoveLimit(number):
            return "remove this " + "".join(
                limit(item) for item in table.body.limits if item.number == number
            )
        case moves.SetRating(rating):
            return f"change the Rating to **{rating}**"
        case moves.TakeSeat(seat):
            return f"take over {plain(seat_name(table, seat))}"
        case moves.GiveSeat(seat, _, name):
            return f"give {plain(seat_name(table, seat))} to {bold(name)}"
    return presenter.proposal(table, move)


def seat_name(table: Table[Any], seat: Seat) -> str:
    """Unescaped."""
    name = table.body.sitters[seat].name
    if table.rules.hosts == {seat}:
        return "the Narrator's seat"
    return f"{name}'s seat" if name else f"seat {seat + 1}"


def _taken_back(presenter: Presenter, table: Table[Any], public: Sequence[Tagged]) -> str:
    """A reminder of the move, short enough for the panel. The log has all of it."""
    lines = [line for event in public for line in presenter.tell(table, event).splitlines() if line]
    shown = [f"> {clip(line.removeprefix('> '), 200)}" for line in lines[:3]]
    more = ["> …"] if lines[3:] else []
    return "\n".join(shown + more) or "> Something that the table has not been shown."
