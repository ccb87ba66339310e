"""Who sits at the table: leaving, taking an empty seat, offering one and freeing one."""

from typing import Any

import discord

from bot.cogs.table.play import cancel
from bot.engine import moves
from bot.engine.play.seats import free as try_free
from bot.engine.play.seats import may_free, may_give
from bot.engine.table import Table
from bot.games.protocol import Refusal, Seat
from bot.language import tr, trc
from bot.ui.incoming.call import Call, name_of
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import UnknownAddress, to, to_move
from bot.ui.message.paging import one_page
from bot.ui.message.screen import DANGER, PRIMARY, Button, Card, Chooser, Menu, Option, Screen, rows_of
from bot.ui.message.text import bold, plain
from bot.ui.panel.table_words import seat_name

routes = Routes()

_SEATS_A_PAGE = 12
"""Their buttons take three rows at most, which leaves one for the menu and one to turn the page."""


@routes.handler("table.seats")
async def show(call: Call, page: int = 0) -> None:
    table = await call.table()
    seats, page_buttons = one_page(
        sorted(table.seats), page, lambda n: to("table.seats", table, n), _SEATS_A_PAGE
    )
    buttons = [
        Button(tr("Take {seat}", seat=seat_name(table, seat)), to_move(table, moves.TakeSeat(seat)), PRIMARY)
        for seat in seats
        if seat in table.empty_seats
    ]
    if call.actor.user_id in table.users:
        buttons.append(Button(tr("Leave the table"), to("table.free", table, call.actor.user_id)))
    others = {
        s.user_id: s.name
        for seat in seats
        if (s := table.body.sitters[seat]).user_id not in (None, call.actor.user_id)
    }
    removals = [Button(name, to("table.free", table, user_id)) for user_id, name in others.items()]
    menus = [Menu(tr("Free someone's seat…"), removals)] if removals and may_free(table, call.actor) else []
    text = tr("An empty seat keeps its characters. To invite someone, name them in `/table seat`.")
    card = Card("🪑 " + tr("Seats"), "\n".join(_line(table, seat) for seat in seats))
    await call.reply.view(Screen(text, card, rows=[*rows_of(buttons), *menus, *page_buttons]))


@routes.handler("table.free")
async def free(call: Call, user_id: int) -> None:
    """Asks first. The menu serves for someone who has left the server, whom a command cannot easily name."""
    table, move = await call.table(), moves.FreeSeats(user_id)
    try_free(table, call.actor, move)
    if user_id == call.actor.user_id:
        question = tr(
            "Leave the table? Your characters stay with the seat, and taking it again needs agreement."
        )
        yes = Button(tr("Give up my seat"), to("table.leave", table), DANGER)
    else:
        question = tr(
            "Free the seat that {name} holds? The table is told that you did. Their characters stay with it.",
            name=bold(table.name_at(table.seats_of(user_id)[0])),
        )
        yes = Button(tr("Free the seat"), to_move(table, move), DANGER)
    await call.reply.view(Screen(question, rows=[[yes, cancel(trc("seat", "Keep it"))]]))


@routes.handler("table.leave")
async def leave(call: Call) -> None:
    change = await call.play((await call.table()).id, moves.Leave())
    await call.reply.view(
        Screen(tr("You have left the table. To ask for your seat back, use `/table seat`."))
    )
    await call.publish(change)


async def offer(call: Call, user: discord.User | discord.Member) -> None:
    table = await call.table()
    if user.bot:
        raise Refusal("A bot cannot take a seat. Offer it to a person.")
    givable = [s for s in table.seats - set(table.seats_of(user.id)) if may_give(table, call.actor, s)]
    if not givable:
        raise Refusal("There is no seat here that you can offer them.")
    givable.sort(key=lambda seat: (seat not in table.empty_seats, seat))
    # The name goes in the option's value, as a button's id has no room for it.
    options = [
        Option(
            tr("Offer {seat}", seat=seat_name(table, seat)), f"{seat} {name_of(user)}", _holder(table, seat)
        )
        for seat in givable[: limits.OPTIONS]
    ]
    question = tr(
        "Which seat shall I offer {name}? It is theirs only once they agree.", name=bold(name_of(user))
    )
    await call.reply.private(
        Screen(question, rows=[Chooser(tr("Seat…"), to("table.offer", table, user.id), options)])
    )


@routes.handler("table.offer")
async def offered(call: Call, user_id: int) -> None:
    seat, _, name = "".join(call.values).partition(" ")
    if not seat.isdecimal() or not 0 < user_id < 2**63:
        raise UnknownAddress
    change = await call.play((await call.table()).id, moves.GiveSeat(int(seat), user_id, name))
    await call.reply.view(call.reply.done)
    await call.publish(change)


def _holder(table: Table[Any], seat: Seat) -> str:
    return (
        trc("seat", "Empty") if seat in table.empty_seats else tr("Held by {name}", name=table.name_at(seat))
    )


def _line(table: Table[Any], seat: Seat) -> str:
    if seat in table.empty_seats:
        return "• " + tr("*Empty:* {seat}", seat=plain(seat_name(table, seat)))
    name = bold(table.name_at(seat))
    return f"• {name}, {table.rules.lead_title}" if table.rules.lead_seats == {seat} else f"• {name}"
