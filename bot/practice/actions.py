"""What a player does in the page, done through simcord's actors."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from simcord import ChannelHandle, InteractionResult

from bot.practice import commands, threads
from bot.practice.guild import Mistake, Viewer
from bot.ui.message import limits


@dataclass(frozen=True)
class Sent:
    """The fields of one of the page's forms."""

    fields: Mapping[str, Sequence[str]]
    uploads: Mapping[str, commands.Upload] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        return "".join(self.fields.get(name, ()))


async def send(viewer: Viewer, sent: Sent) -> InteractionResult | None:
    text, upload = sent["text"].strip(), sent.uploads.get("file")
    if viewer.guild.kind(viewer.channel) is discord.ChannelType.forum:
        raise Mistake("Open one of the forum's posts to write in it.")
    if commands.is_command(text):
        name, options = await commands.read(viewer, text, upload)
        return _noted(viewer, f"/{name}", await viewer.player.slash(viewer.channel, name, **options))
    await viewer.player.send(viewer.channel, _chat(viewer, text), attachments=[upload] if upload else [])
    return None


async def press(viewer: Viewer, sent: Sent) -> InteractionResult:
    """A tap may have waited behind others, which have redrawn its button or moved its panel down.

    So it goes to the button with its id, or else to the one that has its place and its label.
    """
    messages = viewer.messages()
    candidates = [m for m in messages if str(m.id) == sent["message"]] or [*reversed(messages[-3:])]
    buttons = [
        (m, place, b) for m in candidates for place, b in controls(m).items() if isinstance(b, discord.Button)
    ]
    label = sent["label"].removeprefix("✓ ")
    found = [(m, b) for m, _, b in buttons if b.custom_id == sent["id"]] or [
        (m, b)
        for m, place, b in buttons
        if place == sent["place"] and str(b.label).removeprefix("✓ ") == label
    ]
    if not found or found[0][1].disabled:
        raise Mistake(f"“{sent['label']}” could no longer be pressed when its turn came.")
    return await viewer.player.click(found[0][0], custom_id=found[0][1].custom_id)


async def choose(viewer: Viewer, sent: Sent) -> InteractionResult:
    message, values = viewer.message(sent["message"]), sent.fields.get("value", ())
    menus = [menu for menu in controls(message).values() if menu.custom_id == sent["id"]]
    if not menus or not set(values) <= (offered := _offered(viewer, menus[0])).keys():
        raise Mistake("That menu has changed. Open it again.")
    _check_count(menus[0].placeholder, values, menus[0].min_values, menus[0].max_values)
    return await viewer.player.select(message, [offered[value] for value in values], custom_id=sent["id"])


async def submit(viewer: Viewer, sent: Sent) -> InteractionResult:
    if not (shown := viewer.guild.forms.get(sent["form"])) or not shown.modal:
        raise Mistake("That form has been sent already.")
    values: dict[str, Any] = {}
    for label in shown.modal["components"]:
        if control := label.get("component"):
            key = control["custom_id"]
            if "options" in control:
                values[key] = [value for value in sent.fields.get(key, ()) if value]
                _check_count(label["label"], values[key], control["min_values"], control["max_values"])
            elif control["type"] == discord.ComponentType.file_upload.value:
                values[key] = sent.uploads.get(key, [])
            else:
                values[key] = sent[key]
    _forget_deleted_source(viewer, shown)
    result = await viewer.player.submit_modal(shown, values)
    del viewer.guild.forms[sent["form"]]
    return result


async def use_app(viewer: Viewer, sent: Sent) -> InteractionResult:
    app, message = sent["app"], viewer.message(sent["message"])
    return _noted(viewer, app, await viewer.player.context_menu(viewer.channel, app, message))


async def edit(viewer: Viewer, sent: Sent) -> None:
    if not (text := sent["text"].strip()):
        raise Mistake("A message cannot be empty. Its menu can delete it.")
    await viewer.player.edit(viewer.message(sent["message"]), _chat(viewer, text))


async def delete(viewer: Viewer, sent: Sent) -> None:
    await viewer.player.delete(viewer.message(sent["message"]))


async def start_thread(viewer: Viewer, sent: Sent) -> ChannelHandle:
    if viewer.guild.kind(viewer.channel) is not discord.ChannelType.text:
        raise Mistake("A thread can be started only in a text channel.")
    if not 1 <= len(name := sent["name"].strip()) <= 100:
        raise Mistake("A thread needs a name of 1 to 100 characters.")
    origin = viewer.message(sent["message"]).id if sent["message"] else None
    if origin in viewer.guild.env.backend.channels:
        raise Mistake("That message has a thread already.")
    members = () if sent["private"] and not origin else None
    return await threads.start_thread(viewer.player, viewer.channel, name, message_id=origin, members=members)


async def dismiss(viewer: Viewer, sent: Sent) -> None:
    viewer.guild.dismissed.add(viewer.message(sent["message"]).id)


ACTIONS: dict[str, Callable[[Viewer, Sent], Awaitable[InteractionResult | ChannelHandle | None]]] = {
    action.__name__: action
    for action in (send, press, choose, submit, use_app, edit, delete, start_thread, dismiss)
}


def controls(message: discord.Message) -> dict[str, Any]:
    """A message's buttons and menus, by row and column."""
    rows = [row.children for row in message.components if isinstance(row, discord.ActionRow)]
    return {f"{r}.{c}": item for r, row in enumerate(rows) for c, item in enumerate(row)}


def _offered(viewer: Viewer, menu: discord.SelectMenu) -> Mapping[str, Any]:
    return {o.value: o.value for o in menu.options} or viewer.guild.pickable(viewer.player, menu)


def _forget_deleted_source(viewer: Viewer, shown: InteractionResult) -> None:
    """Discord delivers a form that has outlived the message that opened it, and simcord would refuse it."""
    opening = shown._interaction
    if opening.source_message_id not in viewer.guild.env.backend.messages.get(opening.channel_id, {}):
        opening.source_message_id = None


def _noted(viewer: Viewer, command: str, result: InteractionResult) -> InteractionResult:
    if result.response:
        viewer.guild.answers_to[result.response.id] = f"{viewer.player.name} used {command}"
    return result


def _chat(viewer: Viewer, text: str) -> str:
    for member in viewer.guild.env.backend.users.values():
        text = re.sub(rf"(?<!\w)@{re.escape(member.name)}\b", f"<@{member.id}>", text, flags=re.IGNORECASE)
    if len(text) > limits.TEXT:
        raise Mistake(f"A message holds at most {limits.TEXT:,} characters, and this is {len(text):,}.")
    return text


def _check_count(label: str, values: Sequence[str], least: int, most: int) -> None:
    if not least <= len(values) <= most:
        raise Mistake(f"“{label}” takes from {least} to {most} choices, and you made {len(values)}.")
