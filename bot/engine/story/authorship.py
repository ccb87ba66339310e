"""Whose a message is, and what passage it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.engine.story.names import folded, readings
from bot.engine.story.out_of_character import in_character
from bot.engine.story.passage import (
    LABEL_LIMIT,
    MOST_ATTACHMENTS,
    PASSAGE_LIMIT,
    Passage,
    Source,
    tidy_passage,
)
from bot.engine.story.storyline import Role
from bot.engine.story.timeline import Timeline
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.games.protocol import Seat
from bot.games.text import tidy
from bot.store.queries.story_writers import Writer


@dataclass(frozen=True)
class Post:
    """A message that a person wrote, under their own account or through a proxy."""

    id: int
    user_id: int | None
    """None for a proxy's, which does not say who wrote it."""
    name: str
    text: str
    attachments: Sequence[str] = ()
    edited: bool = False


@dataclass(frozen=True)
class Voice:
    user_id: int
    speaker: str = ""
    role: Role | None = None


@dataclass(frozen=True)
class Authorship:
    table: Table[Any]
    timeline: Timeline
    writers: Mapping[int, Writer]

    @cached_property
    def players(self) -> dict[int, str]:
        """The names of all who hold or have held a seat."""
        return self.timeline.names | {s.user_id: s.name for s in self.table.body.sitters if s.user_id}

    @cached_property
    def cast(self) -> Sequence[Role]:
        """Those in play that everyone may know of."""
        return self.timeline.storyline.cast(table_seen(self.table, None))

    @cached_property
    def characters(self) -> dict[int, set[str]]:
        """By id, the folded names of everyone who has been on stage."""
        names: dict[int, set[str]] = {}
        for role in (*self.cast, *(role for roles in self.timeline.roles.values() for _, role in roles)):
            names.setdefault(role.id, set()).add(folded(role.name))
        return names

    def as_known(self, passage: Passage) -> Passage:
        """When a character's making is undone, their id goes to the next. Their words must not follow it."""
        if passage.character is None or folded(passage.speaker) in self.characters.get(passage.character, ()):
            return passage
        return replace(passage, character=None)

    def answer_of(self, user_id: int) -> bool | None:
        return self.writers.get(user_id, Writer()).keep

    def voice_of(self, post: Post) -> Voice | None:
        """None if it is not known to be a player's."""
        if post.user_id is not None:
            return Voice(post.user_id) if post.user_id in self.players else None
        version = self.timeline.version_before(post.id)
        for name in readings(post.name):
            role = self._role_called(name, version)
            if role and (player := self.timeline.seating.player_of(self.table, role.seat, version)):
                return Voice(player, role.name, role)
            if claim := self._claims.get(name):
                return claim
        return None

    def has_said_no(self, seat: Seat, version: int) -> bool:
        """Of whoever held the seat then."""
        player = self.timeline.seating.player_of(self.table, seat, version)
        return player is not None and self.answer_of(player) is False

    def passage(self, post: Post, voice: Voice, source: Source) -> Passage:
        """Words that someone chose to keep are kept even if all of them are out of character."""
        version = self.timeline.version_before(post.id)
        text = in_character(post.text) or (post.text if source != "chat" else "")
        # A claimed name can end in its owner's tag, such as their pronouns.
        speaker = voice.speaker if voice.role else voice.speaker.partition(" | ")[0]
        attachments = post.attachments if text or not post.text else ()
        return Passage(
            id=post.id,
            channel_id=self.table.channel_id,
            author_id=voice.user_id,
            name=self.players[voice.user_id],
            seat=voice.role.seat if voice.role else self._seat_of(voice.user_id, version),
            after=version,
            text=_within_limit(tidy_passage(text)),
            source=source,
            speaker=tidy(speaker)[:LABEL_LIMIT],
            character=voice.role.id if voice.role else None,
            attachments=tuple(map(_file_label, attachments[:MOST_ATTACHMENTS])),
            edited=post.edited,
        )

    def gathered(self, post: Post) -> Passage | None:
        """The passage that gathering makes of a post, if any."""
        voice = self.voice_of(post) if self.is_story_time(post.id) else None
        if voice is None or not (self.answer_of(voice.user_id) and self.was_seated(voice.user_id, post.id)):
            return None
        passage = self.passage(post, voice, "chat")
        return passage if passage.text or passage.attachments else None

    def was_seated(self, user_id: int, message_id: int) -> bool:
        """Before they join and after they leave, a player is an onlooker like any other."""
        return bool(
            self.timeline.seating.seats_of(self.table, user_id, self.timeline.version_before(message_id))
        )

    def is_story_time(self, message_id: int) -> bool:
        timeline = self.timeline
        if message_id < timeline.opened or (self.table.ended and message_id > timeline.last_played):
            return False
        version = timeline.version_before(message_id)
        return not (timeline.in_set_up(version) or timeline.in_pause(version))

    def _role_called(self, name: str, version: int) -> Role | None:
        in_play = self._cast_by_name.get(name, [])
        if len(in_play) > 1:
            return None
        named = self.timeline.roles.get(name, [])
        earlier = [role for since, role in named if since <= version]
        return next(iter([*earlier[-1:], *(role for _, role in named[:1]), *in_play]), None)

    def _seat_of(self, user_id: int, version: int) -> Seat | None:
        """None for someone who had no seat then, or played both partners."""
        seats = self.timeline.seating.seats_of(self.table, user_id, version)
        if len(seats) == 1:
            return seats[0]
        return next(filter(self.timeline.storyline.speaks_for_the_world, seats), None)

    @cached_property
    def _cast_by_name(self) -> dict[str, list[Role]]:
        by_name: dict[str, list[Role]] = {}
        for role in self.cast:
            by_name.setdefault(folded(role.name), []).append(role)
        return by_name

    @cached_property
    def _claims(self) -> dict[str, Voice]:
        playing = (item for item in self.writers.items() if item[0] in self.players)
        return {folded(name): Voice(user, name) for user, writer in playing for name in writer.names}


def _file_label(name: str) -> str:
    """Discord marks a covered file by its name, and covers that name too."""
    bare = name.removeprefix("SPOILER_")
    bars = "||" * (bare != name)
    return f"{bars}{tidy(bare[2 * len(bars) - LABEL_LIMIT :])}{bars}"


def _within_limit(text: str) -> str:
    """Names can be longer than the mentions that they replace. A spoiler that is cut short is closed."""
    if len(text) <= PASSAGE_LIMIT:
        return text
    cut = text[: PASSAGE_LIMIT - 3].rstrip("|") + "…"
    return cut + "||" * (cut.count("||") % 2)
