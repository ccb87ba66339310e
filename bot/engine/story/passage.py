"""A passage: one message of the story."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PlainSerializer, TypeAdapter

from bot.games.protocol import record
from bot.games.text import tidy

PASSAGE_LIMIT = 4000
MOST_PASSAGES = 50_000
LABEL_LIMIT = 100
MOST_ATTACHMENTS = 15

Source = Literal["chat", "kept", "said"]
"""Gathered from the channel, chosen with Keep this moment, or spoken with /say."""

_DISCORD_EPOCH = 1_420_070_400_000
_TIME_SHIFT = 22


def id_at(seconds: int) -> int:
    """The lowest id that Discord could give anything at that time."""
    return max(0, seconds * 1000 - _DISCORD_EPOCH) << _TIME_SHIFT


def tidy_passage(text: str) -> str:
    """As `tidy`, but lines keep their indents, on which verse and nested lists depend."""
    lines = (" " * (len(line) - len(line.lstrip(" "))) + tidy(line) for line in text.splitlines())
    return "\n".join(line.rstrip() for line in lines).strip()


# As a string, since many JSON tools round numbers of this size.
_Id = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str, when_used="json")]
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Label = Annotated[str, Field(max_length=LABEL_LIMIT), AfterValidator(tidy)]


@record
class Passage:
    id: _Id
    """Its message's, so passages sort by id into the order of writing."""
    channel_id: _Id | None
    """None for a /say that is not among a channel's messages."""
    author_id: _Id | None
    name: _Label
    """Its author's, at the table."""
    seat: _Number | None
    after: _Number
    """The version of the last move before it, which may since have been undone."""
    text: Annotated[str, Field(max_length=PASSAGE_LIMIT), AfterValidator(tidy_passage)]
    """Discord's Markdown, with names for mentions and without what was out of character."""
    source: Source = "chat"
    speaker: _Label = ""
    """The name that it was spoken under, through /say or a proxy. Blank for a player's own post."""
    character: _Number | None = None
    """The speaker's id in the game, if the speaker is one of its characters."""
    attachments: Annotated[tuple[_Label, ...], Field(max_length=MOST_ATTACHMENTS)] = ()
    """The names of its files and stickers."""
    edited: bool = False
    left_out: bool = False
    """Stored only so that gathering passes its message by. Unless it is a /say, its text is dropped."""
    checksum: int = 0
    """Of the text that was dropped, so that a move which quotes it does not tell it either."""

    @property
    def at(self) -> int:
        """Seconds since 1970."""
        return ((self.id >> _TIME_SHIFT) + _DISCORD_EPOCH) // 1000


PASSAGE = TypeAdapter(Passage)
