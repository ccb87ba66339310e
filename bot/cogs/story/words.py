"""What several of the story's files say, in Markdown."""

from collections.abc import Sequence

from bot.engine.story.gathering.history import Obstacle
from bot.engine.story.passage import Passage
from bot.language import Text, tr, trn
from bot.ui.message.text import clip, plain

_TALK_SHOWN = 120
_MOST_TALK_SHOWN = 3

KEEP_ALL = Text("Keep all of it")
STOP = Text("Do not keep my posts")
NOT_THE_GAMES = Text(
    "That is not in the story, because its thread is not part of the game. `/table threads` can add it."
)

CAUSES = {
    Obstacle.DM: Text("Chat is not kept for the book in a DM."),
    Obstacle.NOT_ADDED: Text("Chat here is not kept for the book, because this server has not added me."),
    Obstacle.PERMISSION: Text(
        "Chat here is not kept for the book, because I lack View Channel or Read Message History."
    ),
    Obstacle.VOICE_PERMISSION: Text(
        "Chat here is not kept for the book, because in a voice channel I need Connect, as well as View "
        "Channel and Read Message History."
    ),
    Obstacle.OUTSIDE_THREAD: Text(
        "Chat here is not kept for the book, because I am not in this private thread. Mention me to add me."
    ),
    Obstacle.CONTENT: Text(
        "Chat here is not kept for the book, because my host has not switched Message Content on."
    ),
    Obstacle.RESTRICTED: Text(
        "I do not read a place that is age-restricted while the game's channel is not."
    ),
    Obstacle.EMPTY: Text(
        "The channel no longer has any messages, or else I lack Read Message History. All that I had "
        "gathered stays in the story."
    ),
    Obstacle.CHANNEL_GONE: Text("The game's channel is gone. All that I had gathered stays in the story."),
    Obstacle.FAILURE: Text(
        "Discord stopped answering while I read the channel, so earlier posts and edits may be missing. "
        "Nothing was removed. Try again in a few minutes."
    ),
}
LASTING = frozenset(Obstacle) - {Obstacle.EMPTY, Obstacle.CHANNEL_GONE, Obstacle.FAILURE}
INSTEAD = Text("`/say` and **Keep this moment** (in a message's Apps menu) still put your words in it.")
EXPIRES = Text(
    "I am not in this game's server, so the game is deleted on <t:{at}:D> unless someone uses it before then."
)


def talk_left_out(talk: Sequence[str]) -> str:
    """A sentence, and under it a quotation of each stretch."""
    quoted = (f"> {plain(clip(' '.join(each.split()), _TALK_SHOWN))}" for each in talk[:_MOST_TALK_SHOWN])
    lines = [tr("Part of it is left out as table talk:"), *quoted]
    if (more := len(talk) - _MOST_TALK_SHOWN) > 0:
        lines.append(trn("So is {n:,} more stretch.", "So are {n:,} more stretches.", more))
    return "\n".join(lines)


def excerpt(passage: Passage, limit: int) -> str:
    """Enough of a passage to know it by."""
    text = plain(clip(passage.text or ", ".join(passage.attachments), limit))
    why_blank = (
        tr("Its words are damaged in my storage.") if passage.damaged else tr("I hold none of its words.")
    )
    return text or f"*{why_blank}*"
