"""Discord's rules for threads and forums, where simcord lacks them. Its version is pinned."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord
from simcord import BackendError, ChannelHandle, Env, GuildHandle, MemberActor
from simcord.backend import Backend, errors, serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel, Message
from simcord.enums import ChannelType, MessageType

_REQUIRE_TAG = discord.ChannelFlags(require_tag=True).value
_without_flags, _with_every_thread = serializers.channel_payload, serializers.guild_create_payload


def _with_flags(backend: Any, channel: Channel) -> Any:
    return {**_without_flags(backend, channel), "flags": getattr(channel, "flags", 0)}


def _with_open_threads(backend: Any, guild: Any) -> Any:
    """A bot is told only of the threads that it can reach, and that are not archived."""
    active = (thread for thread in backend.active_threads(guild.id) if not backend.shuts_bot_out(thread.id))
    threads = [serializers.thread_payload(backend, thread) for thread in active]
    return {**_with_every_thread(backend, guild), "threads": threads}


class _WithThreadRules(Backend):
    def shuts_bot_out(self, channel_id: int) -> bool:
        is_private = (channel := self.channels.get(channel_id)) and channel.type == ChannelType.PRIVATE_THREAD
        return bool(is_private) and not channel_accessible(self, channel_id, self.bot_user.id)

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        place = payload.get("id" if event.startswith("THREAD_") else "channel_id")
        if event != "INTERACTION_CREATE" and self.shuts_bot_out(int(place or 0)):
            self.transcript.append(("GATEWAY", event, payload))  # The page still has to redraw.
        else:
            super().emit(event, payload)

    def add_thread_member(self, thread_id: int, user_id: int) -> Channel:
        was_shut_out = self.shuts_bot_out(thread_id)
        thread = super().add_thread_member(thread_id, user_id)
        if was_shut_out:
            self.emit("THREAD_CREATE", serializers.thread_payload(self, thread))
        return thread

    def create_thread(self, parent_id: int, name: str, owner_id: int, **options: Any) -> Channel:
        """Only a public thread that was made from no message is announced in its channel."""
        if self.get_channel(parent_id).is_thread:
            raise errors.cannot_execute_on_channel_type()
        announced = options.pop("broadcast", True)
        thread = super().create_thread(parent_id, name, owner_id, broadcast=False, **options)
        if announced:
            self.announce_thread_create(thread)
            if thread.id in self.messages[parent_id]:
                origin = {"referenced_channel_id": parent_id, "referenced_message_id": thread.id}
                self.create_system_message(thread.id, MessageType.THREAD_STARTER_MESSAGE, owner_id, **origin)
            elif thread.type == ChannelType.PUBLIC_THREAD:
                kind = MessageType.THREAD_CREATED
                self.create_system_message(parent_id, kind, owner_id, target_channel_id=thread.id)
        return thread

    def create_forum_post(self, forum_id: int, name: str, starter: Message, **options: Any) -> Any:
        """A post shares the id of its first message."""
        if getattr(self.get_channel(forum_id), "flags", 0) & _REQUIRE_TAG and not options["applied_tags"]:
            raise BackendError(400, 40067, "A tag is required to create a forum post in this channel")
        starter.id = self.snowflake() + 1
        return super().create_forum_post(forum_id, name, starter, **options)

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        """A message reopens its thread, and adds its writer and those whom it pings."""
        channel = self.get_channel(message.channel_id)
        if (state := channel.thread_metadata) and not message.is_ephemeral:
            if state.archived and state.locked:
                raise BackendError(403, 160005, "Thread is locked")
            if state.archived:
                self.edit_channel(channel.id, {}, thread_metadata={"archived": False})
            writers = [] if message.webhook_id or message.interaction_metadata else [message.author_id]
            for user_id in (*writers, *message.ping_user_ids):
                self.add_thread_member(channel.id, user_id)
        return super().commit_message(message, broadcast=broadcast)


def add_thread_rules(env: Env, guild: GuildHandle) -> None:
    """The bot also loses Manage Threads, which its invitation does not ask for."""
    env.backend.__class__ = _WithThreadRules
    serializers.channel_payload, serializers.guild_create_payload = _with_flags, _with_open_threads
    role = env.backend.get_role(guild.id, guild.roles[env.backend.bot_user.name].id)
    allowed = role.permissions & ~discord.Permissions.manage_threads.flag
    env.backend.edit_role(guild.id, role.id, {"permissions": allowed})


def create_forum(guild: GuildHandle, name: str, tags: Sequence[str], *, require_tag: bool) -> ChannelHandle:
    forum, backend = guild.create_forum_channel(name), guild._env.backend
    vars(backend.get_channel(forum.id))["flags"] = _REQUIRE_TAG * require_tag
    plain = {"moderated": False, "emoji_id": None, "emoji_name": None}
    made = [{"id": str(backend.snowflake()), "name": tag, **plain} for tag in tags]
    backend.edit_channel(forum.id, {"available_tags": made})
    return forum


async def start_thread(
    owner: MemberActor,
    parent: ChannelHandle,
    name: str,
    *,
    message_id: int | None = None,
    members: Sequence[int] | None = None,
) -> ChannelHandle:
    """It is private if it has a list of `members`, even an empty one."""
    env = owner._env
    kind = ChannelType.PUBLIC_THREAD if members is None else ChannelType.PRIVATE_THREAD
    thread = env.backend.create_thread(parent.id, name, owner.id, type=kind, message_id=message_id)
    for member in members or ():
        env.backend.add_thread_member(thread.id, member)
    await env.settle()
    return ChannelHandle(env, owner.guild, thread)
