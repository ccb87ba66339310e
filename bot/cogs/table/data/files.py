"""A game as a file: sending its export, and importing one."""

import io
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.cogs.story.consent import taking_over
from bot.cogs.story.consent.asking import announce
from bot.cogs.story.gathering.on_demand import job_on_story, notes_on
from bot.cogs.table.access import CUT_SHORT, view_after_waiting
from bot.cogs.table.data.import_check import import_file
from bot.engine.export.extras import Extras
from bot.engine.export.packing import TooLarge, packed
from bot.engine.export.unpacking import FILE_LIMIT, MIB, BadFile, TooLargeToImport
from bot.engine.export.writing import exported
from bot.engine.formats import AnyRules
from bot.engine.history import Progress
from bot.engine.play.effect import seated
from bot.engine.table import Actor, Table
from bot.engine.view import View, has_held_seat
from bot.games.protocol import Refusal
from bot.language import Text, speak, speaking, tr, trc
from bot.ui.game_channel import place_of_import
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import hand_over, large_job
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Download, Screen
from bot.ui.message.text import bold, labelled
from bot.ui.new_place import actor_at, made
from bot.ui.outgoing.channel import link
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

routes = Routes()

_WITHOUT_PICTURES = Text(
    "**The book's pictures and cover are not in this file**, as they would make it too large for Discord. "
    "The bot's host, whom `/privacy` names, can write one that has them with "
    "`tableside export game.json.gz {options}`."
)


@routes.handler("table.export")
async def export(call: Call) -> None:
    await send_export(call, await call.table(ended=True, despite_rating=True))


async def send_export(call: Call, table: Table[Any]) -> None:
    if not await has_held_seat(call.engine, table, call.actor.user_id):
        seated(table, call.actor)
    await call.reply.acknowledge()
    try:
        async with job_on_story(call, table, tr("I am writing your export.")) as (job, gathered, damaged):
            view = await view_after_waiting(call, table)
            file, has_pictures = await _export_file(call, view, job.progress)
    except TooLarge:
        text = tr(
            "This game is too large for a file in Discord. The bot's host, whom `/privacy` names, can write "
            "it with `tableside export game.json.gz {options}`, and carry it on elsewhere with "
            "`tableside import`.",
            options=_host_options(call, view),
        )
        await call.reply.private(Screen(text))
        return
    lines = _described(view, has_pictures=has_pictures)
    if not has_pictures:
        lines.append(_WITHOUT_PICTURES(options=_host_options(call, view)))
    lines += [f"-# {sentence}" for sentence in await notes_on(call, view, gathered, damaged)]
    again = Button(trc("button", "Export"), to("table.download", None, table.id, "export"))
    await hand_over(call, Screen("\n".join(lines), downloads=[file]), again)


async def _export_file(call: Call, view: View, progress: Progress) -> tuple[Download, bool]:
    """The file, and whether there was room in it for the book's pictures."""

    async def write(stem: str, extras: Extras) -> Download:
        pieces = exported(call.engine, view, extras, progress)
        return Download(*await packed(stem, pieces, upload_limit(call)))

    extras = await Extras.seen_by(call.stories, view)
    with speaking(view.table.body.language):
        stem = file_stem(view.table)
        with suppress(TooLarge):
            return await write(stem, extras), True
        return await write(f"{stem}-no-pictures", replace(extras, pictures=None)), False


def _host_options(call: Call, view: View) -> str:
    reader = "" if view.seat in view.table.rules.lead_seats else f" --user {call.actor.user_id}"
    return f"--game {view.table.id}{reader}"


async def import_game(call: Call, file: discord.Attachment) -> None:
    place = await place_of_import(call)
    actor = actor_at(call, place)

    def new_place(rules: AnyRules) -> AbstractAsyncContextManager[Actor]:
        opening = Text("{name} is carrying on a game of {game}.", name=bold(actor.name), game=rules.name)
        return made(call, place, [actor.user_id], labelled(rules.name, actor.name), opening)

    try:
        if file.size > FILE_LIMIT:
            raise TooLargeToImport(
                Text("The file is over {size} MiB, and may fit if you gzip it.", size=FILE_LIMIT // MIB)
            )
        async with large_job(call, tr("I am importing the game.")) as job:
            raw = io.BytesIO(await _downloaded(file))
            change = await import_file(
                call.engine, call.services.presenters, raw, actor, job.progress, new_place=new_place
            )
    except TooLargeToImport as error:
        text = tr(
            "Nothing was imported. {cause} The bot's host, whom `/privacy` names, can import a file of any "
            "size with `tableside import FILE {channel} --user {user_id}`.",
            cause=error,
            channel=link(actor.guild_id, actor.channel_id),
            user_id=call.actor.user_id,
        )
        await call.reply.private(Screen(text))
        return
    except BadFile as error:
        raise Refusal("Nothing was imported. {cause}", cause=error) from None
    call.reply.saved = True
    speak(change.table.body.language)
    if place.parent:
        await call.reply.private(
            Screen(tr("Your game is in {thread}.", thread=f"<#{change.table.channel_id}>"))
        )
    await announce(call, change.table, place)
    await call.publish(change)
    if offer := await taking_over.offer(call, await call.stories.authorship(change.table)):
        await call.reply.private(offer)


def upload_limit(call: Call) -> int:
    return min(FILE_LIMIT, call.interaction.filesize_limit)


def file_stem(table: Table[Any]) -> str:
    return f"{table.rules.name.lower().replace(' ', '-')}-{discord.utils.utcnow():%Y-%m-%d}"


def _described(view: View, *, has_pictures: bool) -> list[str]:
    table = view.table
    if view.seat is None and (view.is_cut_short or table.rules.joint_writing):
        lines = ["💾 " + tr("The game, for reading. This copy cannot be imported.")]
    elif view.seat not in table.rules.lead_seats:
        partial = tr(
            "The game without what is hidden from you, for reading. "
            "Only the {lead}'s export can be imported.",
            lead=table.rules.lead_title,
        )
        lines = [f"💾 {partial}"]
    else:
        whole = tr("The whole game. `/table import` carries it on in another channel, server or Tableside.")
        words = tr("The game. `/table import` carries it on in another channel, server or Tableside.")
        lines = [f"💾 {whole if has_pictures else words}"]
        if not table.rules.joint_writing:
            lines.append(tr("It includes hidden rolls and notes, so mind who reads it."))
    if view.is_cut_short:
        lines.append(CUT_SHORT())
    if table.ended:
        lines.append(tr("`tableside verify FILE` checks every die that I rolled against the seed."))
    return lines


async def _downloaded(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
