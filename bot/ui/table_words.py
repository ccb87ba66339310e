"""Words for what can happen at any table."""

from typing import Any

from bot.engine import events, moves
from bot.engine.change import Change
from bot.engine.events import Entry
from bot.engine.table import Limit, Table
from bot.games.protocol import Tagged
from bot.ui.presenter import Presenter
from bot.ui.text import bold, plain

PAUSED = "The game is paused. No reason is needed. It goes on when whoever paused it resumes."

_UNANNOUNCED = events.Proposed | events.Agreed | events.Withdrawn | events.ReminderSet | events.MomentKept


def limit(item: Limit) -> str:
    return f"{item.sort.title()}: {plain(item.text)}"


def tell(presenter: Presenter, table: Table[Any], entry: Entry, event: Tagged) -> str:
    """Any event, the table's or the game's, as a line of Markdown."""
    who = bold(entry.author.name) if entry.author else "Someone"
    match event:
        case events.Opened(seed_hash, imported):
            began = "is brought to this table" if imported else "begins"
            return f"**{table.rules.name}** {began}.\n-# Fingerprint of the dice: `{seed_hash}`"
        case events.Undone():
            return f"↩️ {who} took back the last move."
        case events.Paused():
            return f"⏸️ {PAUSED}"
        case events.Resumed():
            return "▶️ The game goes on."
        case events.LimitAdded(item):
            return f"🛡️ New {limit(item)}"
        case events.LimitRemoved(item):
            return f"🛡️ Removed, with everyone's agreement. {limit(item)}"
        case events.Rated(rating):
            return f"The Rating is **{rating}**."
        case events.SeatLeft():
            return f"{who} left the table. `/table seat` offers the empty seat."
        case events.SeatTaken(_, name):
            return f"{bold(name)} took a seat."
        case events.MomentKept(text):
            return f"{who}, in a kept moment: {plain(text)}"
    if isinstance(event, events.TableEvent):
        return f"{who} {_DID[event.kind]}."
    return presenter.tell(table, event)


_DID = {
    "table.proposed": "made a proposal",
    "table.agreed": "had a proposal agreed to",
    "table.withdrawn": "closed the proposal",
    "table.reminder_set": "set their reminder",
    "table.ended": "ended the game",
}


def announcement(presenter: Presenter, change: Change[Any]) -> str:
    """What the channel is told of the table's own events. The panel shows the rest."""
    of_table = [event for event in change.events if isinstance(event, events.TableEvent)]
    in_game = any(not isinstance(event, events.TableEvent) for event in change.events)
    lines = [
        tell(presenter, change.table, change.entry, event)
        for event in ([] if in_game else of_table)
        if not isinstance(event, _UNANNOUNCED)
    ]
    if events.Withdrawn(declined=True) in of_table and change.entry.author:
        lines.append(f"{bold(change.entry.author.name)} turned the proposal down.")
    return "\n".join(dict.fromkeys(lines))


def proposal(presenter: Presenter, table: Table[Any], move: Tagged) -> str:
    """Completes "Sam proposes to …"."""
    match move:
        case moves.Undo():
            return "take back the last move. Any die rolled again will show the same face"
        case moves.RemoveLimit(number):
            return "remove this " + "".join(
                limit(item) for item in table.body.limits if item.number == number
            )
        case moves.SetRating(rating):
            return f"change the Rating to **{rating}**"
        case moves.TakeSeat():
            return "take over an empty seat"
        case moves.GiveSeat(seat, _, name):
            return f"seat {bold(name)} in place of {bold(table.name_at(seat))}"
    return presenter.proposal(table, move)
