"""A large job as its caller sees it: it waits for its turn, and says how far it has come."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace

from bot.games.protocol import Refusal
from bot.language import Plural, percent, tr
from bot.ui.incoming.admission import RepeatsWaitingJob
from bot.ui.incoming.call import Call
from bot.ui.message.screen import Button, Screen
from bot.ui.outgoing.channel import Channel
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

SHOW_EVERY = 2.0
"""Seconds. A job that is done sooner shows no progress at all."""
LONGEST_WAIT = 600
"""Seconds. Discord takes replies for 15 minutes, and the job itself needs some of them."""
MOST_WAITING = 2
"""For one user."""


@dataclass
class Job:
    doing: str
    """A sentence, such as "I am writing your export." Set it again when the job moves on to other work."""
    share: float | None = None
    started: bool = False

    def progress(self, done: int, total: int) -> None:
        """Costs nothing, and may be called from a thread."""
        self.share = min(done / total, 1) if total else None

    @property
    def status(self) -> str:
        if not self.started:
            return "⏳ " + tr("Other large jobs are ahead of yours. It will start by itself.")
        return f"⏳ {self.doing}" if self.share is None else f"⏳ {self.doing} ({percent(self.share)})"


@asynccontextmanager
async def showing_progress(call: Call, job: Job) -> AsyncIterator[Job]:
    """By itself, it is for long work that mostly waits on Discord, and so needs no turn."""
    over, call.is_job = asyncio.Event(), True
    showing = asyncio.create_task(_show(call, job, over))
    try:
        yield job
    finally:
        # It is not cancelled, since an edit on its way to Discord could then land after the reply.
        over.set()
        await showing


@contextmanager
def place_in_line(call: Call, request: Hashable = None) -> Iterator[None]:
    """Holds one of the caller's few places. A `request` that has one already raises `RepeatsWaitingJob`.

    The job then answers the newer interaction, since its asker may have dismissed the older one's reply.
    """
    lines, user_id = call.services.waiting_jobs, call.actor.user_id
    line, key = lines.setdefault(user_id, {}), (call.actor.place_id, request) if request else call
    if earlier := line.get(key):
        earlier.reply, call.reply = call.reply, earlier.reply
        call.reply.shown_in_channel = True
        raise RepeatsWaitingJob
    if len(line) >= MOST_WAITING:
        raise Refusal(
            Plural(
                "You have {n} large job waiting already, so this one was not started. "
                "Ask again when it is done.",
                "You have {n} large jobs waiting already, so this one was not started. "
                "Ask again when one is done.",
                MOST_WAITING,
            )
        )
    line[key] = call
    try:
        yield
    finally:
        del line[key]
        if not line:
            del lines[user_id]


@asynccontextmanager
async def large_job(call: Call, doing: str, request: Hashable = None) -> AsyncIterator[Job]:
    """For work that grows with a game. Reply after the block, so that a slow upload holds nobody's turn.

    `request` says what is asked for, if asking again should join it while it waits.
    """
    async with showing_progress(call, Job(doing)) as job, AsyncExitStack() as turn:
        try:
            with place_in_line(call, request):
                async with asyncio.timeout(LONGEST_WAIT):
                    await turn.enter_async_context(
                        call.engine.jobs.turn(call.actor.guild_id or call.actor.user_id)
                    )
        except TimeoutError:
            raise Refusal(
                "I have too many large jobs just now, so nothing was done. Try again in a few minutes."
            ) from None
        job.started = True
        yield job


async def hand_over(call: Call, result: Screen, again: Button) -> bool:
    """Replies privately, or by DM once the token has expired. Failing that, it offers `again` in public.

    It says whether the result was sent.
    """
    try:
        await call.reply.private(result)
    except DISCORD_FAILURES:
        if not call.reply.expired:
            raise
        client, user = call.services.client, call.interaction.user
        try:
            await Channel(client, (await user.create_dm()).id).public(replace(result, rows=()))
        except DISCORD_FAILURES:
            text = tr(
                "{user}, I have finished reading the channel, too late to reply and with no way "
                "to send you a DM. What you asked for is now one press away.",
                user=user.mention,
            )
            notice = Screen(text, rows=[[again]], ping=frozenset({user.id}))
            await Channel(client, call.actor.place_id).public(notice)
            return False
    return True


async def _show(call: Call, job: Job, over: asyncio.Event) -> None:
    shown = None
    while True:
        try:
            await asyncio.wait_for(over.wait(), SHOW_EVERY)
        except TimeoutError:
            if (call.reply, job.status) != shown:
                shown = call.reply, job.status
                await call.reply.progress(job.status)
        else:
            return
