"""Characters' portraits: setting one, and showing it on a sheet or beside a /say."""

from dataclasses import replace
from typing import Any

import discord

from bot.cogs.story import roles, uploads
from bot.engine.story.images.portrait import portrait_from, together
from bot.engine.story.storyline import Role
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import CharacterId, to
from bot.ui.message.screen import DANGER, Button, Card, Picture, Screen
from bot.ui.message.text import bold, without_spoilers

routes = Routes()

_NOT_YOURS = Text("Only whoever plays {name} can choose their portrait.")


async def thumbnail(call: Call, table: Table[Any], *characters: int) -> Picture | None:
    """The portrait of a character, or those of a couple in one picture."""
    faces = {each: image for each in characters if (image := await call.stories.portraits.of(table, each))}
    if not faces:
        return None
    names = [role.name for role in call.presenter(table).story.cast(table) if role.id in faces]
    alt = without_spoilers(tr("A portrait of {names}", names=names)) if names else tr("A portrait")
    first, *others = faces.values()
    if others:
        return Picture("portraits.png", alt, lambda: together(first, others[0]), slow=True)
    return Picture("portrait.jpg", alt, lambda: first)


async def added_to(sheet: Screen, call: Call, table: Table[Any], *characters: int) -> Screen:
    picture = await thumbnail(call, table, *characters)
    return replace(sheet, card=replace(sheet.card, thumbnail=picture)) if sheet.card and picture else sheet


async def choose(call: Call, image: discord.Attachment | None, typed: str | None) -> None:
    """`/character portrait`."""
    table = await call.table(ended=True)
    role = roles.find(call, table, typed, offstage=True)
    if image is None:
        caption = tr(
            "This is the portrait of {name}. To change it, use this command with an `image`.",
            name=bold(role.name),
        )
        await _show(call, table, role, caption)
        return
    if role.seat not in table.seats_of(call.actor.user_id):
        raise Refusal(_NOT_YOURS, name=role.name)
    portrait = await uploads.made_from(call, image, portrait_from, tr("I am making the portrait."))
    await call.stories.portraits.set(table, role.id, call.actor.user_id, portrait, call.interaction.id)
    call.reply.saved = True
    caption = tr(
        "This is now the portrait of {name}. It shows on their sheet, beside `/say` and in the book.",
        name=bold(role.name),
    )
    await _show(call, table, role, caption)


@routes.handler("story.remove_portrait")
async def remove(call: Call, character: CharacterId) -> None:
    table = await call.table(ended=True)
    role = roles.find(
        call, table, roles.option_value(call.presenter(table).story, table, character), offstage=True
    )
    _check_may_remove(call, table, role)
    await call.stories.portraits.remove(table, role.id)
    call.reply.saved = True
    await call.reply.view(
        Screen(tr("{name} no longer has a portrait. Messages that showed it keep it.", name=bold(role.name)))
    )


def _check_may_remove(call: Call, table: Table[Any], role: Role) -> None:
    """A lead seat can take down a picture that does not belong at the table."""
    if role.seat not in table.seats_of(call.actor.user_id) and not table.is_lead(call.actor.user_id):
        raise Refusal(_NOT_YOURS, name=role.name)


async def _show(call: Call, table: Table[Any], role: Role, caption: str) -> None:
    _check_may_remove(call, table, role)
    picture = await thumbnail(call, table, role.id)
    if picture is None:
        caption = tr(
            "{name} has no portrait. To give them one, use this command with an `image`.",
            name=bold(role.name),
        )
        await call.reply.private(Screen(caption))
        return
    button = Button(tr("Remove the portrait"), to("story.remove_portrait", table, role.id), DANGER)
    card = Card(colour=call.presenter(table).story.colour(table, role.id), picture=picture)
    await call.reply.private(Screen(caption, card, [[button]]))
