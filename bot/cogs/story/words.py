"""What the bot says about keeping the story, in Markdown."""

from bot.cogs.story.history import Obstacle

KEEP = "Keep my posts"
STOP = "Do not keep my posts"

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
    Obstacle.OUTSIDE_THREAD: (
        "Chat here is not kept for the book, because I am not in this private thread. Mention me to add me."
    ),
    Obstacle.CONTENT: (
        "Chat here is not kept for the book, because my host has not switched Message Content on."
    ),
    Obstacle.CHANNEL_GONE: "The game's channel is gone, so I have only what I had gathered before.",
    Obstacle.FAILURE: (
        "Discord stopped answering while I read the channel, so earlier posts and edits may be missing. "
        "Nothing was removed. Try again in a few minutes."
    ),
}
LASTING = frozenset(Obstacle) - {Obstacle.CHANNEL_GONE, Obstacle.FAILURE}
INSTEAD = "`/say` and **Keep this moment** (in a message's Apps menu) still put your words in it."
NOTHING_REMOVED = "What I had gathered stays, but newer posts, edits and deletions are missing."

FULL = "The story has reached {most:,} passages, which is all that a table holds. No more posts are kept."
STRANGERS = (
    "Posts under these names are not kept, as I cannot tell whose they are: {names}. "
    "If one is yours, choose **Edit the story** in the Apps menu of one of its messages."
)
NOT_AGREED = "I gather nothing from those who have not said yes in `/table story`: {names}."
ONLOOKER = "What the players wrote goes only to those who have held a seat."

READING = "I am reading the channel."
READ_SO_FAR = "I am reading the channel. Messages so far: {messages:,}."

SAY_HINT = "Discord's markup works, such as *italics* and spoilers. It is always part of the story."
