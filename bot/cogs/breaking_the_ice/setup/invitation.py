"""Inviting a partner. The invitation lives in its own buttons: nothing is stored until both have said yes."""

from contextlib import suppress
from datetime import timedelta

import discord

from bot.cogs.breaking_the_ice.couple import ROSE
from bot.cogs.breaking_the_ice.words import CREDIT
from bot.cogs.story.consent import asking
from bot.engine.engine import ChannelBusy
from bot.engine.locks import Locks
from bot.engine.table import Sitter
from bot.games.breaking_the_ice.rules import RULES
from bot.games.protocol import Refusal
from bot.language import Plural, tr, trc, trn
from bot.ui import game_channel
from bot.ui.game_channel import Where
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Card, Field, Screen
from bot.ui.message.text import bold, labelled
from bot.ui.new_place import Place, open_game
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

routes = Routes()

LAPSES_AFTER = timedelta(days=3)

_invitation_locks = Locks()


@routes.handler("date.invite")
async def invite(call: Call, partner: int | None, where: Where | None) -> None:
    host = call.actor.user_id
    try:
        place = await game_channel.check_can_start(call, where)
    except ChannelBusy:
        await _offer_thread(call, partner)
        return
    if partner == host:
        alone = Sitter(host, call.actor.name)
        await _begin(call, call.interaction.id, [alone, alone], place)
    else:
        if call.from_private and call.reply.can_update:
            await call.reply.update(Screen(tr("The invitation is on its way.")))
        await call.reply.public(
            _to_anyone(call, where) if partner is None else _to_guest(call, partner, where)
        )


async def _offer_thread(call: Call, partner: int | None) -> None:
    kinds = {"thread": (tr("In a new thread"), PRIMARY), "private": (tr("In a private thread"), SECONDARY)}
    buttons = [
        Button(kinds[where][0], to("date.invite", None, partner, where), kinds[where][1])
        for where in await game_channel.thread_choices(call)
    ]
    if not buttons:
        raise ChannelBusy
    await call.reply.private(
        Screen(tr("A game is already running here. Shall I give yours a thread?"), rows=[buttons])
    )


def _to_guest(call: Call, guest: int, where: Where | None) -> Screen:
    host, mention = call.actor.user_id, f"<@{guest}>"
    buttons = [
        Button(
            trc("button", "Accept"),
            to("date.accept", None, guest, host, _short_name(call.actor.name), where, 1),
            SUCCESS,
        ),
        Button(trc("button", "Decline"), to("date.cancel", None, host, guest)),
        Button(trc("button", "Cancel"), to("date.cancel", None, host)),
    ]
    text = tr(
        "{guest}, {host} invites you to play Breaking the Ice.", guest=mention, host=bold(call.actor.name)
    )
    return _invitation(text, buttons, guest)


def _to_anyone(call: Call, where: Where | None) -> Screen:
    host = call.actor.user_id
    buttons = [
        Button(tr("I'll play"), to("date.answer", None, host, where), PRIMARY),
        Button(trc("button", "Cancel"), to("date.cancel", None, host)),
    ]
    text = tr("{host} is looking for someone to play Breaking the Ice with.", host=bold(call.actor.name))
    return _invitation(text, buttons)


def _invitation(text: str, buttons: list[Button], *ping: int) -> Screen:
    pitch = tr(
        "Two people meet, and go on three Dates. You invent them together and take turns telling how it "
        "goes, here in the chat. It may be love. It may not.\n\n"
        "No need to know the rules: I keep the dice and say what comes next. Play in an evening, or a line "
        "a day."
    )
    terms = tr(
        "The characters are fictional adults. The game is joint writing, so either player can have all of it "
        "erased with `/privacy`. I keep your chat for its book only if you say yes when it begins."
    )
    lapses = trn(
        "This invitation is open for {n} day.", "This invitation is open for {n} days.", LAPSES_AFTER.days
    )
    card = Card("", pitch, [Field(tr("Before you agree"), f"{terms} {lapses}")], CREDIT(), ROSE)
    return Screen(text, card, [buttons], ping=frozenset(ping))


