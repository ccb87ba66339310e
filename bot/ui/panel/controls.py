"""What every game's panel has around it: the pause, a waiting Proposal, the menu and the ending."""

from dataclasses import replace
from typing import Any

from bot.engine import moves
from bot.engine.play.referee import proposed_move
from bot.engine.table import Table
from bot.language import listed, tr, trc, trn
from bot.ui.message import limits
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import PRIMARY, SUCCESS, Button, Field, Menu, Row, Screen
from bot.ui.message.text import clip, plain
from bot.ui.panel import table_words
from bot.ui.panel.presenter import Panel, Presenter

_SETTLED_IN_A_PAUSE = moves.RemoveLimit | moves.SetRating | moves.TakeSeat | moves.GiveSeat
"""These may be what the pause is for."""


def with_controls(presenter: Presenter, table: Table[Any], panel: Panel) -> Screen:
    if table.ended:
        return _ended(table, panel)
    gist, fields, rows, more = panel.gist, [], list(panel.rows), list(panel.more)
    pause = Button(trc("button", "Pause"), to("table.pause", table), emoji="⏸️")
    if table.paused:
        gist, rows, more = " ".join(("⏸️", tr("Paused."), gist)), [], []
        why = tr("The game is paused. No reason is needed. It goes on when whoever paused it resumes.")
        fields.append(Field("⏸️ " + tr("Paused"), why))
        pause = Button(trc("button", "Resume"), to("table.resume", table), PRIMARY, emoji="▶️")
    if proposal := _proposal(presenter, table):
        fields.append(proposal[0])
        if not table.paused:
            rows.insert(0, proposal[1])
        elif isinstance(proposed_move(table), _SETTLED_IN_A_PAUSE):
            more += _answers_in_a_pause(proposal[1])
        gist += " " + tr("A proposal is waiting.")
    elif table.empty_seats & (table.rules.lead_seats | table.rules.awaited(table.state)):
        fields.append(
            Field(
                "🪑 " + tr("An empty seat"),
                tr("The game needs someone in it. `/table seat` takes or offers it."),
            )
        )
    more += [
        Button(
            tr("Lines and Veils"),
            to("table.safety", table),
            emoji="🛡️",
            hint=tr("See them, or add one unnamed"),
        ),
        Button(trc("button", "Undo"), to("table.undo", table), emoji="↩️", hint=tr("Take back the last move")),
        Button(
            trc("button", "Log"),
            to("table.log", table),
            emoji="📜",
            hint=tr("Everything so far, and every die"),
        ),
        Button(
            tr("Reminders"),
            to("table.remind", table),
            emoji="⏰",
            hint=tr("A ping when the game waits on you"),
        ),
        Button(tr("Seats"), to("table.seats", table), emoji="🪑", hint=tr("Leave, or take an empty seat")),
    ]
    card = replace(panel.card, fields=[*panel.card.fields, *fields])
    return Screen(gist, card, [*_with(rows, pause), Menu(tr("More…"), more)])


def _with(rows: list[Row], button: Button) -> list[Row]:
    """`button` at the end of the last row with room, or on a row of its own."""
    open_rows = [
        i for i, row in enumerate(rows) if isinstance(row, list | tuple) and len(row) < limits.ROW_WIDTH
    ]
    if open_rows and (open_rows[-1] == len(rows) - 1 or len(rows) == limits.ROWS - 1):
        return [[*row, button] if i == open_rows[-1] else row for i, row in enumerate(rows)]  # type: ignore[misc]
    return [*rows, [button]]


def _proposal(presenter: Presenter, table: Table[Any]) -> tuple[Field, list[Button]] | None:
    proposal, move = table.body.proposal, proposed_move(table)
    if proposal is None or move is None:
        return None
    names = {sitter.user_id: sitter.name for sitter in table.body.sitters}
    if isinstance(move, moves.GiveSeat):
        names[move.user_id] = move.name
    waiting = [names.get(user, tr("someone")) for user in proposal.waiting]
    who = listed(waiting) if len(waiting) <= 3 else trn("{n} player", "{n} players", len(waiting))
    what = table_words.proposal(presenter, table, move)
    text = clip(what + "\n" + tr("Waiting for {names}.", names=plain(who)), limits.FIELD_VALUE)
    agree = to_move(table, moves.Agree(proposal.number))
    if isinstance(move, moves.Undo):
        agree = to("table.agree_to_undo", table, proposal.number)
    buttons = [
        Button(tr("{names}: Agree", names=clip(who, 20)), agree, SUCCESS),
        Button(tr("Not this"), to_move(table, moves.Withdraw(proposal.number))),
    ]
    return Field("🤝 " + tr("Proposal"), text), buttons


def _answers_in_a_pause(buttons: list[Button]) -> list[Button]:
    """For the menu, so that nothing on a paused panel presses anyone to agree."""
    labels = (tr("Accept the proposal"), tr("Turn the proposal down"))
    return [Button(label, button.address, emoji="🤝") for label, button in zip(labels, buttons, strict=True)]


def _ended(table: Table[Any], panel: Panel) -> Screen:
    buttons = [
        Button(tr("Keepsake"), to("table.keepsake", table), PRIMARY, emoji="📖"),
        Button(trc("button", "Log"), to("table.log", table), emoji="📜"),
        Button(trc("button", "Export"), to("table.export", table), emoji="💾"),
    ]
    return Screen(panel.gist, panel.card, [buttons])
