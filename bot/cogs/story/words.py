"""What the bot says about keeping the story, in Markdown."""

from bot.engine.story.gathering.pages import Obstacle
from bot.engine.story.passage import Passage
from bot.language import Text
from bot.ui.message.text import clip, plain

KEEP = "Keep my posts"
STOP = "Do not keep my posts"
MY_PASSAGES = "My passages"
ALL_PASSAGES = "Everyone's passages"

ASK = (
    "📖 May I keep your posts in this channel for the game's book? "
    "Only its players get the book, and each of them answers for themselves."
)
ALL_ANSWERED = "📖 The posts of players who say yes are kept for the book. Table talk in (( )) is left out."
HOW_TO = "Put table talk in `(( ))` to leave it out. `/table story` changes your answer at any time."

CAUSES = {
    Obstacle.DM: "Chat is not kept for the book in a DM.",
    Obstacle.NOT_ADDED: "Chat here is not kept for the book, because this server has not added me.",
    Obstacle.PERMISSION: (
        "Chat here is not kept for the book, because I lack View Channel or Read Message History."
    ),
    Obstacle.VOICE_PERMISSION: (
        "Chat here is not kept for the book, because in a voice channel I need Connect, "
        "as well as View Channel and Read Message History."
    ),
    Obstacle.OUTSIDE_THREAD: (
        "Chat here is not kept for the book, because I am not in this private thread. Mention me to add me."
    ),
    Obstacle.CONTENT: (
        "Chat here is not kept for the book, because my host has not switched Message Content on."
    ),
    Obstacle.EMPTY: (
        "The channel no longer has any messages, or else I lack Read Message History. "
        "All that I had gathered stays in the story."
    ),
    Obstacle.CHANNEL_GONE: "The game's channel is gone. All that I had gathered stays in the story.",
    Obstacle.FAILURE: (
        "Discord stopped answering while I read the channel, so earlier posts and edits may be missing. "
        "Nothing was removed. Try again in a few minutes."
    ),
}
LASTING = frozenset(Obstacle) - {Obstacle.EMPTY, Obstacle.CHANNEL_GONE, Obstacle.FAILURE}
INSTEAD = "`/say` and **Keep this moment** (in a message's Apps menu) still put your words in it."
NOTHING_REMOVED = "What I had gathered stays, but newer posts, edits and deletions are missing."

CLEARED = (
    "Passages that the channel no longer has: {passages:,}. They stay in the story, and their writers can "
    "remove them with **My passages** in `/table story`."
)
DAMAGED = "Passages that are missing, being damaged in my storage and not in the channel: {passages:,}."
DAMAGED_POST = "One is by {name}, from <t:{at}:f>."
DAMAGED_NARRATION = "One is narration that {name} typed into a form."
UNKNOWN_WRITER = "someone"
EXPIRES = Text(
    "I am not in this game's server, so the game is deleted on <t:{at}:D> unless someone uses it before then."
)
UNCLAIMED = (
    "Posts under these names are not kept, as I cannot tell whose they are: {names}. "
    "If one is yours, choose **Edit the story** in the Apps menu of one of its messages."
)
FORWARDS = (
    "Forwarded messages that are not in the story, as Discord does not say who wrote them: {messages:,}. "
    "If you forwarded your own words, choose **Keep this moment** in that message's Apps menu. "
    "The newest: {links}"
)
NOT_AGREED = "I gather nothing from those who have not said yes in `/table story`: {names}."
ONLOOKER = "What the players wrote goes only to those who have held a seat."

READING = "I am reading the channel."
READ_SO_FAR = "I am reading the channel. Messages so far: {messages:,}."

SAY_HINT = "Discord's markup works, such as *italics* and spoilers. It is always part of the story."

_DAMAGED_TEXT = "*Its words are damaged in my storage.*"
_NO_TEXT = "*I hold none of its words.*"


def excerpt(passage: Passage, limit: int) -> str:
    """Enough of a passage to know it by."""
    text = plain(clip(passage.text or ", ".join(passage.attachments), limit))
    return text or (_DAMAGED_TEXT if passage.damaged else _NO_TEXT)
