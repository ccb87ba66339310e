"""A server and its roles."""

from dataclasses import dataclass, field

import discord

from testkit.standin.ids import BOT_USER, member_payload, snowflake
from testkit.standin.world import FORUM, TEXT, Channel, ordinary_permissions


@dataclass
class Role:
    """A player holds it while it is in their `roles`."""

    name: str
    id: int = field(default_factory=snowflake)

    def payload(self):
        return {"id": str(self.id), "name": self.name, "permissions": "0", "position": 1}


class Guild:
    """With `has_bot` false, the app is there only through its users' own installs."""

    def __init__(self, standin, guild_id, *, has_bot=True, nsfw_level=0):
        self.standin, self.id, self.has_bot, self.nsfw_level = standin, guild_id, has_bot, nsfw_level
        self.uploads_limited = False
        self.blocked_words = []
        """AutoMod's. They hold for an app that is there only through its users' installs."""
        self.channels, self.members, self.roles = [], {}, []
        self.everyone_may = ordinary_permissions()

    def channel(self, name="games", kind=TEXT, **options):
        channel = Channel(self.standin, kind, name, self, **options)
        self.dispatch("CHANNEL_CREATE", channel.cached_payload())
        return channel

    def forum(self, *tags, name="stories", require_tag=False, **options):
        return self.channel(name, FORUM, tags=tags, require_tag=require_tag, **options)

    def role(self, name):
        self.roles.append(role := Role(name))
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def delete_role(self, role):
        self.roles.remove(role)
        for member in self.members.values():
            member.roles[:] = [held for held in member.roles if held is not role]
        self.dispatch("GUILD_ROLE_DELETE", {"guild_id": str(self.id), "role_id": str(role.id)})

    @property
    def active_threads(self):
        """Those that the bot is told of."""
        return [each for each in self.channels if each.parent and each.in_reach and not each.archived]

    def dispatch(self, event, data):
        if self.has_bot:
            self.standin.gateway.dispatch(self.id, event, data)

    def ban(self, player):
        del self.members[player.id]

    def remove_bot(self, *, outage=False):
        self.dispatch("GUILD_DELETE", {"id": str(self.id)} | ({"unavailable": True} if outage else {}))
        self.has_bot = False

    def add_bot(self):
        self.has_bot = True
        self.dispatch("GUILD_CREATE", self.payload())

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(self.everyone_may.value)}
        return {
            "id": str(self.id),
            "name": "Club",
            "owner_id": "1",
            "member_count": 1,
            "nsfw_level": self.nsfw_level,
            "roles": [everyone, *(role.payload() for role in self.roles)],
            "members": [member_payload(discord.Permissions.none()) | {"user": BOT_USER}],
            "channels": [c.cached_payload() for c in self.channels if not c.parent],
            "threads": [thread.payload() for thread in self.active_threads],
        }
