"""Channels, threads and forums, and their payloads."""

import json
from datetime import UTC, datetime

import discord

from testkit.standin.errors import ApiError
from testkit.standin.ids import (
    APPLICATION_ID,
    BOT_USER,
    LOADING,
    snowflake,
    user_payload,
)
from testkit.standin.message import NOT_TYPED, Message

TEXT, DM, GROUP_DM, ANNOUNCEMENTS, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 3, 5, 11, 12
EXPLICIT, AGE_RESTRICTED = 1, 3
VOICE, FORUM = 2, 15
_RENAMED, _THREAD_MADE, _THREAD_STARTER = 4, 18, 21
"""Types of message."""
_REQUIRE_TAG = 1 << 4


def ordinary_permissions():
    """Whoever had Manage Threads would see every private thread."""
    text = discord.Permissions.text().value
    return discord.Permissions(text, view_channel=True, manage_threads=False, manage_messages=False)


class Channel:
    """Set `permissions` to change what the bot may do here."""

    def __init__(
        self,
        standin,
        kind,
        name,
        guild=None,
        *,
        parent=None,
        nsfw=False,
        people=(),
        tags=(),
        require_tag=False,
        id_=None,
    ):
        self.standin, self.id, self.kind, self.name = standin, id_ or snowflake(), kind, name
        self.tags = {tag: parent.tags[tag] if parent else snowflake() for tag in tags}
        """By name, the ids of those that a forum offers, or that a post has."""
        self.require_tag, self.archived_at = require_tag, datetime.now(UTC)
        self.guild, self.parent, self.nsfw, self.people = guild, parent, nsfw, list(people)
        self.permissions = ordinary_permissions()
        self.archived = self.locked = False
        self.messages, self.last_message_id = {}, None
        self.owner_id, self.joined = APPLICATION_ID, True
        self.exchange = None
        """The newest interaction here, to which the bot's ordinary messages are put down."""
        standin.channels[self.id] = self
        if guild:
            guild.channels.append(self)

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else len(self.people) == 1

    @property
    def in_reach(self):
        """Whether the bot itself can see it. A private thread takes membership, whatever the permissions."""
        return (
            self.has_bot
            and self.permissions.view_channel
            and (self.joined or self.permissions.manage_threads)
        )

    @property
    def threads(self):
        return [channel for channel in self.guild.channels if channel.parent is self]

    @property
    def where(self):
        return {"channel_id": str(self.id), "guild_id": self.guild and str(self.guild.id)}

    def proxy(self, name, words):
        """A proxy bot's copy of a post, which says nothing of who wrote it."""
        author = user_payload(self.id, name) | {"username": name, "global_name": None, "bot": True}
        return self.post({"content": words}, author=author, webhook_id=self.id)

    def purge(self, messages=None, *, in_bulk=True):
        """Deletes these messages, or all that are not pinned. In bulk they go newest first, 100 at a time."""
        going = [m for m in self.history() if not m.pinned] if messages is None else list(messages)
        while in_bulk and len(going) > 1:
            going, ids = going[:-100], [self.messages.pop(message.id).id for message in going[-100:]]
            self.dispatch("MESSAGE_DELETE_BULK", {"ids": list(map(str, ids))} | self.where)
        for message in going:
            message.delete()

    def history(self, viewer=None):
        """The public messages, and those private to `viewer`, oldest first."""
        return [m for m in self.messages.values() if m.only_for in (None, viewer and viewer.id)]

    def transcript(self):
        return "\n\n".join(message.text for message in self.history())

    def thread(self, name="thread", kind=PUBLIC_THREAD, *, owner=None, on=None):
        """`owner` is the player who makes it, if the bot does not. It shares the id of the message `on`."""
        assert not (on and (kind == PRIVATE_THREAD or on.id in self.standin.channels))
        thread = self._branch(name, kind, owner, id_=on and on.id)
        author = owner.payload if owner else BOT_USER
        if on:
            self.dispatch("MESSAGE_UPDATE", on.payload())
            thread._notice(_THREAD_STARTER, author, "", self.where | {"message_id": str(on.id)})
        elif kind != PRIVATE_THREAD and self.kind != FORUM:
            self._notice(_THREAD_MADE, author, name, thread.where, thread.id)
        return thread

    def forum_post(self, name, body, files=(), *, tags=(), owner=None):
        """It shares the id of its first message, which is inside it."""
        if self.require_tag and not tags:
            raise ApiError(40067)
        self.check(body, files)
        post = self._branch(name, PUBLIC_THREAD, owner, tags=tags)
        post.post(body, files, author=owner.payload if owner else BOT_USER, id_=post.id)
        return post

    def add_member(self, user_id):
        if user_id == APPLICATION_ID and not self.joined:
            self.joined = True
            self.dispatch("THREAD_CREATE", self.payload())
        elif user_id not in (APPLICATION_ID, *self.people):
            self.people.append(user_id)

    def rename(self, name, by):
        """Of a thread."""
        self.name = name
        self.archive(False)
        self._notice(_RENAMED, by.payload, name)

    def _notice(self, kind, author, words, reference=None, id_=None):
        """Discord's own message, which has a person as its author."""
        notice = Message(self, author, None, None, id_)
        notice.kind, notice.content = kind, words
        notice.not_typed = {"message_reference": reference} if reference else {}
        self.messages[notice.id], self.last_message_id = notice, notice.id
        self.dispatch("MESSAGE_CREATE", notice.payload())

    def _branch(self, name, kind, owner, **options):
        assert not self.parent, "threads do not nest"
        thread = Channel(self.standin, kind, name, self.guild, parent=self, **options)
        thread.permissions = discord.Permissions(self.permissions.value)
        if owner:
            thread.owner_id, thread.joined, thread.people = owner.id, kind != PRIVATE_THREAD, [owner.id]
        thread.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def hide(self):
        """Takes View Channel from the bot."""
        self.permissions.view_channel = False
        for thread in self.threads:
            thread.permissions.view_channel = False
        self.guild.dispatch("CHANNEL_UPDATE", self.cached_payload())

    def archive(self, archived=True, *, locked=False):
        self.archived, self.locked, self.archived_at = archived, locked, datetime.now(UTC)
        self.dispatch("THREAD_UPDATE", self.payload())

    def delete(self):
        """A channel's threads go with it, unannounced."""
        for each in (*self.threads, self):
            del self.standin.channels[each.id]
            self.guild.channels.remove(each)
        payload = self.payload()
        if self.parent:
            self.dispatch(
                "THREAD_DELETE", {key: payload[key] for key in ("id", "guild_id", "parent_id", "type")}
            )
        else:
            self.dispatch("CHANNEL_DELETE", payload)

    def dispatch(self, event, data):
        if self.guild and self.in_reach:
            self.guild.dispatch(event, data)

    def require(self, *permissions):
        """Raises what Discord would if the bot itself, and not an interaction's token, asked."""
        if not self.in_reach:
            raise ApiError(50001)
        if not all(getattr(self.permissions, name) for name in permissions):
            raise ApiError(50013)

    def blocks(self, body):
        text = json.dumps([body.get("content"), body.get("embeds")], ensure_ascii=False)
        return (
            bool(self.guild) and not self.has_bot and any(word in text for word in self.guild.blocked_words)
        )

    def check(self, body, files, edited=None):
        """Raises what a server's own limits do to a new message, or to an edit."""
        if files and self.guild and self.guild.uploads_limited:
            raise ApiError(400001)
        if edited and not edited.only_for and self.blocks(body):
            raise ApiError(200000)

    def post(
        self, body, files=(), *, author=BOT_USER, only_for=None, exchange=None, webhook_id=None, id_=None
    ):
        if self.id not in self.standin.channels:
            raise ApiError(10003)
        if self.kind == FORUM:
            raise ApiError(50008)
        parts = ("content", "embeds", "components", *NOT_TYPED)
        if not (files or body.get("flags", 0) & LOADING or any(map(body.get, parts))):
            raise ApiError(50006)
        self.check(body, files)
        if self.archived and not only_for:
            if self.locked:
                raise ApiError(160005)
            self.archive(False)
        message = Message(self, author, only_for, exchange, id_)
        message.webhook_id = webhook_id
        message.write(body, files)
        self.messages[message.id] = message
        if (limit := self.standin.keep_messages) and len(self.messages) > limit:
            del self.messages[next(iter(self.messages))]
        if self.parent and author is not BOT_USER and not webhook_id:
            for user_id in (int(author["id"]), *message.pinged):
                self.add_member(user_id)
        if not only_for:
            self.last_message_id = message.id
            self.dispatch("MESSAGE_CREATE", message.payload())
        return message

    def cached_payload(self):
        """What the gateway says of it. An interaction carries the true `payload` even so."""
        denial = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(1 << 10)}
        blanked = {"name": "___hidden___", "nsfw": False, "permission_overwrites": [denial]}
        return self.payload() | ({} if self.permissions.view_channel else blanked)

    def payload(self):
        data = {"id": str(self.id), "type": self.kind, "name": self.name}
        data["last_message_id"] = self.last_message_id and str(self.last_message_id)
        if not self.guild:
            return data | {"recipients": [person.payload for person in self.people], "owner_id": "1"}
        data["guild_id"] = str(self.guild.id)
        if self.kind == VOICE:
            data |= {"bitrate": 64000, "user_limit": 0}
        if self.kind == FORUM:
            plain = {"moderated": False, "emoji_id": None, "emoji_name": None}
            tags = [{"id": str(id_), "name": name} | plain for name, id_ in self.tags.items()]
            data |= {"available_tags": tags, "flags": _REQUIRE_TAG * self.require_tag}
        if not self.parent:
            return data | {"position": 0, "nsfw": self.nsfw, "permission_overwrites": []}
        state = {
            "archived": self.archived,
            "locked": self.locked,
            "archive_timestamp": self.archived_at.isoformat(),
        }
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner_id),
            "message_count": len(self.messages),
            "member_count": len(self.people),
            "applied_tags": list(map(str, self.tags.values())),
            "thread_metadata": state | {"auto_archive_duration": 10080},
        }
