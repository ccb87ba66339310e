"""Putting one passage in the story, changing it and taking it out. Each goes by the passage's id."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.play.effect import NOT_SEATED
from bot.engine.story.authorship import Authorship, Post, Voice
from bot.engine.story.drafts import replacing, reword_drafts
from bot.engine.story.earlier_releases.quotations import checksum_of
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.passage import MOST_PASSAGES, POSTS, Passage, as_mark, id_at
from bot.engine.story.story import PROXY_SECONDS, is_proxied_as
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal
from bot.language import Plural, Text

FULL = Plural(
    "The story has reached {n:,} passage, which is all that a table holds. No more are kept.",
    "The story has reached {n:,} passages, which is all that a table holds. No more are kept.",
    MOST_PASSAGES,
)
GONE = Text("That is no longer in the story.")
KEPT_ALREADY = Text("That moment is in the story already.")
NOT_A_PLAYERS = Text("Only a message by one of this table's players can be kept.")
UNCLAIMED = Text(
    "I cannot tell whose post that is: “{name}” is not a character here. Its player can claim the name with "
    "Edit the story, in the same menu."
)
LEFT_OUT = Text("That was left out of the story. Its writer can put it back with Edit the story.")
_CHANGED = Text("That passage changed just now, so I left it alone. Look at it again.")
_STILL_SHOWN = 100
"""No state shows more than this many passages of narration, and those are the last."""


class Editing:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._archive = manuscript, manuscript.archive

    async def stored_for(self, authorship: Authorship, post: Post) -> Passage | None:
        """If an earlier release quoted the post in a move, this is where those words get their id."""
        table, voice = authorship.table, authorship.voice_of(post)
        stored = await self._archive.passage(table.id, post.id)
        if stored or not voice:
            return stored
        kept = authorship.passage(post, voice, "kept")
        quotations = await self._manuscript.quotations_of(table, [kept])
        if all(each.left_out or each.source == "typed" for each in quotations):
            return None
        return kept if await self._manuscript.save(table, [(None, kept)]) else None

    async def gather_now(self, authorship: Authorship, post: Post) -> None:
        if (passage := authorship.gathered(post)) and await self._manuscript.room(authorship.table) > 0:
            await self._manuscript.save(authorship.table, [(None, passage)])

    async def asks_for_all(self, authorship: Authorship, post: Post) -> bool:
        """To keep a post that is in the story already can only be to ask for what was left out of it."""
        stored = await self._archive.passage(authorship.table.id, post.id)
        return not stored.left_out if stored else bool(authorship.gathered(post))

    async def keep(self, authorship: Authorship, post: Post, user_id: int, *, whole: bool = False) -> Passage:
        table, stored = authorship.table, await self._archive.passage(authorship.table.id, post.id)
        voice = _voice_for(authorship, post, stored)
        if voice.user_id != user_id:
            if user_id not in table.users:
                raise Refusal(NOT_SEATED)
            if authorship.timeline.in_pause(authorship.timeline.version_before(post.id)):
                raise Refusal("That was said during a pause, so only its writer can put it in the story.")
            _check_may_put_in(authorship, voice.user_id, stored, user_id)
        elif stored and stored.left_out and not (stored.withdrawn and stored.author_id == user_id):
            _check_undisputed(table, stored, user_id)
        passage = _kept(authorship, post, voice, stored, whole=whole)
        if not passage.has_words:
            raise Refusal("That message has no text to keep.")
        if passage == stored:
            raise Refusal(KEPT_ALREADY)
        if stored is None or stored.left_out:
            await self._check_room(table)
        await self._save(table, stored, passage)
        return passage

    async def add(self, table: Table[Any], passage: Passage) -> None:
        """For one that is new, and whose writer is not in doubt."""
        await self._check_room(table)
        await self._save(table, None, passage)

    async def leave_out(self, table: Table[Any], passage: Passage, user_id: int) -> None:
        """Its words stay stored, so that it can be put back."""
        withdrawn = passage.withdrawn or passage.author_id == user_id
        await self._save(table, passage, replace(passage, left_out=True, withdrawn=withdrawn))

    async def leave_out_post(self, authorship: Authorship, post_id: int, author_id: int, by: Actor) -> None:
        """For a message that is in the channel, and so can be read again. It need not have been gathered."""
        table, mark = (
            authorship.table,
            _mark(authorship, by, post_id, author_id, withdrawn=author_id == by.user_id),
        )
        # This comes first, since a reading may be about to gather the post.
        if await self._archive.save(table.id, [(None, mark)]):
            return
        stored = await self._archive.passage(table.id, post_id)
        if stored and stored.left_out and stored.author_id is None:
            return
        if stored and stored.author_id not in (author_id, None):
            raise Refusal(_CHANGED)
        if stored:
            mark = replace(mark, withdrawn=mark.withdrawn or stored.withdrawn, verbatim=stored.verbatim)
        await self._save(table, stored, mark)

    async def dispute(self, authorship: Authorship, post_id: int, by: Actor) -> None:
        """Takes out a proxy's post for whoever says that they wrote it. Only a player's id is stored."""
        stored = await self._archive.passage(authorship.table.id, post_id)
        plays = by.user_id in authorship.players
        if stored and (stored.source not in ("chat", "kept") or (stored.has_words and not stored.speaker)):
            raise Refusal(_CHANGED)
        mark = _mark(authorship, by, post_id, by.user_id if plays else None, withdrawn=plays, disputed=True)
        await self._save(authorship.table, stored, mark)

    async def put_back(self, authorship: Authorship, passage: Passage, user_id: int) -> None:
        _check_undisputed(authorship.table, passage, user_id)
        if passage.author_id != user_id:
            is_post = passage.source not in ("said", "typed")
            _check_may_put_in(authorship, passage.author_id if is_post else None, passage, user_id)
        if not passage.in_move:
            await self._check_room(authorship.table)
        back = replace(passage, left_out=False, withdrawn=False, disputed=False, proofread=True)
        await self._save(authorship.table, passage, back)

    async def set_verbatim(self, table: Table[Any], passage: Passage, *, verbatim: bool) -> None:
        """Whether the story has all of its stored words, or goes without the table talk in them."""
        source = "kept" if verbatim and passage.source == "chat" else passage.source
        await self._save(table, passage, replace(passage, verbatim=verbatim, source=source))

    async def reword(
        self, table: Table[Any], passage: Passage, text: str, moment: int, *, on_panel: bool = True
    ) -> Passage:
        """Unless `on_panel`, a panel that shows the old words loses them and does not get the new."""
        is_post, written = passage.source in POSTS, max(passage.written, moment)
        reworded = replace(passage, text=text, edited=True, reworded=is_post, written=written)
        await self._reword_drafts(table, [(passage, text)])
        await self._save(table, passage, reworded, on_panel=on_panel)
        await self._drop_original(table, passage)
        return reworded

    async def follow_post(self, authorship: Authorship, post: Post, reworded: Passage, moment: int) -> None:
        """Drops a rewording."""
        source = reworded.source if authorship.sifted_post(post).story else "kept"
        blank = replace(reworded, text="", attachments=(), reworded=False, source=source, written=moment)
        await self._save(authorship.table, reworded, authorship.revised(post, blank))

    async def take_back(self, table: Table[Any], passages: Sequence[Passage], user_id: int) -> None:
        """Deletes their words. What could be gathered again from the channel leaves a mark."""
        posts = [each for each in passages if each.source in POSTS and each.place in ("channel", "move")]
        marks = [
            as_mark(each, withdrawn=each.author_id == user_id, checksum=each.in_move * checksum_of(each.text))
            for each in posts
        ]
        await self._reword_drafts(table, [(each, "") for each in passages])
        await self._show_in_state(table, [(each, "") for each in passages])
        for each in passages:
            await self._drop_original(table, each)
        await self._manuscript.save(table, list(zip(posts, marks, strict=True)))
        await self._manuscript.delete(table.id, {each.id for each in passages} - {each.id for each in posts})

    async def _reword_drafts(self, table: Table[Any], changes: Sequence[tuple[Passage, str]]) -> None:
        typed = [(old, text) for old, text in changes if old.source == "typed" and old.text]
        last = max((old.after for old, _ in typed), default=0)
        await reword_drafts(self._manuscript.engine, table, {old.text: text for old, text in typed}, last)

    async def _save(
        self, table: Table[Any], old: Passage | None, new: Passage, *, on_panel: bool = True
    ) -> None:
        if not await self._manuscript.save(table, [(old, new)]):
            raise Refusal(_CHANGED)
        if old:
            await self._show_in_state(table, [(old, new.text if on_panel and not new.left_out else "")])
        if old and new.left_out:
            await self._drop_original(table, old)

    async def _drop_original(self, table: Table[Any], going: Passage) -> None:
        """What was typed for a proxy would take the place of its post, if the proxy left that undeleted."""
        if going.is_proxied:
            just_before = await self._archive.between(table.id, id_at(going.at - PROXY_SECONDS), going.id - 1)
            typed = (each for each in just_before if is_proxied_as(each, going))
            await self._manuscript.save(table, [(each, as_mark(each)) for each in typed])

    async def _show_in_state(self, table: Table[Any], changes: Sequence[tuple[Passage, str]]) -> None:
        """A panel or a form draws on the state, which must not go on showing words that have changed."""
        typed = [(old, text) for old, text in changes if old.source == "typed"][-_STILL_SHOWN:]

        def reworded(table: Table[Any]) -> Table[Any]:
            state = table.state
            for old, text in typed:
                if table.version < old.after:  # An undo would bring it back as a draft.
                    state = table.rules.redrafted_state(state, replacing({old.text: text}))
                else:
                    state = table.rules.reworded(state, old.topic, "" if old.left_out else old.text, text)
            return replace(table, state=state)

        if typed:
            await self._manuscript.engine.amend(table.id, reworded)

    async def _check_room(self, table: Table[Any]) -> None:
        if await self._manuscript.room(table) <= 0:
            raise Refusal(FULL)


def _voice_for(authorship: Authorship, post: Post, stored: Passage | None) -> Voice:
    """Once a post is stored, it is that writer's, unless the name on it is of someone who has said no."""
    voice = authorship.voice_of(post)
    is_settled = stored and (stored.has_words or stored.disputed or voice)
    if stored and stored.author_id and is_settled and not (voice and voice.user_id == stored.author_id):
        if voice and authorship.answer_of(voice.user_id) is False:
            return voice
        return Voice(stored.author_id, post.name)
    if voice is None:
        raise Refusal(NOT_A_PLAYERS) if post.user_id else Refusal(UNCLAIMED, name=post.name)
    return voice


