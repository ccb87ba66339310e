"""A `Screen` as the keyword arguments that discord.py's senders take."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.language import tr
from bot.ui.discord_internals import ComponentRows
from bot.ui.drawing.lettering import MissingFont, is_drawn_whole
from bot.ui.message import wire
from bot.ui.message.paging import messages, shortened
from bot.ui.message.screen import Card, Field, Picture, Screen
from bot.ui.outgoing import command_mentions
from bot.ui.outgoing.discord_errors import UPLOADS_LIMITED

log = logging.getLogger(__name__)

T = TypeVar("T")

_DRAWING_THREAD = ThreadPoolExecutor(1, "pictures")
"""One thread: each more would compete with the event loop for the interpreter, and keep its own memory."""

SMALL_PICTURE = 32 * 1024
"""Bytes that upload in about a quarter of a second at 1 Mbit/s. A move's dice are well within it."""


class _Embed(discord.Embed):
    in_words: discord.Embed
    """What takes its place if its pictures are refused."""


async def arguments(
    screen: Screen, client: discord.Client, *, pictures: bool = True, edit: bool = False
) -> dict[str, Any]:
    screen = _with_commands_tappable(_never_blank(_one_message(screen)), command_mentions.known_to(client))
    files = [discord.File(io.BytesIO(download.data), download.filename) for download in screen.downloads]
    embeds = []
    if screen.card:
        drawn = [await _drawn(picture) for picture in screen.pictures] if pictures else []
        files += filter(None, drawn)
        embeds.append(_embed(screen.card, {file.filename for file in drawn if file}))
    return {
        "content": screen.text,
        "embeds": embeds,
        "view": ComponentRows(wire.components(screen.rows)),
        "attachments" if edit else "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            roles=False,
            replied_user=False,
            users=[discord.Object(user) for user in screen.ping],
        ),
    }


async def despite_upload_limit(send: Callable[..., Awaitable[T]], kwargs: dict[str, Any]) -> T:
    """Calls `send` with `arguments`. If the server may not have uploads, it does so again with no picture."""
    try:
        return await send(**kwargs)
    except discord.HTTPException as error:
        embeds = kwargs.get("embeds", ())
        if error.code != UPLOADS_LIMITED or not any(each.image or each.thumbnail for each in embeds):
            raise
    in_words = [embed.in_words for embed in embeds]
    return await send(**kwargs | {"embeds": in_words, "files" if "files" in kwargs else "attachments": []})


def is_slow_to_upload(screen: Screen, kwargs: dict[str, Any]) -> bool:
    """Whether the `arguments` for `screen` hold any file but a small picture."""
    files = kwargs.get("files") or kwargs.get("attachments") or ()
    return bool(screen.downloads) or sum(file.fp.getbuffer().nbytes for file in files) > SMALL_PICTURE


def _embed(card: Card, attached: set[str]) -> _Embed:
    shown = card
    # A description that was cut short would leave out words for those who cannot see the picture.
    if card.picture and card.picture.filename in attached and wire.is_described_whole(card.picture):
        shown = replace(card, fields=[field for field in card.fields if not _is_in_picture(field)])
    embed = _Embed.from_dict(wire.embed(shown))
    embed.in_words = discord.Embed.from_dict(wire.embed(card))
    for picture, place in ((card.picture, embed.set_image), (card.thumbnail, embed.set_thumbnail)):
        if picture and picture.filename in attached:
            place(url=f"attachment://{picture.filename}")
    return embed


def _is_in_picture(field: Field) -> bool:
    return bool(field.pictured) and all(map(is_drawn_whole, field.pictured))


def _one_message(screen: Screen) -> Screen:
    only, *overflow = messages(screen)
    if overflow and not screen.may_be_shortened:
        log.error("A screen was too long for one message and was cut short.")
    return shortened(screen) if overflow else only


def _never_blank(screen: Screen) -> Screen:
    """`screen` with some text, for readers who have embeds switched off."""
    card = screen.card
    if card is None or screen.text.strip():
        return screen
    if not card.title:
        return replace(screen, text="-# " + tr("The card below has more, if your settings show embeds."))
    rest = replace(card, title="") if card.body or card.fields else card
    return replace(screen, text=f"**{card.title}**", card=rest)


def _with_commands_tappable(screen: Screen, mentions: Mapping[str, str]) -> Screen:
    """A mention is longer than a command's name, so a message that has no room for them stays as it is."""
    card, tappable = screen.card, partial(command_mentions.tappable, mentions=mentions)
    texts = [screen.text, *((card.body, *(field.value for field in card.fields)) if card else ())]
    if not any("`/" in text for text in texts):
        return screen
    if card:
        fields = [replace(field, value=tappable(field.value)) for field in card.fields]
        card = replace(card, body=tappable(card.body), fields=fields)
    longer, *overflow = messages(replace(screen, text=tappable(screen.text), card=card))
    return screen if overflow else longer


async def _drawn(picture: Picture) -> discord.File | None:
    try:
        data = await _drawn_in_thread(picture) if picture.slow else picture.draw()
    except MissingFont:  # `tableside doctor` tells the host, and the message has the words.
        return None
    except Exception:
        log.exception("Could not draw %s; its message goes without it.", picture.filename)
        return None
    return discord.File(io.BytesIO(data), picture.filename, description=wire.alt_text(picture))


def _drawn_in_thread(picture: Picture) -> asyncio.Future[bytes]:
    in_our_language = copy_context().run
    return asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, in_our_language, picture.draw)
