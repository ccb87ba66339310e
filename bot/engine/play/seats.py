"""Leaving, taking and handing over seats, and other things that a sitter does for themselves."""

from dataclasses import replace
from typing import Any

from bot.engine import events
from bot.engine.events import Author
from bot.engine.moves import End, FreeSeats, GiveSeat, Leave, SetDms, SetReminder, TakeSeat
from bot.engine.play.effect import Effect, by, seated
from bot.engine.table import UNKNOWN, Actor, Sitter, Table
from bot.games.protocol import Refusal, Seat
from bot.language import Either


def leave(table: Table[Any], actor: Actor, _: Leave) -> Effect:
    seats, author = seated(table, actor), by(table, actor)
    if table.users == {actor.user_id}:
        raise Refusal("You are the last at this table. /table end closes the game and keeps its record.")
    for seat in seats:
        table = _reseated(table, seat, Sitter(name=actor.name))
    return Effect(table, [events.SeatLeft(seat) for seat in seats], author)


def free(table: Table[Any], actor: Actor, move: FreeSeats) -> Effect:
    if move.user_id == actor.user_id:
        return leave(table, actor, Leave())
    if not may_free(table, actor):
        if len(table.rules.lead_seats) > 1:
            raise Refusal("Only a member with Manage Channels can free someone else's seat.")
        raise Refusal(
            "Only the {lead}, or a member with Manage Channels, can free someone else's seat.",
            lead=table.rules.lead_title,
        )
    seats, author = table.seats_of(move.user_id), by(table, actor)
    if not seats:
        raise Refusal("They have no seat at this table.")
    if table.users == {move.user_id}:
        raise Refusal("They are the last at this table. /table end closes the game and keeps its record.")
    for seat in seats:
        table = _reseated(table, seat, Sitter(name=table.body.sitters[seat].name))
    return Effect(table, [events.SeatLeft(seat, removed=True) for seat in seats], author)


def may_free(table: Table[Any], actor: Actor) -> bool:
    """Partners are equals, so neither can remove the other."""
    return actor.moderator or (len(table.rules.lead_seats) == 1 and table.is_lead(actor.user_id))


def take(table: Table[Any], actor: Actor, move: TakeSeat) -> Effect:
    if _sitter(table, move.seat).user_id is not None:
        raise Refusal("Someone holds that seat. Only an empty one can be taken over.")
    return _seating(table, move.seat, actor.user_id, actor.name, _deciders(table))


def give(table: Table[Any], actor: Actor, move: GiveSeat) -> Effect:
    holder = _sitter(table, move.seat).user_id
    if not may_give(table, actor, move.seat):
        raise Refusal("That seat is not yours to hand over.")
    if holder == move.user_id:
        raise Refusal("They hold that seat already.")
    agreers = {move.user_id} | (table.users_at(table.rules.lead_seats) - {holder})
    return _seating(table, move.seat, move.user_id, move.name, frozenset(agreers))


def may_give(table: Table[Any], actor: Actor, seat: Seat) -> bool:
    holder = table.body.sitters[seat].user_id
    if holder is None:
        return actor.moderator or table.is_lead(actor.user_id)
    # A moderator may replace someone who leads alone, but never one of two partners.
    return holder == actor.user_id or (actor.moderator and table.rules.lead_seats == {seat})


def set_reminder(table: Table[Any], actor: Actor, move: SetReminder) -> Effect:
    for seat in seated(table, actor):
        table = table.with_sitter(seat, replace(table.body.sitters[seat], remind_after=move.seconds))
    return Effect(table, [events.ReminderSet()], by(table, actor))


def set_dms(table: Table[Any], actor: Actor, move: SetDms) -> Effect:
    """It has no author. It can be made from a DM, and a move shows its author to have seen the channel."""
    for seat in seated(table, actor):
        table = table.with_sitter(seat, replace(table.body.sitters[seat], takes_dms=move.on))
    return Effect(table, [events.ReminderSet()], author=None)


def end(table: Table[Any], actor: Actor, _: End) -> Effect:
    check_may_end(table, actor)
    return Effect(replace(table, ended=True), [events.Ended()], by(table, actor))


def check_may_end(table: Table[Any], actor: Actor) -> None:
    if not (table.is_lead(actor.user_id) or actor.moderator or table.users == {actor.user_id}):
        if not table.lead_names:
            raise Refusal("Only a member with Manage Channels can end this game.")
        raise Refusal(
            "Only {names} or a member with Manage Channels can end this game.", names=Either(table.lead_names)
        )


def _deciders(table: Table[Any]) -> frozenset[int]:
    """The lead seats speak for the table. While they are empty, everyone does."""
    return table.users_at(table.rules.lead_seats) or table.users


def _sitter(table: Table[Any], seat: Seat) -> Sitter:
    if not 0 <= seat < len(table.body.sitters):
        raise Refusal("This table has no such seat.")
    return table.body.sitters[seat]


def _seating(table: Table[Any], seat: Seat, user_id: int, name: str, agreers: frozenset[int]) -> Effect:
    delay = next((sitter.remind_after for sitter in table.body.sitters if sitter.user_id == user_id), None)
    after = _reseated(table, seat, Sitter(user_id, name, remind_after=delay))
    return Effect(after, [events.SeatTaken(seat, name)], Author(user_id, name, seat), agreers)


def _reseated(table: Table[Any], seat: Seat, sitter: Sitter) -> Table[Any]:
    """Whoever gives a seat up can no longer take back alone what they did from it."""
    holder = table.body.sitters[seat]
    # A partner who never moved is not in the log, so an erasure would not find their name here.
    name = holder.name if holder.acted_at or seat not in table.rules.lead_seats else ""
    points = (
        replace(
            point,
            user_id=None if point.user_id == holder.user_id else point.user_id,
            holders=tuple(({seat: name} | dict(point.holders)).items()),
        )
        for point in table.body.undo_points
    )
    table = table.with_sitter(seat, sitter).but(undo_points=tuple(points))
    return table.but(paused_by=UNKNOWN) if table.paused and table.body.paused_by not in table.users else table
