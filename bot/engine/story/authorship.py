"""Whose a message is, and what passage it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.engine.story.passage import (
    LABEL_LIMIT,
    MOST_ATTACHMENTS,
    PASSAGE_LIMIT,
    Passage,
    Source,
    as_mark,
    tidy_passage,
)
from bot.engine.story.proxy_names import proxy_key, readings, rivals
from bot.engine.story.storyline import Role
from bot.engine.story.table_talk.cutting import Sifted
from bot.engine.story.table_talk.sifting import sift_passage, sift_post
from bot.engine.story.timeline import Timeline
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.games.protocol import Seat
from bot.games.text import tidy
from bot.store.queries.story.writers import Claim, Writer


@dataclass(frozen=True)
class Post:
    """A message that a person wrote, under their own account or through a proxy."""

    id: int
    user_id: int | None
    """None for a proxy's, which does not say who wrote it."""
    name: str
    text: str
    attachments: Sequence[str] = ()
    file_ids: Sequence[int] = field(default=(), kw_only=True)
    """Of its attachments, apart from the stickers, which come last."""
    edited: int = 0
    """The moment of its last edit, if any."""
    forwarded_from: int | None = None
    """A channel's id. Discord does not say who wrote what is forwarded, so it may not be the poster's."""
    pinged: Sequence[str] = ()
    """The names of the accounts and roles that it mentions."""
    channel_id: int | None = None
    """None stands for the game's own."""


@dataclass(frozen=True)
class Voice:
    user_id: int
    speaker: str = ""
    role: Role | None = None
    claim: Claim | None = None


