"""A `Screen` as the keyword arguments that discord.py's senders take."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.ui import limits
from bot.ui.paging import pages
from bot.ui.screen import Button, Card, Chooser, Menu, Option, Picture, Row, Screen
from bot.ui.text import clip

log = logging.getLogger(__name__)

_EASEL = ThreadPoolExecutor(1, "pictures")
"""One thread: each more would compete with the event loop for the interpreter, and keep its own memory."""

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


class _File(discord.File):
    def close(self) -> None:
        # The library leaves the buffer open and in a cycle, so sent pictures would pile up until collected.
        super().close()
        self.fp.close()


async def arguments(screen: Screen, *, pictures: bool, edit: bool = False) -> dict[str, Any]:
    files = [_File(io.BytesIO(download.data), download.filename) for download in screen.downloads]
    embeds = []
    if screen.card:
        card, *overflow = pages(screen.card)
        if overflow:
            log.error("A card was too long for one message and was cut short.")
        embeds.append(_embed(card))
        if pictures and card.picture and (file := await _drawn(card.picture)):
            embeds[0].set_image(url=f"attachment://{file.filename}")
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


async def _drawn(picture: Picture) -> _File | None:
    try:
        data = await _on_easel(picture) if picture.slow else picture.draw()
    except Exception:
        log.exception("Could not draw %s; its message goes without it.", picture.filename)
        return None
    return _File(io.BytesIO(data), picture.filename, description=clip(picture.alt, limits.ALT_TEXT))


def _on_easel(picture: Picture) -> asyncio.Future[bytes]:
    return asyncio.get_running_loop().run_in_executor(_EASEL, picture.draw)


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(title=card.title or None, description=card.body or None, colour=card.colour)
    for field in card.fields:
        embed.add_field(name=field.name, value=field.value, inline=field.inline)
    if card.footer:
        embed.set_footer(text=card.footer)
    return embed


def _row(row: Row, index: int) -> dict[str, Any]:
    if isinstance(row, Menu):
        options = [option(Option(b.label, str(b.address), b.hint)) | _emoji(b) for b in row.options]
        components = [_select(f"{MENU_PREFIX}{index}", row.placeholder, options, 1)]
    elif isinstance(row, Chooser):
        components = [_select(str(row.address), row.placeholder, [option(o) for o in row.options], row.most)]
    else:
        components = [_button(button) for button in row]
    return {"type": 1, "components": components}


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": 2,
        "style": button.style.value,
        "label": clip(button.label, limits.LABEL),
        "custom_id": str(button.address),
        "disabled": button.disabled,
    } | _emoji(button)


def _select(custom_id: str, placeholder: str, options: list[dict[str, Any]], most: int) -> dict[str, Any]:
    return {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": clip(placeholder, limits.PLACEHOLDER),
        "options": options,
        "min_values": 1,
        "max_values": min(most, len(options)),
    }


def option(choice: Option) -> dict[str, Any]:
    hint = {"description": clip(choice.hint, limits.OPTION)} if choice.hint else {}
    return {"label": clip(choice.label, limits.OPTION), "value": choice.value} | hint


def _emoji(button: Button) -> dict[str, Any]:
    return {"emoji": {"name": button.emoji}} if button.emoji else {}
