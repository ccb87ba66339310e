"""Making a new game's thread or forum post, and starting the game there."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Final

import discord

from bot.engine.change import Change
from bot.engine.formats import AnyRules
from bot.engine.table import Actor, Sitter
from bot.games.protocol import Refusal
from bot.language import speak, speaking, tr
from bot.store.errors import Unconfirmed
from bot.ui.incoming.call import Call, actor_of
from bot.ui.message import limits
from bot.ui.message.text import as_label, clip
from bot.ui.outgoing.access import is_age_restricted, is_restricted_in_cache
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES
from bot.ui.server_rules import Parent, allowed_under

_A_WEEK: Final = 10080
"""Minutes: the longest that Discord leaves a quiet thread open."""


@dataclass(frozen=True)
class Place:
    """Where a game will go, once `bot.ui.game_channel` has checked that it can."""

    language: str
    parent: Parent | None = None
    """The channel or forum in which it gets a place of its own. With none, it is played right here."""
    private: bool = False
    tag: discord.ForumTag | None = None

    def foretold(self) -> str:
        """A sentence of Markdown for an invitation, or none if the game is to be played here."""
        if self.parent is None:
            return ""
        channel = f"<#{self.parent.id}>"
        if isinstance(self.parent, discord.ForumChannel):
            return tr("The game will have a post in {channel}.", channel=channel)
        if self.private:
            return tr("The game will have a private thread in {channel}.", channel=channel)
        return tr("The game will have a thread in {channel}.", channel=channel)

    def elsewhere(self, call: Call) -> Parent | None:
        """Its parent, unless that is the caller's channel, of which the interaction tells more surely."""
        return self.parent if self.parent and self.parent.id != call.interaction.channel_id else None

    def takes_words(self, call: Call) -> bool:
        """Whether what was typed in the caller's channel may be repeated there."""
        parent, here = self.elsewhere(call), call.interaction.channel
        if parent is None:
            return True
        if is_age_restricted(call.interaction) is not False and not is_restricted_in_cache(parent):
            return False
        source = parent.guild.get_channel(
            getattr(here, "parent_id", None) or call.interaction.channel_id or 0
        )
        return self.private or not (is_private_thread(here) or source is None or _shows_more(parent, source))

    def bot_permissions(self, call: Call) -> discord.Permissions:
        parent = self.elsewhere(call)
        return allowed_under(parent, parent.guild.me) if parent else call.interaction.app_permissions


def is_private_thread(channel: Any) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _shows_more(parent: Parent, source: Any) -> bool:
    """Whether `source` is hidden from @everyone, and from some role or member that can see `parent`."""
    if allowed_under(source, parent.guild.default_role).view_channel:
        return False
    by_role = (
        allowed_under(parent, role).view_channel and not allowed_under(source, role).view_channel
        for role in parent.guild.roles
    )
    let_in = _named(parent, sees=True) - _named(source, sees=True)
    return any(by_role) or bool(let_in or _named(source, sees=False) - _named(parent, sees=False))


def _named(channel: Parent, *, sees: bool) -> set[int]:
    """The members whom it lets in or shuts out by name, other than the bot."""
    named = {who.id for who, rule in channel.overwrites.items() if rule.view_channel is sees}
    return named - {channel.guild.me.id, *(role.id for role in channel.guild.roles)}


async def open_game(
    call: Call,
    place: Place,
    table_id: int,
    rules: AnyRules,
    sitters: Sequence[Sitter],
    state: Any,
    *,
    title: str,
    opening: Callable[[], str],
) -> Change[Any]:
    """It ends in the game's language."""
    players = {sitter.user_id for sitter in sitters if sitter.user_id}
    async with made(call, place, players, title, opening) as actor:
        with speaking(place.language):
            change = await call.engine.open(table_id, rules, actor, sitters, state)
    call.reply.saved = True
    speak(place.language)
    return change


@asynccontextmanager
async def made(
    call: Call, place: Place, players: Collection[int], title: str, opening: Callable[[], str]
) -> AsyncIterator[Actor]:
    """Gives the caller as if they were there. If the block fails, a new thread is put away.

    `opening` words a forum post's first message, which pings nobody.
    """
    actor, thread = actor_at(call, place), None
    with speaking(place.language):
        first_message = opening()
    try:
        if place.parent:
            thread = await _make(place, place.parent, as_label(title, 100), first_message)
            await _add(thread, players, place)
            actor = replace(actor, channel_id=thread.id)
        yield actor
    except Exception as error:
        if thread and not isinstance(error, Unconfirmed):
            await _put_away(thread, place.bot_permissions(call))
        if isinstance(error, discord.HTTPException):
            raise Refusal(
                "Discord would not make the thread ({reason}). No game was started.", reason=error.text
            ) from None
        raise


def actor_at(call: Call, place: Place) -> Actor:
    """Not `call.actor`, which in a side thread is as if in another game's channel."""
    actor = actor_of(call.interaction)
    if parent := place.elsewhere(call):
        moderator = allowed_under(parent, call.interaction.user).manage_channels
        return replace(actor, age_restricted=is_restricted_in_cache(parent), moderator=moderator)
    return actor


async def _make(place: Place, parent: Parent, name: str, first_message: str) -> discord.Thread:
    if isinstance(parent, discord.ForumChannel):
        post = await parent.create_thread(
            name=name,
            auto_archive_duration=_A_WEEK,
            content=clip(first_message, limits.TEXT),
            allowed_mentions=discord.AllowedMentions.none(),
            applied_tags=[place.tag] if place.tag else [],
        )
        return post.thread
    public = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    kind = discord.ChannelType.private_thread if place.private else public
    return await parent.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK)


async def _add(thread: discord.Thread, user_ids: Collection[int], place: Place) -> None:
    """A public thread can be played in without this, so there a failure does not stop the game."""
    for user_id in user_ids:
        with suppress(*(() if place.private else DISCORD_FAILURES)):
            await thread.add_user(discord.Object(user_id))


async def _put_away(thread: discord.Thread, allowed: discord.Permissions) -> None:
    """Deleting even one's own thread takes Manage Threads, which the bot does not ask for."""
    with suppress(*DISCORD_FAILURES):
        await (thread.delete() if allowed.manage_threads else thread.edit(archived=True))