def _kept(
    authorship: Authorship, post: Post, voice: Voice, stored: Passage | None, *, whole: bool
) -> Passage:
    """What has been chosen for a passage before still holds."""
    if stored and stored.author_id == voice.user_id:
        back = replace(stored, left_out=False, withdrawn=False, disputed=False)
        if stored.reworded and stored.text:
            return replace(back, verbatim=True) if whole and authorship.sifted(stored).talk else back
        was_in_for_its_pictures = stored.attachments and not authorship.sifted(stored).story
        if stored.left_out and was_in_for_its_pictures and not whole:
            return authorship.revised(post, back)
    story, talk = authorship.sifted_post(post)
    verbatim = bool((stored and stored.verbatim) or (talk and (whole or not story)))
    return authorship.passage(post, voice, "kept", verbatim=verbatim)


def _mark(authorship: Authorship, by: Actor, post_id: int, author_id: int | None, **flags: bool) -> Passage:
    """The post is where the actor is, since they came to it by its own menu."""
    post = Post(post_id, author_id, "", "", channel_id=by.thread_id)
    blank = authorship.passage(post, Voice(author_id or 0), "chat")
    return as_mark(blank, author_id=author_id, **flags)


def _check_undisputed(table: Table[Any], passage: Passage, user_id: int) -> None:
    """A lead settles a dispute, unless they are a party to it or a player has taken the post as their own."""
    may_settle = table.is_lead(user_id) and user_id != passage.author_id and not passage.withdrawn
    if passage.disputed and not may_settle:
        raise Refusal("It is in dispute who wrote that, so you cannot put it back.")


def _check_may_put_in(
    authorship: Authorship, writer: int | None, stored: Passage | None, user_id: int
) -> None:
    if writer and authorship.answer_of(writer) is False:
        raise Refusal(
            "{name} has said no to having their posts kept, so only they can keep one.",
            name=authorship.players.get(writer, ""),
        )
    if stored and stored.left_out and (stored.withdrawn or not authorship.table.is_lead(user_id)):
        raise Refusal(LEFT_OUT)
