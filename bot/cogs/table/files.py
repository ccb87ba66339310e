"""A game as a file: its export, its keepsake, and importing an export."""

import asyncio
import gzip
from typing import Any

import discord

from bot.cogs.table.log import seen_by_caller
from bot.cogs.table.rehearsal import rehearsed
from bot.engine.archive import as_file, exported
from bot.engine.effect import seated
from bot.engine.engine import ChannelBusy
from bot.engine.events import standing
from bot.engine.sight import viewpoint
from bot.engine.table import Table
from bot.engine.unpack import FILE_LIMIT, BadFile, check_size
from bot.games.protocol import Refusal
from bot.ui.call import Call
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.places import is_busy
from bot.ui.routes import Routes
from bot.ui.screen import Download, Screen

routes = Routes()

_WHOLE = "The whole game. `/table import` carries it on in another channel, server or Tableside."
_SECRETS = " It includes hidden rolls, so mind who reads it."
_PARTIAL = (
    "The game without what is hidden from you, for reading. Only the Narrator's export can be imported."
)
_CHECKABLE = "\n`tableside verify FILE` checks every die in it against the seed."


@routes.handler("table.export")
async def export(call: Call) -> None:
    await send_export(call, await call.table(ended=True))


async def send_export(call: Call, table: Table[Any]) -> None:
    seated(table, call.actor)
    seat, entries = viewpoint(table, call.actor.user_id), await call.engine.log(table, last=table.version)
    file = await asyncio.to_thread(lambda: as_file(_stem(table), exported(table, entries, seat), room(call)))
    text = _PARTIAL
    if seat in table.rules.hosts:
        text = _WHOLE if table.rules.joint_writing else _WHOLE + _SECRETS
    await send_file(call, f"💾 {text}{_CHECKABLE if table.ended else ''}", Download(*file))


@routes.handler("table.keepsake")
async def keepsake(call: Call) -> None:
    await send_keepsake(call, await call.table(ended=True))


async def send_keepsake(call: Call, table: Table[Any]) -> None:
    table, entries = await seen_by_caller(call, table)
    page = await asyncio.to_thread(call.presenter(table).keepsake, table, standing(entries))
    file = Download(f"{_stem(table)}.html", page.encode())
    if len(file.data) > room(call):
        file = Download(f"{file.filename}.gz", await asyncio.to_thread(gzip.compress, file.data))
    story = "The story" if table.ended else "The story so far"
    await send_file(call, f"📖 {story}. Download it and open it in a browser, to read, print or share.", file)


async def import_game(call: Call, file: discord.Attachment, turn: asyncio.Lock) -> None:
    """`turn` lets in one file at a time, which bounds the memory that imports take."""
    check_size(file.size)
    if await is_busy(call):
        raise ChannelBusy
    async with turn:
        try:
            raw = await file.read()
        except DISCORD_FAILURES:
            raise Refusal("Discord would not give me that file. Attach it again.") from None
        try:
            table, log = await asyncio.to_thread(rehearsed, raw, call.services.presenters, call.actor)
        except BadFile as error:
            raise Refusal(f"Nothing was imported. {error}") from None
        change = await call.engine.create(table, call.actor, log)
    call.committed = True
    await call.publish(change)


def room(call: Call) -> int:
    return min(FILE_LIMIT, call.interaction.filesize_limit)


async def send_file(call: Call, text: str, file: Download) -> None:
    if len(file.data) > call.interaction.filesize_limit:
        raise Refusal("That file is larger than Discord lets me send here. Ask the bot's host for a copy.")
    await call.reply.private(Screen(text, downloads=[file]))


def _stem(table: Table[Any]) -> str:
    return f"{table.rules.name.lower().replace(' ', '-')}-{discord.utils.utcnow():%Y-%m-%d}"
