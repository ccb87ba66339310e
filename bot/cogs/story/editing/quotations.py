"""The player behind a message that was chosen from its menu."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.cogs.story.gathering import authorship_of
from bot.cogs.story.history import is_post, post_of
from bot.engine.story.archive import Archive, passage_row
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call

UNCLAIMED = (
    "I cannot tell whose post that is: “{name}” is not a character here. Its player can claim the name with "
    "Edit the story, in the same menu."
)


@dataclass(frozen=True)
class Quotation:
    user_id: int
    text: str
    """What a move should quote. Blank if the story has the message by itself, or must not have it."""


async def quotation_of(call: Call, table: Table[Any], message: discord.Message) -> Quotation:
    """A proxy's message and a /say are their player's.

    A move's words stay in the log for good. So the post of someone who said yes is kept as a passage instead,
    which their later edits and a later no can reach.
    """
    archive, authorship = Archive(call.engine.database), await authorship_of(call, table)
    stored = await archive.passage(table.id, message.id)
    if stored and stored.author_id:
        return Quotation(stored.author_id, "")
    if not is_post(message):
        return Quotation(message.author.id, "")
    post = post_of(message, authorship.players)
    voice = authorship.voice_of(post)
    if voice is None and post.user_id is None:
        raise Refusal(UNCLAIMED.format(name=post.name))
    if voice is None or authorship.answer_of(voice.user_id) is None:
        return Quotation(voice.user_id if voice else message.author.id, post.text)
    if call.actor.user_id in table.users and (passage := authorship.gathered(post)):
        await archive.rows.save_gathered(table.id, [(None, passage_row(passage))])
    return Quotation(voice.user_id, "")
