"""Taking in a picture that was uploaded with a command or a form."""

import asyncio
from collections.abc import Callable

import discord

from bot.engine.story.images.decoding import MOST_BYTES, TOO_LARGE
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.jobs import large_job
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES


async def made_from(
    call: Call, file: discord.Attachment, make: Callable[[bytes], bytes], doing: str
) -> bytes:
    """It is a large job, and `doing` is what its progress says."""
    if file.size > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    async with large_job(call, doing):
        try:
            upload = await file.read()
        except DISCORD_FAILURES:
            raise Refusal("Discord would not hand me that file. Send it again.") from None
        return await asyncio.to_thread(make, upload)
