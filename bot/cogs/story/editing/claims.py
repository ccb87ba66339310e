"""Claiming the name on a proxy's messages, when it is not a character's.

A name can be longer than a button has room for, so it travels in the footer of the button's message.
"""

from dataclasses import replace
from typing import Any

from bot.cogs.story.editing.passages import check_may_edit
from bot.cogs.story.gathering import authorship_of
from bot.engine.play.effect import seated
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Post, Voice
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.store.queries.story_writers import Writer
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import UnknownAddress, to
from bot.ui.message.screen import PRIMARY, Button, Card, Screen
from bot.ui.message.text import bold

routes = Routes()

MOST_NAMES = 200

_WHOSE = "I cannot tell whose that post is, because its name is not a character's here."
_CLAIMED = "Posts here under the name {name} count as yours, earlier ones too."
_NEEDS_YES = "They are kept for the book once you say yes in `/table story`."
_RELEASED = (
    "Posts under the name {name} count as nobody's. They leave the story when I next read the channel."
)


def offer(table: Table[Any], post: Post) -> Screen:
    if not tidy(post.name):
        raise Refusal("That post's name is blank, so it cannot be claimed.")
    card = Card(body="If you post under this name, claim it for this game:", footer=tidy(post.name))
    return Screen(_WHOSE, card, [[Button("Claim this name", to("story.claim", table, post.id), PRIMARY)]])


def with_release(screen: Screen, table: Table[Any], voice: Voice) -> Screen:
    release = Button("Release the name", to("story.release", table, voice.user_id))
    card = Card(body="It was posted under a name that a player has claimed:", footer=voice.speaker)
    return replace(screen, card=card, rows=[*screen.rows, [release]])


@routes.handler("story.claim")
async def claim(call: Call, message_id: int) -> None:
    table, name, user_id = await call.table(ended=True), _name_shown(call), call.actor.user_id
    seated(table, call.actor)
    async with call.engine.locks[table.id]:  # Two players can press at once.
        authorship = await authorship_of(call, table)
        if voice := authorship.voice_of(Post(message_id, None, name, "")):
            raise Refusal(f"That name counts as {authorship.players[voice.user_id]}'s already.")
        writer = authorship.writers.get(user_id, Writer())
        if len(writer.names) >= MOST_NAMES:
            raise Refusal(f"A player can claim {MOST_NAMES} names at a table. Release one first.")
        await Archive(call.engine.database).writers.set_names(table.id, user_id, [*writer.names, name])
    sentences = [_CLAIMED.format(name=bold(name)), *([] if writer.keep else [_NEEDS_YES])]
    await call.reply.view(Screen("\n".join(sentences)))


@routes.handler("story.release")
async def release(call: Call, claimant: int) -> None:
    table, name = await call.table(ended=True), _name_shown(call)
    check_may_edit(call, table, claimant)
    writers = Archive(call.engine.database).writers
    if writer := (await writers.at(table.id)).get(claimant):
        await writers.set_names(table.id, claimant, [each for each in writer.names if each != name])
    await call.reply.view(Screen(_RELEASED.format(name=bold(name))))


def _name_shown(call: Call) -> str:
    message = call.interaction.message
    if not (message and message.embeds and message.embeds[0].footer.text):
        raise UnknownAddress
    return message.embeds[0].footer.text
