"""Inviting a partner. The invitation lives in its own buttons: nothing is stored until both have said yes."""

from contextlib import suppress
from datetime import timedelta

import discord

from bot.cogs.breaking_the_ice import words
from bot.cogs.breaking_the_ice.couple import ROSE
from bot.cogs.story.consent import asking as consent
from bot.engine.engine import ChannelBusy
from bot.engine.locks import Locks
from bot.engine.table import Sitter
from bot.games.breaking_the_ice.rules import RULES
from bot.games.protocol import Refusal
from bot.ui import game_channel
from bot.ui.game_channel import Where
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Card, Field, Screen
from bot.ui.message.text import bold
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

routes = Routes()

LAPSES_AFTER = timedelta(days=3)

_answering = Locks()


@routes.handler("date.invite")
async def invite(call: Call, partner: int | None, where: Where) -> None:
    host = call.actor.user_id
    game_channel.check_place(call, where)
    if where == "here" and await game_channel.is_busy(call):
        await _offer_thread(call, partner)
    elif partner == host:
        alone = Sitter(host, call.actor.name)
        await _begin(call, call.interaction.id, [alone, alone], where)
    else:
        if call.from_private and call.reply.can_update:
            await call.reply.update(Screen("The invitation is on its way."))
        await call.reply.public(_open(call, where) if partner is None else _addressed(call, partner, where))


async def _offer_thread(call: Call, partner: int | None) -> None:
    kinds = {"thread": ("In a new thread", PRIMARY), "private": ("In a private thread", SECONDARY)}
    buttons = [
        Button(kinds[where][0], to("date.invite", None, partner, where), kinds[where][1])
        for where in game_channel.thread_choices(call)
    ]
    if not buttons:
        raise ChannelBusy
    await call.reply.private(
        Screen("A game is already running here. Shall I give yours a thread?", rows=[buttons])
    )


def _addressed(call: Call, guest: int, where: Where) -> Screen:
    host = call.actor.user_id
    buttons = [
        Button("Accept", to("date.accept", None, guest, host, _portable(call.actor.name), where, 1), SUCCESS),
        Button("Decline", to("date.cancel", None, host, guest)),
        Button("Cancel", to("date.cancel", None, host)),
    ]
    return _invitation(
        f"<@{guest}>, {bold(call.actor.name)} invites you to play Breaking the Ice.", buttons, guest
    )


def _open(call: Call, where: Where) -> Screen:
    host = call.actor.user_id
    buttons = [
        Button("I'll play", to("date.answer", None, host, where), PRIMARY),
        Button("Cancel", to("date.cancel", None, host)),
    ]
    return _invitation(
        f"{bold(call.actor.name)} is looking for someone to play Breaking the Ice with.", buttons
    )


def _invitation(text: str, buttons: list[Button], *ping: int) -> Screen:
    terms = Field("Before you agree", words.INVITATION_TERMS.format(days=LAPSES_AFTER.days))
    return Screen(
        text,
        Card("Breaking the Ice", words.INVITATION, [terms], words.CREDIT, ROSE),
        [buttons],
        ping=frozenset(ping),
    )


def _portable(name: str) -> str:
    """A name that fits in a button's id. The seat takes the whole name at its holder's first move."""
    return name.replace("\\", "").replace('"', "")[:20]


@routes.handler("date.answer")
async def answer(call: Call, host: int, where: Where) -> None:
    await _still_open(call)
    guest, name = call.actor.user_id, call.actor.name
    if guest == host:
        raise Refusal("This is your own invitation. To play both seats, name yourself in /date start.")
    buttons = [
        Button(
            f"Play with {_portable(name)}",
            to("date.accept", None, host, guest, _portable(name), where, 0),
            SUCCESS,
        ),
        Button("Keep looking", to("date.reopen", None, host, where)),
        Button("Cancel", to("date.cancel", None, host)),
    ]
    await call.reply.update(_invitation(f"{bold(name)} would like to play. <@{host}> decides.", buttons))
    await call.reply.public(
        Screen(f"<@{host}>, {bold(name)} has answered your invitation above.", ping=frozenset({host}))
    )


@routes.handler("date.reopen")
async def reopen(call: Call, host: int, where: Where) -> None:
    _only(call, host)
    await _still_open(call)
    await call.reply.update(_open(call, where))


@routes.handler("date.cancel")
async def cancel(call: Call, host: int, guest: int | None = None) -> None:
    _only(call, guest or host)
    async with _answering[call.source_id or 0]:
        await _still_open(call)
        await call.reply.update(
            Screen(
                "Not this time. The invitation was declined." if guest else "The invitation was cancelled."
            )
        )


@routes.handler("date.accept")
async def accept(call: Call, presser: int, partner: int, name: str, where: Where, seat: bool) -> None:
    _only(call, presser)
    async with _answering[call.source_id or 0]:
        table_id = await _still_open(call)
        invited = seat and where != "here"
        if (
            where == "here"
            and "thread" in game_channel.thread_choices(call)
            and await game_channel.is_busy(call)
        ):
            where = "thread"
        sitters = [Sitter(presser, call.actor.name), Sitter(partner, name)]
        await _begin(call, table_id, sitters[::-1] if seat else sitters, where, invited=invited)


async def _begin(
    call: Call, table_id: int, sitters: list[Sitter], where: Where, *, invited: bool = False
) -> None:
    names = list(dict.fromkeys(sitter.name for sitter in sitters))
    players = {sitter.user_id for sitter in sitters if sitter.user_id}
    actor = await game_channel.go_to(
        call, where, f"Breaking the Ice: {' & '.join(names)}", players, invited=invited
    )
    change = await call.engine.open(table_id, RULES, actor, sitters, RULES.start(""))
    call.reply.saved = True
    place = "" if where == "here" else f" Their game is in <#{actor.channel_id}>."
    playing = f"{' and '.join(bold(name) for name in names)} {'are' if len(names) > 1 else 'is'} playing."
    with suppress(*DISCORD_FAILURES):  # The game has begun, so its panel matters more than this.
        if call.reply.can_update:
            await call.reply.update(Screen(f"💌 {playing}{place}\n-# {words.CREDIT}"))
        elif place:
            await call.reply.private(Screen(f"Your game is in <#{actor.channel_id}>."))
    await consent.announce(call, change.table)
    await call.publish(change)


def _only(call: Call, user_id: int) -> None:
    if call.actor.user_id != user_id:
        raise Refusal("That button is for someone else. /date start makes an invitation of your own.")


async def _still_open(call: Call) -> int:
    """The invitation's id, which becomes its table's, so that it cannot start two games."""
    message = call.interaction.message
    if message is None or not message.components or await call.engine.load(message.id):
        raise Refusal("That invitation has been answered already.")
    if discord.utils.utcnow() - message.created_at > LAPSES_AFTER:
        await call.reply.update(Screen("This invitation has lapsed."))
        raise Refusal(f"That invitation lapsed after {LAPSES_AFTER.days} days. /date start makes a new one.")
    return message.id
