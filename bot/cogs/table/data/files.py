"""A game as a file: sending its export, and importing one."""

import io
from typing import Any

import discord

from bot.cogs.story.consent import taking_over
from bot.cogs.story.consent.asking import announce
from bot.cogs.story.gathering.on_demand import job_on_story, notes_on
from bot.cogs.table.access import CUT_SHORT, view_after_waiting
from bot.cogs.table.data.import_check import import_file
from bot.engine.engine import ChannelBusy
from bot.engine.export.packing import TooLarge, packed
from bot.engine.export.unpacking import FILE_LIMIT, MIB, BadFile, TooLargeToImport
from bot.engine.export.writing import exported
from bot.engine.play.effect import seated
from bot.engine.table import Table
from bot.engine.view import View, has_held_seat
from bot.games.protocol import Refusal
from bot.ui.game_channel import is_busy
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import hand_over, large_job
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Download, Screen
from bot.ui.outgoing.channel import link
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

routes = Routes()

_WHOLE = "💾 The whole game. `/table import` carries it on in another channel, server or Tableside."
_SECRETS = "It includes hidden rolls and notes, so mind who reads it."
_PARTIAL = (
    "💾 The game without what is hidden from you, for reading. Only the {lead}'s export can be imported."
)
_SO_FAR = "💾 The game, for reading. This copy cannot be imported."
_CHECKABLE = "`tableside verify FILE` checks every die in it against the seed."
_ASK_FOR_EXPORT = (
    "This game is too large for a file in Discord. The bot's host, whom `/privacy` names, can write it with "
    "`tableside export game.json.gz {options}`, and carry it on elsewhere with `tableside import`."
)
_OVER_THE_LIMIT = f"The file is over {FILE_LIMIT // MIB} MiB, and may fit if you gzip it."
_ASK_FOR_IMPORT = (
    "Nothing was imported. {cause} The bot's host, whom `/privacy` names, can import a file of any size with "
    "`tableside import FILE {channel} --user {user_id}`."
)


@routes.handler("table.export")
async def export(call: Call) -> None:
    await send_export(call, await call.table(ended=True, despite_rating=True))


async def send_export(call: Call, table: Table[Any]) -> None:
    if not await has_held_seat(call.engine, table, call.actor.user_id):
        seated(table, call.actor)
    await call.reply.acknowledge()
    try:
        async with job_on_story(call, table, "I am writing your export.") as (job, gathered, damaged):
            view = await view_after_waiting(call, table)
            portraits = await call.stories.portraits.seen_by(view)
            pieces = exported(call.engine, view, portraits, job.progress)
            file = Download(*await packed(file_stem(table), pieces, room(call)))
    except TooLarge:
        reader = "" if view.seat in table.rules.lead_seats else f" --user {call.actor.user_id}"
        await call.reply.private(Screen(_ASK_FOR_EXPORT.format(options=f"--game {table.id}{reader}")))
        return
    small_print = [f"-# {sentence}" for sentence in await notes_on(call, view, gathered, damaged)]
    again = Button("Export", to("table.copy", None, table.id, "Export"))
    await hand_over(call, Screen("\n".join([*_described(view), *small_print]), downloads=[file]), again)


async def import_game(call: Call, file: discord.Attachment) -> None:
    if await is_busy(call):
        raise ChannelBusy
    try:
        if file.size > FILE_LIMIT:
            raise TooLargeToImport(_OVER_THE_LIMIT)
        async with large_job(call, "I am importing the game.") as job:
            raw = io.BytesIO(await _downloaded(file))
            change = await import_file(call.engine, call.services.presenters, raw, call.actor, job.progress)
    except TooLargeToImport as error:
        here = {"channel": link(call.actor.guild_id, call.actor.channel_id), "user_id": call.actor.user_id}
        await call.reply.private(Screen(_ASK_FOR_IMPORT.format(cause=error, **here)))
        return
    except BadFile as error:
        raise Refusal(f"Nothing was imported. {error}") from None
    call.reply.saved = True
    await announce(call, change.table)
    await call.publish(change)
    if offer := await taking_over.offer(call, await call.stories.authorship(change.table)):
        await call.reply.private(offer)


def room(call: Call) -> int:
    return min(FILE_LIMIT, call.interaction.filesize_limit)


def file_stem(table: Table[Any]) -> str:
    return f"{table.rules.name.lower().replace(' ', '-')}-{discord.utils.utcnow():%Y-%m-%d}"


def _described(view: View) -> list[str]:
    table = view.table
    if view.seat is None and (view.is_cut_short or table.rules.joint_writing):
        lines = [_SO_FAR]
    elif view.seat not in table.rules.lead_seats:
        lines = [_PARTIAL.format(lead=table.rules.lead_title())]
    else:
        lines = [_WHOLE] if table.rules.joint_writing else [_WHOLE, _SECRETS]
    return [*lines, *([CUT_SHORT()] if view.is_cut_short else []), *([_CHECKABLE] if table.ended else [])]


async def _downloaded(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
