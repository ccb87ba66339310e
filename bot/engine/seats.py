"""Leaving, taking and handing over seats, and other things that a sitter does for themselves."""

from dataclasses import replace
from typing import Any

from bot.engine import events
from bot.engine.effect import Effect, by, seated
from bot.engine.events import Author
from bot.engine.moves import GiveSeat, KeepMoment, SetReminder, TakeSeat
from bot.engine.table import Actor, Sitter, Table
from bot.games.protocol import Refusal, Seat
from bot.games.text import required


def leave(table: Table[Any], actor: Actor) -> Effect:
    seats, author = seated(table, actor), by(table, actor)
    for seat in seats:
        table = table.with_sitter(seat, Sitter())
    return Effect(table, [events.SeatLeft(seat) for seat in seats], author)


def take(table: Table[Any], actor: Actor, move: TakeSeat) -> Effect:
    if _sitter(table, move.seat).user_id is not None:
        raise Refusal("Someone holds that seat. Only an empty one can be taken over.")
    # The hosts speak for the table. While a host's own seat is the empty one, everyone does.
    agreers = table.users_at(table.rules.hosts) or table.users
    if not agreers and not actor.moderator:
        raise Refusal("Nobody is left at this table to agree. Ask a member with Manage Channels to seat you.")
    return _seating(table, move.seat, actor.user_id, actor.name, agreers)


def give(table: Table[Any], actor: Actor, move: GiveSeat) -> Effect:
    holder = _sitter(table, move.seat).user_id
    # A moderator replaces a sole host, such as a Narrator, but never one of two partners.
    replaceable = holder is None or table.rules.hosts == {move.seat}
    invites = holder is None and table.is_host(actor.user_id)
    if holder != actor.user_id and not invites and not (actor.moderator and replaceable):
        raise Refusal("That seat is not yours to hand over.")
    if holder == move.user_id:
        raise Refusal("They hold that seat already.")
    agreers = {move.user_id} | (table.users_at(table.rules.hosts) - {holder})
    return _seating(table, move.seat, move.user_id, move.name, frozenset(agreers))


def set_reminder(table: Table[Any], actor: Actor, move: SetReminder) -> Effect:
    for seat in seated(table, actor):
        table = table.with_sitter(seat, replace(table.body.sitters[seat], remind_after=move.seconds))
    return Effect(table, [events.ReminderSet()], by(table, actor))


def keep_moment(table: Table[Any], actor: Actor, move: KeepMoment) -> Effect:
    seated(table, actor)
    seats = table.seats_of(move.author_id)
    if not seats:
        raise Refusal("Only a message by one of this table's players can be kept.")
    author = Author(move.author_id, table.name_at(seats[0]), seats[0])
    return Effect(table, [events.MomentKept(required(move.text, "That message's text"))], author)


def end(table: Table[Any], actor: Actor) -> Effect:
    if not table.is_host(actor.user_id) and not actor.moderator:
        hosts = " or ".join(dict.fromkeys(table.name_at(seat) for seat in sorted(table.rules.hosts)))
        raise Refusal(f"Only {hosts}, or a member with Manage Channels, can end this game.")
    return Effect(replace(table, ended=True), [events.Ended()], by(table, actor))


def _sitter(table: Table[Any], seat: Seat) -> Sitter:
    if not 0 <= seat < len(table.body.sitters):
        raise Refusal("This table has no such seat.")
    return table.body.sitters[seat]


def _seating(table: Table[Any], seat: Seat, user_id: int, name: str, agreers: frozenset[int]) -> Effect:
    after = table.with_sitter(seat, Sitter(user_id, name))
    return Effect(after, [events.SeatTaken(seat, name)], Author(user_id, name, seat), agreers)
