"""Where each of one post's pictures stands, and the buttons that change that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.cogs.story.pictures import fetching
from bot.engine.story.authorship import Authorship
from bot.engine.story.images.posted import File, Posted, has_pictures
from bot.engine.story.passage import Passage
from bot.engine.story.service.pictures import NOT_THEIRS
from bot.engine.table import Table
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, Button, Menu, Screen
from bot.ui.message.text import as_label, plain

Controls = tuple[list[Button], list[Menu]]


@dataclass(frozen=True)
class Choice:
    id: int
    name: str
    is_chosen: bool
    file: File | None = None
    """None if Discord does not show it to me."""


async def choices_of(call: Call, table: Table[Any], post_id: int, posted: Posted | None) -> list[Choice]:
    """In the post's order."""
    chosen = {each.id: each.name for each in await call.stories.pictures.chosen(table, post_id)}
    shown = {f.id: Choice(f.id, f.name, f.id in chosen, f) for f in (posted.pictures if posted else ())}
    return [*shown.values(), *(Choice(id_, name, True) for id_, name in chosen.items() if id_ not in shown)]


def lines(choices: Sequence[Choice], *, left_out: bool) -> list[str]:
    said = [_standing(each, left_out) for each in choices]
    return said if len(said) == 1 else [f"{number}. {line}" for number, line in enumerate(said, 1)]


def controls_for(table: Table[Any], post_id: int, choices: Sequence[Choice], *, may_put_in: bool) -> Controls:
    """One press does all of them, and a post that has several gets a menu for each by itself."""
    is_one, buttons = len(choices) == 1, []
    if may_put_in and not all(each.is_chosen for each in choices):
        label = tr("Put the picture in the book") if is_one else tr("Put all the pictures in")
        buttons.append(Button(label, to("story.put_picture", table, post_id), PRIMARY))
    if any(each.is_chosen for each in choices):
        label = tr("Take the picture out") if is_one else tr("Take the pictures out")
        buttons.append(Button(label, to("story.drop_picture", table, post_id)))
    options = [
        _option(table, post_id, number, each)
        for number, each in enumerate(choices, 1)
        if may_put_in or each.is_chosen
    ]
    return buttons, [Menu(tr("Choose one picture…"), options)] if options and not is_one else []


async def added_to(
    screen: Screen, call: Call, authorship: Authorship, message: discord.Message, writer: int
) -> Screen:
    """For Edit the story, on a post that the caller may edit."""
    table, posted = authorship.table, await fetching.note(call, authorship, message)
    choices = await choices_of(call, table, message.id, posted)
    stored = await call.stories.reader.passage(table, message.id)
    left_out, is_own = bool(stored and stored.left_out), writer == call.actor.user_id
    said = lines(choices, left_out=left_out)
    if is_own and len(posted.post.attachments) > len(posted.pictures):
        said.append(f"-# {fetching.NO_PICTURE()}")
    if not is_own and not all(each.is_chosen for each in choices):
        said.append(f"-# {NOT_THEIRS()}")
    buttons, menus = controls_for(table, message.id, choices, may_put_in=is_own and not left_out)
    return replace(
        screen, text="\n".join([screen.text, *said]), rows=[*filter(None, [buttons]), *menus, *screen.rows]
    )


def of_passage(table: Table[Any], passage: Passage) -> list[Button]:
    """For a passage that is reached from a list, and so may have no message."""
    button = Button(tr("Pictures"), to("story.pictures", table, passage.id))
    return [button] if has_pictures(passage) else []


def _standing(choice: Choice, left_out: bool) -> str:
    name = plain(choice.name)
    if not choice.is_chosen:
        return tr("{name} is not in the book.", name=name)
    if left_out:
        return tr("{name} goes back in the book when its post is put back.", name=name)
    return "✅ " + tr("{name} is in the book.", name=name)


def _option(table: Table[Any], post_id: int, number: int, choice: Choice) -> Button:
    if choice.is_chosen:
        verb, label = "story.drop_picture", tr("Take out picture {number}", number=number)
    else:
        verb, label = "story.put_picture", tr("Put in picture {number}", number=number)
    return Button(label, to(verb, table, post_id, choice.id), hint=as_label(choice.name, 100))
