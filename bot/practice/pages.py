"""Fills the page's templates with what one player can see."""

import io
import re
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote

import discord
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from PIL import Image
from simcord import MemberActor

from bot.games.text import DISCORD_CODE
from bot.practice.guild import Guild, Viewer
from bot.practice.samples import WayIn
from bot.ui.message import markdown
from bot.ui.message.mentions import readable

CDN = "https://cdn.simcord.invalid/"

_LINK_TO_A_CHANNEL = re.compile(
    r'<a href="https://discord\.com/channels/\d+/(\d+(?:/\d+)?)"[^<>]*>(https:[^<]+)?'
)

_templates = Environment(
    loader=PackageLoader("bot.practice"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **context: Any) -> str:
    return _templates.get_template(template).render(context)


async def view(guild: Guild, player: MemberActor, channel_id: str) -> dict[str, Any]:
    """The parts of the page that change, by the id of the element that holds each."""
    channels = guild.channels(player)
    channel, messages, awaited = channels.get(channel_id), [], frozenset[int]()
    if channel:
        if messages := Viewer(guild, player, channel).messages():
            guild.read_to[player.id, channel.id] = messages[-1].id
        table = await guild.bot.services.engine.at(channel.id)
        awaited = table.awaited_users if table and not table.ended else awaited
    context = _helpers(guild) | {
        "guild": guild,
        "player": player,
        "channel": channel,
        "channels": channels.values(),
        "awaited": awaited,
        "messages": messages,
        "apps": [app.name for app in guild.bot.tree.get_commands(type=discord.AppCommandType.message)],
    }
    parts = {part: render(f"{part}.html", **context) for part in ("channels", "messages", "players")}
    return {"version": guild.version, "parts": parts}


def form(viewer: Viewer, key: str, modal: dict[str, Any]) -> str:
    return render("form.html", key=key, modal=modal, types=discord.ComponentType, **_helpers(viewer.guild))


def hint(guild: Guild, way: WayIn) -> str:
    return render("hint.html", way=way, **_helpers(guild))


def _helpers(guild: Guild) -> dict[str, Any]:
    return {
        "markdown": partial(_markdown, guild),
        "picture_size": partial(_picture_size, guild),
        "address": lambda url: "files/" + quote(url.removeprefix(CDN)),
    }


@lru_cache(4096)
def _markdown(guild: Guild, text: str) -> Markup:
    html = markdown.to_html(text, links=True, mention=partial(_mention, guild))
    return Markup(
        _LINK_TO_A_CHANNEL.sub(lambda link: f'<a href="#{link[1]}">{"💬 message" * bool(link[2])}', html)
    )


def _mention(guild: Guild, code: str) -> str:
    parts, backend = DISCORD_CODE.fullmatch(code), guild.env.backend
    number = int(parts["id"] or 0) if parts else 0
    known = backend.channels.get(number) or backend.users.get(number)
    names = {number: known.name or ""} if known else {}
    shown = escape(readable(code, names))
    if parts and parts["sign"] == "#":
        return f'<a class="mention" href="#{parts["id"]}">{shown}</a>'
    if parts and parts["command"]:
        return f'<button type="button" class="mention" data-text="{shown} ">{shown}</button>'
    if parts and parts["seconds"] and len(parts["seconds"]) <= 11:
        when = datetime.fromtimestamp(max(0, int(parts["seconds"])), UTC).astimezone()
        return f"<time>{when.day} {when:%B %Y, %H:%M}</time>"
    return markdown.as_span(code, names)


@lru_cache(4096)
def _picture_size(guild: Guild, url: str | None) -> tuple[int, int] | None:
    """Known in advance, so that nothing moves under a finger while a picture loads."""
    data = guild.env.backend.cdn.get(url or "") or b""
    try:
        return Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")).size
    except (OSError, Image.DecompressionBombError):
        return None
