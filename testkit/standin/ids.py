"""Ids, and the payloads of users."""

import itertools
import time

import discord

APPLICATION_ID = 1_300_000_000_000_000_000
EPHEMERAL, LOADING = 64, 128
LONG_AGO = "2025-01-01T00:00:00+00:00"

_counter = itertools.count()


def snowflake(shard=0, shard_count=1):
    """An id made of the time, as Discord's are."""
    milliseconds = int(time.time() * 1000) - discord.utils.DISCORD_EPOCH
    milliseconds += (shard - milliseconds) % shard_count
    return milliseconds << 22 | next(_counter) % 2**22


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(permissions, roles=()):
    held = [str(role.id) for role in roles]
    return {"roles": held, "flags": 0, "joined_at": LONG_AGO, "permissions": str(permissions.value)}


BOT_USER = user_payload(APPLICATION_ID, "Tableside") | {"bot": True}