def _short_name(name: str) -> str:
    """A name that fits in a button's id. The seat takes the whole name at its holder's first move."""
    return name.replace("\\", "").replace('"', "")[:20]


@routes.handler("date.answer")
async def answer(call: Call, host: int, where: Where | None) -> None:
    await _check_open(call)
    guest, name, mention = call.actor.user_id, call.actor.name, f"<@{host}>"
    if guest == host:
        raise Refusal("This is your own invitation. To play both seats, name yourself in /date start.")
    buttons = [
        Button(
            tr("Play with {name}", name=_short_name(name)),
            to("date.accept", None, host, guest, _short_name(name), where, 0),
            SUCCESS,
        ),
        Button(tr("Keep looking"), to("date.reopen", None, host, where)),
        Button(trc("button", "Cancel"), to("date.cancel", None, host)),
    ]
    text = tr("{guest} would like to play. {host} decides.", guest=bold(name), host=mention)
    await call.reply.update(_invitation(text, buttons))
    text = tr("{host}, {guest} has answered your invitation above.", guest=bold(name), host=mention)
    await call.reply.public(Screen(text, ping=frozenset({host})))


@routes.handler("date.reopen")
async def reopen(call: Call, host: int, where: Where | None) -> None:
    _check_user(call, host)
    await _check_open(call)
    await call.reply.update(_to_anyone(call, where))


@routes.handler("date.cancel")
async def cancel(call: Call, host: int, guest: int | None = None) -> None:
    _check_user(call, guest or host)
    async with _invitation_locks[call.source_id or 0]:
        await _check_open(call)
        await call.reply.update(
            Screen(
                tr("Not this time. The invitation was declined.")
                if guest
                else tr("The invitation was cancelled.")
            )
        )


@routes.handler("date.accept")
async def accept(
    call: Call, presser: int, partner: int, name: str, where: Where | None, by_guest: bool
) -> None:
    _check_user(call, presser)
    async with _invitation_locks[call.source_id or 0]:
        table_id = await _check_open(call)
        place = await game_channel.place_on_acceptance(call, where, [presser, partner])
        sitters = [Sitter(presser, call.actor.name), Sitter(partner, name)]
        await _begin(call, table_id, sitters[::-1] if by_guest else sitters, place)


async def _begin(call: Call, table_id: int, sitters: list[Sitter], place: Place) -> None:
    names = list(dict.fromkeys(sitter.name for sitter in sitters))
    playing = Plural("{names} is playing.", "{names} are playing.", len(names), names=[*map(bold, names)])
    title = labelled(RULES.name, " & ".join(names))
    change = await open_game(
        call, place, table_id, RULES, sitters, RULES.start(""), title=title, opening=playing
    )
    text, thread = playing(), f"<#{change.table.channel_id}>" if place.parent else ""
    if thread:
        text += " " + tr("Their game is in {thread}.", thread=thread)
    with suppress(*DISCORD_FAILURES):  # The game has begun, so its panel matters more than this.
        if call.reply.can_update:
            await call.reply.update(Screen(f"💌 {text}\n-# {CREDIT}"))
        elif thread:
            await call.reply.private(Screen(tr("Your game is in {thread}.", thread=thread)))
    await asking.announce(call, change.table, place)
    await call.publish(change)


def _check_user(call: Call, user_id: int) -> None:
    if call.actor.user_id != user_id:
        raise Refusal("That button is for someone else. /date start makes an invitation of your own.")


async def _check_open(call: Call) -> int:
    """The invitation's id, which becomes its table's, so that it cannot start two games."""
    message = call.interaction.message
    if message is None or not message.components or await call.engine.load(message.id):
        raise Refusal("That invitation has been answered already.")
    if discord.utils.utcnow() - message.created_at > LAPSES_AFTER:
        await call.reply.update(Screen(tr("This invitation has lapsed.")))
        raise Refusal(
            Plural(
                "That invitation lapsed after {n} day. /date start makes a new one.",
                "That invitation lapsed after {n} days. /date start makes a new one.",
                LAPSES_AFTER.days,
            )
        )
    return message.id