@dataclass(frozen=True)
class Authorship:
    table: Table[Any]
    timeline: Timeline
    writers: Mapping[int, Writer]
    proxies_from: int = 0
    """A proxy's post from before this moment may be by someone who has been erased."""
    threads: frozenset[int] = frozenset()
    """The side threads that have joined."""

    def is_ours(self, channel_id: int | None) -> bool:
        return channel_id == self.table.channel_id or channel_id in self.threads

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
        histories = list(self.timeline.roles.values())  # A move may add to them while a thread is here.
        for role in (*self.cast, *(role for roles in histories for _, role in roles)):
            names.setdefault(role.id, set()).add(proxy_key(role.name))
        return names

    def without_undone_character(self, passage: Passage) -> Passage:
        """When a character's making is undone, their id goes to the next. Their words must not follow it."""
        if passage.character is None or proxy_key(passage.speaker) in self.characters.get(
            passage.character, ()
        ):
            return passage
        return replace(passage, character=None)

    def answer_of(self, user_id: int) -> bool | None:
        return self.writers.get(user_id, Writer()).keep

    def voice_of(self, post: Post) -> Voice | None:
        """None if it is not known to be a player's."""
        if post.user_id is not None:
            return Voice(post.user_id) if post.user_id in self.players else None
        if post.id < self.proxies_from:
            return None
        for name in readings(post.name):
            if voices := self._voices_called(name, post.id):
                voices += [
                    v for rival in rivals(post.name, name) for v in self._voices_called(rival, post.id)
                ]
                return voices[0] if len({voice and voice.user_id for voice in voices}) == 1 else None
        return None

    def roles_called(self, name: str, version: int) -> list[Role]:
        """A character whom no move brought on has been there from the start."""
        from_the_start = (role for role in self.cast if not self.timeline.roles.get(role.id))
        return self.timeline.called(name, version) or [r for r in from_the_start if proxy_key(r.name) == name]

    def claims_on(self, name: str) -> list[tuple[int, Claim]]:
        """On a folded name, each with its claimant.

        Release 1.1.0 let two players claim names that differ only in what cannot be seen.
        """
        return self._claims.get(name, [])

    def sifted_post(self, post: Post) -> Sifted:
        return sift_post(post.text, [*self.players.values(), *post.pinged])

    def sifted(self, passage: Passage) -> Sifted:
        return sift_passage(passage, self.players.values())

    def told(self, passage: Passage) -> Passage:
        """As the book and the recap have it."""
        known, sifted = self.without_undone_character(passage), self.sifted(passage)
        return replace(known, text=sifted.story) if sifted.talk else known

    def passage(self, post: Post, voice: Voice, source: Source, *, verbatim: bool = False) -> Passage:
        version = self.timeline.version_before(post.id)
        text, attachments = self._words_of(post, source, verbatim=verbatim)
        return Passage(
            id=post.id,
            channel_id=post.channel_id or self.table.channel_id,
            thread=None if post.channel_id == self.table.channel_id else post.channel_id,
            author_id=voice.user_id,
            name=self.players.get(voice.user_id, ""),
            seat=voice.role.seat if voice.role else self._seat_of(voice.user_id, version),
            after=version,
            text=text,
            source=source,
            speaker=tidy(voice.speaker) if voice.role else speaker_for(voice.speaker),
            character=voice.role.id if voice.role else None,
            attachments=attachments,
            file_ids=tuple(post.file_ids),
            edited=bool(post.edited),
            verbatim=verbatim,
            written=max(post.id, post.edited),
        )

    def revised(self, post: Post, stored: Passage) -> Passage:
        """A passage follows its message's edits. Whose it is, and where it goes, are settled once."""
        stored = replace(stored, file_ids=tuple(post.file_ids))
        if stored.reworded:
            return replace(stored, attachments=_file_labels(post.attachments))
        text, attachments = self._words_of(post, stored.source, verbatim=stored.verbatim)
        if self._has_talk_for_a_caption(post, stored):  # The passage stays, since a picture may be chosen.
            text, attachments = "", _file_labels(post.attachments)
        if text != stored.text and post.edited <= stored.written and text == self.sifted(stored).story:
            return stored  # Only the rules have changed. If they are wrong, these words can be put back.
        written = max(stored.written, post.edited)
        return replace(stored, text=text, attachments=attachments, edited=bool(post.edited), written=written)

    def repaired(self, post: Post, damaged: Passage) -> Passage | None:
        voice = self.voice_of(post)
        if voice is None or voice.user_id != damaged.author_id:
            voice = Voice(damaged.author_id or 0, "" if post.user_id else post.name)
        passage = self.passage(post, voice, damaged.source)
        return as_mark(passage) if damaged.left_out else passage

    def gathered(self, post: Post) -> Passage | None:
        """The passage that gathering makes of a post, if any."""
        return None if post.forwarded_from else self._as_chat(post)

    def is_unkept_forward(self, post: Post) -> bool:
        """Whether it is left out only for being forwarded. From within the game, it would be a repeat."""
        return bool(post.forwarded_from and not self.is_ours(post.forwarded_from) and self._as_chat(post))

    def _as_chat(self, post: Post) -> Passage | None:
        voice = self.voice_of(post)
        if voice is None or not self.is_story_time(post.id, voice.user_id):
            return None
        if post.channel_id and not self.is_ours(post.channel_id):
            return None
        if not (self.answer_of(voice.user_id) and self.was_seated(voice.user_id, post.id)):
            return None
        passage = self.passage(post, voice, "chat")
        return passage if passage.has_words else None

    def could_gather(self, passage: Passage) -> bool:
        """Whether a yes would bring it back from the channel, were it deleted."""
        writer = passage.author_id
        if not (passage.place == "channel" and writer and self.is_story_time(passage.id, writer)):
            return False
        is_only_here = passage.source == "said" or passage.reworded or passage.withheld
        if is_only_here or not self.was_seated(writer, passage.id):
            return False
        if passage.source != "chat" and self.sifted(passage) != sift_post(
            passage.text, self.players.values()
        ):
            return False
        voice = self.voice_of(Post(passage.id, None, passage.speaker, "")) if passage.character else None
        is_known = not passage.character or bool(voice and voice.user_id == passage.author_id)
        return is_known and not (passage.speaker and passage.id < self.proxies_from)

    def was_seated(self, user_id: int, message_id: int) -> bool:
        """Before they join and after they leave, a player is an onlooker like any other."""
        return bool(
            self.timeline.seating.seats_of(self.table, user_id, self.timeline.version_before(message_id))
        )

    def is_story_time(self, message_id: int, writer: int | None = None) -> bool:
        """Set-up talk is not story, but what a narrator writes then is the prologue."""
        timeline = self.timeline
        if message_id < timeline.opened or (self.table.ended and message_id > timeline.last_played):
            return False
        version = timeline.version_before(message_id)
        if timeline.in_set_up(version):
            seats = timeline.seating.seats_of(self.table, writer, version) if writer else ()
            if not any(map(timeline.storyline.speaks_for_the_world, seats)):
                return False
        return not timeline.in_pause(version)

    def _words_of(self, post: Post, source: Source, *, verbatim: bool) -> tuple[str, tuple[str, ...]]:
        """A post's table talk is not stored, unless someone chose to keep a post that has nothing else."""
        text = post.text if verbatim or source == "said" else self.sifted_post(post).story
        if post.text and not text and source == "chat":
            return "", ()
        return _within_limit(tidy_passage(text or post.text)), _file_labels(post.attachments)

    def _has_talk_for_a_caption(self, post: Post, stored: Passage) -> bool:
        """Unless the talk was asked for. Release 1.1.0 noted that only by keeping the post."""
        if not post.attachments or stored.verbatim or self.sifted_post(post).story:
            return False
        was_all_talk = stored.text and not self.sifted_post(replace(post, text=stored.text)).story
        return not (stored.source == "kept" and was_all_talk)

    def _voices_called(self, name: str, post_id: int) -> list[Voice | None]:
        """Empty if the folded name was not in use. None stands for a use that is no player's."""
        if claimed := [p for p in self.claims_on(name) if p[1].since < post_id <= (p[1].revoked or post_id)]:
            user_id, claim = claimed[0]
            is_clear = all(claimant == user_id for claimant, _ in claimed)
            return [None if claim.revoked or not is_clear else Voice(user_id, claim.name, claim=claim)]
        version = self.timeline.version_before(post_id)
        if roles := self.roles_called(name, version):
            player = self.timeline.seating.holder(self.table, roles[0].seat, version)
            is_clear = all(role.seat == roles[0].seat for role in roles)
            return [Voice(player, roles[0].name, roles[0]) if player and is_clear else None]
        return []

    def _seat_of(self, user_id: int, version: int) -> Seat | None:
        """None for someone who had no seat then, or played both partners."""
        seats = self.timeline.seating.seats_of(self.table, user_id, version)
        if len(seats) == 1:
            return seats[0]
        return next(filter(self.timeline.storyline.speaks_for_the_world, seats), None)

    @cached_property
    def _claims(self) -> dict[str, list[tuple[int, Claim]]]:
        claims: dict[str, list[tuple[int, Claim]]] = {}
        for user_id, writer in self.writers.items():
            for claim in writer.claims if user_id in self.players else ():
                claims.setdefault(proxy_key(claim.name), []).append((user_id, claim))
        return claims


def speaker_for(claimed_name: str) -> str:
    """A claimed name can end in its owner's tag, such as their pronouns."""
    return tidy(claimed_name.partition(" | ")[0])[:LABEL_LIMIT]


def _file_labels(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(_file_label, names[:MOST_ATTACHMENTS]))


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
