"""What every game's panel has around it: the pause, a waiting Proposal, the menu and the ending."""

from dataclasses import replace
from typing import Any

from bot.engine import moves
from bot.engine.play.referee import proposed_move
from bot.engine.table import Table
from bot.language import tr, trc
from bot.ui.message import limits
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import PRIMARY, SUCCESS, Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import clip, plain
from bot.ui.panel import table_words
from bot.ui.panel.presenter import Panel, Presenter

_SETTLED_IN_A_PAUSE = moves.RemoveLimit | moves.SetRating | moves.TakeSeat | moves.GiveSeat
"""These may be what the pause is for."""
_PROPOSAL_SHOWN = 450
"""Characters. The rest of a longer one is behind a button."""


def with_controls(presenter: Presenter, table: Table[Any], panel: Panel) -> Screen:
    if table.ended:
        return _ended(table, panel)
    pause = Button(trc("button", "Pause"), to("table.pause", table), emoji="⏸️")
    if table.paused:
        panel = _paused(presenter, table, panel.card)
        pause = Button(trc("button", "Resume"), to("table.resume", table), PRIMARY, emoji="▶️")
    elif table.body.proposal:
        panel = _proposing(presenter, table, panel)
    fields = list(panel.card.fields)
    if not table.body.proposal and table.empty_seats & (
        table.rules.lead_seats | table.rules.awaited(table.state)
    ):
        fields.append(
            Field(
                "🪑 " + tr("An empty seat"),
                tr("The game needs someone in it. `/table seat` takes or offers it."),
            )
        )
    more = [
        *panel.more,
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
    card = replace(panel.card, fields=fields)
    return Screen(panel.gist, card, [*_with(list(panel.rows), pause), Menu(tr("More…"), more)])


def _with(rows: list[Row], button: Button) -> list[Row]:
    """`button` at the end of the last row with room, or on a row of its own."""
    open_rows = [
        i for i, row in enumerate(rows) if isinstance(row, list | tuple) and len(row) < limits.ROW_WIDTH
    ]
    if open_rows and (open_rows[-1] == len(rows) - 1 or len(rows) == limits.ROWS - 1):
        return [[*row, button] if i == open_rows[-1] else row for i, row in enumerate(rows)]  # type: ignore[misc]
    return [*rows, [button]]


def _proposing(presenter: Presenter, table: Table[Any], panel: Panel) -> Panel:
    """The Proposal takes the place of the card's guidance and picture, so that it all fits a phone."""
    text, buttons = _proposal(presenter, table)
    waits = tr("A proposal waits for {names}.", names=plain(table_words.asked(table)))
    card = replace(panel.card, body=text, picture=None, footer="")
    return replace(panel, gist=f"{panel.gist}\n{waits}", card=card, rows=[buttons, *panel.rows])


def _paused(presenter: Presenter, table: Table[Any], card: Card) -> Panel:
    """Answers to a Proposal go in the menu, so that nothing here presses anyone to agree."""
    lines, more = [tr("No reason is needed. Play goes on when whoever stopped it resumes.")], []
    if table.body.proposal:
        text, (agree, refuse, *reading) = _proposal(presenter, table)
        more = [Button(tr("Turn the proposal down"), refuse.address, emoji="🤝"), *reading]
        where = tr("It can be accepted once play goes on. Under **More…**, it can be turned down now.")
        if isinstance(proposed_move(table), _SETTLED_IN_A_PAUSE):
            more.insert(0, Button(tr("Accept the proposal"), agree.address, emoji="🤝"))
            where = tr(
                "There is no hurry. Under **More…**, {names} can accept it or turn it down.",
                names=plain(table_words.asked(table)),
            )
        lines += [text, where]
    quiet = Card(card.title, "\n\n".join(lines), footer=card.footer, colour=card.colour)
    return Panel("⏸️ " + tr("Paused."), quiet, more=more)


def _proposal(presenter: Presenter, table: Table[Any]) -> tuple[str, list[Button]]:
    proposal, move = table.body.proposal, proposed_move(table)
    assert proposal
    assert move
    text, agree = table_words.proposal(presenter, table, move), to_move(table, moves.Agree(proposal.number))
    if isinstance(move, moves.Undo):
        agree = to("table.agree_to_undo", table, proposal.number)
    buttons = [
        Button(tr("{names}: Agree", names=clip(table_words.asked(table), 20)), agree, SUCCESS),
        Button(tr("Not this"), to_move(table, moves.Withdraw(proposal.number))),
    ]
    if len(text) > _PROPOSAL_SHOWN:
        buttons.append(Button(tr("Read it all"), to("table.proposal", table)))
    return "🤝 " + clip(text, _PROPOSAL_SHOWN), buttons


def _ended(table: Table[Any], panel: Panel) -> Screen:
    buttons = [
        Button(tr("Keepsake"), to("table.keepsake", table), PRIMARY, emoji="📖"),
        Button(trc("button", "Log"), to("table.log", table), emoji="📜"),
        Button(trc("button", "Export"), to("table.export", table), emoji="💾"),
    ]
    return Screen(panel.gist, panel.card, [buttons])
