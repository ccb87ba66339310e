"""Who sits at the table: leaving, taking an empty seat, and offering one."""

from typing import Any

import discord

from bot.engine import moves
from bot.engine.seats import may_give
from bot.engine.table import Table
from bot.games.protocol import Refusal, Seat
from bot.ui import limits
from bot.ui.address import UnknownAddress, to, to_move
from bot.ui.call import Call, name_of
from bot.ui.paging import page_turner
from bot.ui.routes import Routes
from bot.ui.screen import DANGER, PRIMARY, Button, Card, Chooser, Option, Row, Screen, rows_of
from bot.ui.table_words import seat_name
from bot.ui.text import bold, plain

routes = Routes()

_SEATS_A_PAGE = 12


@routes.handler("table.seats")
async def show(call: Call, page: int = 0) -> None:
    table = await call.table()
    total = -(-len(table.seats) // _SEATS_A_PAGE)
    page = min(max(page, 0), total - 1)
    seats = sorted(table.seats)[page * _SEATS_A_PAGE :][:_SEATS_A_PAGE]
    buttons = [
        Button(f"Take {seat_name(table, seat)}", to_move(table, moves.TakeSeat(seat)), PRIMARY)
        for seat in seats
        if seat in table.empty_seats
    ]
    if call.actor.user_id in table.users:
        buttons.append(Button("Leave the table", to_move(table, moves.Leave()), DANGER))
    rows: list[Row] = rows_of(buttons)
    if total > 1:
        rows.append(page_turner(page, total, lambda number: to("table.seats", table, number)))
    footer = "An empty seat keeps its characters. To invite someone, name them in /table seat."
    card = Card("🪑 Seats", "\n".join(_line(table, seat) for seat in seats), footer=footer)
    await call.reply.view(Screen(card=card, rows=rows))


async def offer(call: Call, user: discord.User | discord.Member) -> None:
    table = await call.table()
    if user.bot:
        raise Refusal("A bot cannot take a seat. Offer it to a person.")
    givable = [s for s in table.seats - set(table.seats_of(user.id)) if may_give(table, call.actor, s)]
    if not givable:
        raise Refusal("There is no seat here that you can offer them.")
    givable.sort(key=lambda seat: (seat not in table.empty_seats, seat))
    # The name rides in the option, as a button's id has no room for it.
    options = [
        Option(f"Offer {seat_name(table, seat)}", f"{seat} {name_of(user)}", _holder(table, seat))
        for seat in givable[: limits.OPTIONS]
    ]
    question = f"Which seat shall I offer {bold(name_of(user))}? It is theirs only once they agree."
    await call.reply.private(
        Screen(question, rows=[Chooser("Seat…", to("table.offer", table, user.id), options)])
    )


@routes.handler("table.offer")
async def offered(call: Call, user_id: int) -> None:
    seat, _, name = "".join(call.values).partition(" ")
    if not seat.isdecimal() or not 0 < user_id < 2**63:
        raise UnknownAddress
    change = await call.play((await call.table()).id, moves.GiveSeat(int(seat), user_id, name))
    await call.reply.view(
        Screen("Offered. It waits on the panel." if change.table.body.proposal else "Done.")
    )
    await call.publish(change)


def _holder(table: Table[Any], seat: Seat) -> str:
    return "Empty" if seat in table.empty_seats else f"Held by {table.name_at(seat)}"


def _line(table: Table[Any], seat: Seat) -> str:
    if seat in table.empty_seats:
        return f"• *Empty:* {plain(seat_name(table, seat))}"
    return f"• {bold(table.name_at(seat))}" + (", Narrator" if table.rules.hosts == {seat} else "")
