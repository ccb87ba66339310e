"""The ways in which a request to Discord fails."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
ANSWERED_ALREADY = 40060
TOO_MANY_FOLLOW_UPS = 40094
THREAD_ARCHIVED = 50083
TOKEN_GONE = (10015, 10062, 50027)
"""Unknown webhook, unknown interaction, invalid token."""


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_about_content(error: Exception) -> bool:
    """Whether Discord objects to the message itself, as a moderation filter does, and always will."""
    passing = (ANSWERED_ALREADY, TOO_MANY_FOLLOW_UPS, THREAD_ARCHIVED)
    return (
        isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code not in passing
    )
