"""The owner of every reply to one interaction."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.language import tr
from bot.ui.message.paging import messages
from bot.ui.message.screen import Screen
from bot.ui.outgoing.access import BLOCKED, ONLY_YOU_SEE, is_muted
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, MadePrivate
from bot.ui.outgoing.token import Token

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
"""Seconds. Discord drops an interaction that has no first response after 3."""


def _time_left(interaction: discord.Interaction) -> float:
    """It may have queued on its way here. The host's clock may be wrong, so that is believed only so far."""
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    return DEFER_AFTER - min(max(age, 0), DEFER_AFTER * 0.75)


class Responder(Token):
    """What handlers reply through. It defers in time, and splits what is too long for one message."""

    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self.saved = False
        """Once a move is saved, a reply that fails is only logged: the table has yet to be told."""
        self.pending = ""
        """What the saved move still waits for, if anything."""
        self.shown_in_channel = False
        """Whether another message shows the user their result, so that no reply has to."""
        self._timer = asyncio.get_running_loop().call_later(_time_left(interaction), self.acknowledge_soon)
        self._updates: list[asyncio.Task[None]] = []
        self._progress_id: int | None = None

    @property
    def done(self) -> Screen:
        """The answer when there is nothing more to show."""
        return Screen(self.pending or tr("Done."))

    async def private(self, screen: Screen) -> None:
        with self._optional_once_saved():
            for part in messages(screen):
                await self.send_one(part, private=True)

    async def public(self, screen: Screen) -> None:
        if is_muted(self._interaction):
            screen = replace(screen, text=f"{screen.text}\n-# {ONLY_YOU_SEE}".lstrip())
        with self._optional_once_saved():
            try:
                for part in messages(screen):
                    await self.send_one(part, private=False)
            except MadePrivate:
                if not self.saved:
                    raise
                await self.private(Screen(BLOCKED()))

    async def update(self, screen: Screen) -> None:
        """Redraws the message that was pressed. Only while `can_update`.

        Once a move is saved this does not wait for Discord, so that the table is told alongside.
        """
        kwargs = await self._ready_to_edit(screen)
        if not self.saved:
            await self._edit_original(**kwargs)
            return
        self._updates.append(asyncio.create_task(self._update_alongside(kwargs)))
        await asyncio.sleep(0)  # Lets it take its turn ahead of any later reply.

    async def view(self, screen: Screen) -> None:
        """Shows something privately: in place, if a private message was pressed."""
        source = self._interaction.message
        if source and source.flags.ephemeral and self.can_update:
            first, *rest = messages(screen)
            await self.update(first)
            for part in rest:
                await self.private(part)
        else:
            await self.private(screen)

    async def progress(self, text: str) -> None:
        """Says privately how a long job stands, until the interaction is finished."""
        self._updates.append(asyncio.create_task(self._show_progress(text)))
        await self._updates[-1]

    async def modal(self, modal: discord.ui.Modal) -> bool:
        """Opens a form, if Discord still allows one."""
        async with self._turn():
            if self.answered or self._interaction.type is discord.InteractionType.modal_submit:
                return False
            await self._first(self._interaction.response.send_modal(modal))
        await self._clear_menu()
        return True

    async def finish(self) -> None:
        """Leaves no interaction unanswered, no "thinking" spinning and no menu stuck on its choice."""
        for task in filter(None, (self._deferring, *self._updates)):
            await task
        if self.can_update and not self.source_changed:
            await self._clear_menu()
        if not self.answered and (self._interaction.message or self.shown_in_channel):
            await self.acknowledge()
        if self.expired:
            return
        if not self.answered or (self._thinking and not self.shown_in_channel):
            await self.private(self.done)
        elif self._thinking is not None or self._has_filler:
            await self._delete_original()
        if self._progress_id:
            await self.delete(self._progress_id)

    def close(self) -> None:
        self._timer.cancel()

    async def _show_progress(self, text: str) -> None:
        await self.acknowledge()
        with suppress(*DISCORD_FAILURES):
            if self._thinking:
                await self._edit_original(content=text)
            elif self._progress_id:
                await self.edit(self._progress_id, Screen(text))
            else:
                self._progress_id = await self.send_one(Screen(text), private=True)

    async def _update_alongside(self, kwargs: dict[str, Any]) -> None:
        with self._optional_once_saved():
            await self._edit_original(**kwargs)

    @contextmanager
    def _optional_once_saved(self) -> Iterator[None]:
        try:
            yield
        except DISCORD_FAILURES as error:
            if not self.saved:
                raise
            log.warning("Discord did not take the reply to a saved move: %s", error)
