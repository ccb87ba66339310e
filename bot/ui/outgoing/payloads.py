"""A `Screen` as the keyword arguments that discord.py's senders take."""

import asyncio
import io
import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import discord

from bot.ui.drawing.lettering import MissingFont
from bot.ui.message import limits
from bot.ui.message.paging import pages
from bot.ui.message.screen import Button, Card, Chooser, Menu, Option, Picture, Row, Screen
from bot.ui.message.text import as_label, clip
from bot.ui.outgoing import command_mentions

log = logging.getLogger(__name__)

_DRAWING_THREAD = ThreadPoolExecutor(1, "pictures")
"""One thread: each more would compete with the event loop for the interpreter, and keep its own memory."""

SMALL_PICTURE = 32 * 1024
"""Bytes that upload in about a quarter of a second at 1 Mbit/s. A move's dice are well within it."""

_SEE_CARD = "-# The card below has more, if your settings show embeds."

MENU_PREFIX = "menu"
"""A `Menu`'s own id says nothing: each option's value is an address."""


class _Components(discord.ui.View):
    """Stopped from the start, so that the library never stores it: the router answers every press."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


async def arguments(
    screen: Screen, client: discord.Client, *, pictures: bool = True, edit: bool = False
) -> dict[str, Any]:
    screen = _with_commands_tappable(_never_blank(screen), command_mentions.known_to(client))
    files = [discord.File(io.BytesIO(download.data), download.filename) for download in screen.downloads]
    embeds = []
    if card := screen.card:
        embeds.append(embed := _embed(card))
        for picture, place in ((card.picture, embed.set_image), (card.thumbnail, embed.set_thumbnail)):
            if pictures and picture and (file := await _drawn(picture)):
                place(url=f"attachment://{file.filename}")
                files.append(file)
    return {
        "content": clip(screen.text, limits.TEXT),
        "embeds": embeds,
        "view": _Components([_row(row, index) for index, row in enumerate(screen.rows) if row]),
        "attachments" if edit else "files": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            roles=False,
            replied_user=False,
            users=[discord.Object(user) for user in screen.ping],
        ),
    }


def is_slow_to_upload(screen: Screen, kwargs: dict[str, Any]) -> bool:
    """Whether the `arguments` for `screen` hold any file but a small picture."""
    files = kwargs.get("files") or kwargs.get("attachments") or ()
    return bool(screen.downloads) or sum(file.fp.getbuffer().nbytes for file in files) > SMALL_PICTURE


def _never_blank(screen: Screen) -> Screen:
    """`screen` with a card that fits one embed, and some text for readers who have embeds switched off."""
    if screen.card is None:
        return screen
    card, *overflow = pages(screen.card)
    if overflow:
        log.error("A card was too long for one message and was cut short.")
    if screen.text.strip():
        return replace(screen, card=card)
    if not card.title:
        return replace(screen, text=_SEE_CARD, card=card)
    rest = replace(card, title="") if card.body or card.fields else card
    return replace(screen, text=f"**{card.title}**", card=rest)


def _with_commands_tappable(screen: Screen, mentions: Mapping[str, str]) -> Screen:
    """A mention is longer than a command's name, so a text that has no room for it stays as it is."""
    card = screen.card
    texts = [screen.text, *((card.body, *(field.value for field in card.fields)) if card else ())]
    if not any("`/" in text for text in texts):
        return screen

    def tappable(text: str, limit: int) -> str:
        longer = command_mentions.tappable(text, mentions)
        return longer if len(longer) <= limit else text

    if card:
        fields = [replace(field, value=tappable(field.value, limits.FIELD_VALUE)) for field in card.fields]
        longer = replace(card, body=tappable(card.body, limits.BODY), fields=fields)
        card = longer if len(pages(longer)) == 1 else card
    return replace(screen, text=tappable(screen.text, limits.TEXT), card=card)


async def _drawn(picture: Picture) -> discord.File | None:
    try:
        data = await _drawn_in_thread(picture) if picture.slow else picture.draw()
    except MissingFont:  # `tableside doctor` tells the host, and the message has the words.
        return None
    except Exception:
        log.exception("Could not draw %s; its message goes without it.", picture.filename)
        return None
    return discord.File(
        io.BytesIO(data), picture.filename, description=as_label(picture.alt, limits.ALT_TEXT)
    )


def _drawn_in_thread(picture: Picture) -> asyncio.Future[bytes]:
    return asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, picture.draw)


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(title=card.title or None, description=card.body or None, colour=card.colour)
    for field in card.fields:
        embed.add_field(name=field.name, value=field.value, inline=field.inline)
    if card.footer:
        embed.set_footer(text=card.footer)
    return embed


def _row(row: Row, index: int) -> dict[str, Any]:
    if isinstance(row, Menu):
        options = [_option(Option(b.label, str(b.address), b.hint)) | _emoji(b) for b in row.options]
        components = [_select(f"{MENU_PREFIX}{index}", row.placeholder, options, 1)]
    elif isinstance(row, Chooser):
        components = [_select(str(row.address), row.placeholder, [_option(o) for o in row.options], row.most)]
    else:
        components = [_button(button) for button in row]
    return {"type": 1, "components": components}


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": 2,
        "style": button.style.value,
        "label": as_label(button.label, limits.LABEL),
        "custom_id": str(button.address),
        "disabled": button.disabled,
    } | _emoji(button)


def _select(custom_id: str, placeholder: str, options: list[dict[str, Any]], most: int) -> dict[str, Any]:
    return {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": as_label(placeholder, limits.PLACEHOLDER),
        "options": options,
        "min_values": 1,
        "max_values": min(most, len(options)),
    }


def _option(choice: Option) -> dict[str, Any]:
    hint = {"description": as_label(choice.hint, limits.OPTION)} if choice.hint else {}
    return {"label": as_label(choice.label, limits.OPTION), "value": choice.value} | hint


def _emoji(button: Button) -> dict[str, Any]:
    return {"emoji": {"name": button.emoji}} if button.emoji else {}
