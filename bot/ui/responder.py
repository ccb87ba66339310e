"""The owner of every reply to one interaction."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar

import discord

from bot.ui.failures import ANSWERED_ALREADY, DISCORD_FAILURES, TOKEN_GONE, code_of
from bot.ui.paging import messages
from bot.ui.screen import Screen
from bot.ui.wire import arguments

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 2.0
"""Seconds. Discord drops an interaction that has no first response after 3."""

_DONE = Screen("Done.")


def _time_left(interaction: discord.Interaction) -> float:
    """It may have queued on its way here. The host's clock may be wrong, so that is believed only so far."""
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    return DEFER_AFTER - min(max(age, 0), DEFER_AFTER * 0.75)


class Responder:
    """Its methods work in any order, whether or not the interaction was deferred meanwhile."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pictures = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.saved = False
        """Once a move is saved, a reply that fails is only logged: the table has yet to be told."""
        self.answered = False
        self.expired = False
        """Whether Discord has disowned the token, so that no request is worth making."""
        # `answered` turns true only after Discord has taken the response, so the timer needs this lock.
        self._lock = asyncio.Lock()
        self._tried = False
        self._thinking = False
        self._holds_source = False
        self._timer = asyncio.get_running_loop().call_later(_time_left(interaction), self.acknowledge_soon)
        self._deferring: asyncio.Task[None] | None = None

    @property
    def can_update(self) -> bool:
        return self._interaction.message is not None and (self._holds_source or not self.answered)

    async def acknowledge(self) -> None:
        """Buys time: unseen for a press, as a private "thinking" for a command."""
        with suppress(*DISCORD_FAILURES):  # The reply that follows fails too, and reports it.
            async with self._turn():
                if not self.answered:
                    pressed = self._interaction.message is not None
                    await self._first(self._interaction.response.defer(ephemeral=True, thinking=not pressed))
                    self._thinking, self._holds_source = not pressed, pressed

    def acknowledge_soon(self) -> None:
        """The same without waiting, so that the caller keeps its place in a queue."""
        if not (self.answered or self._deferring):
            self._deferring = asyncio.create_task(self.acknowledge())

    async def private(self, screen: Screen) -> None:
        with self._optional_once_saved():
            for part in messages(screen):
                await self.send_one(part, private=True)

    async def public(self, screen: Screen) -> None:
        with self._optional_once_saved():
            for part in messages(screen):
                await self.send_one(part, private=False)

    async def update(self, screen: Screen) -> None:
        """Redraws the message that was pressed. Only while `can_update`."""
        with self._optional_once_saved():
            await self.edit_source(screen)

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

    async def modal(self, modal: discord.ui.Modal) -> bool:
        """Opens a form, if Discord still allows one."""
        async with self._turn():
            if self.answered or self._interaction.type is discord.InteractionType.modal_submit:
                return False
            await self._first(self._interaction.response.send_modal(modal))
        await self._clear_menu()
        return True

    async def finish(self) -> None:
        """Leaves no interaction unanswered, and no "thinking" spinning."""
        if self._deferring:
            await self._deferring
        if self.expired or (self.answered and not self._thinking):
            return
        await (self.acknowledge() if self._interaction.message else self.private(_DONE))

    def close(self) -> None:
        self._timer.cancel()
        # The library ties an interaction and its response in a cycle, which would keep the whole pressed
        # message in memory until a garbage collection found it.
        with suppress(AttributeError):
            delattr(self._interaction, "_cs_response")

    async def send_one(self, screen: Screen, *, private: bool) -> int:
        """One message, whose id it gives. A failure always raises."""
        interaction = self._interaction
        kwargs = await arguments(screen, pictures=self._pictures)
        if not self.answered:
            await self._clear_menu()
        async with self._turn():
            if not self.answered:
                sent = await self._first(interaction.response.send_message(**kwargs, ephemeral=private))
                return (sent and sent.message_id) or (await interaction.original_response()).id
            if self._thinking and private:
                return await self._fill(attachments=kwargs.pop("files"), **kwargs)
            if self._thinking:  # Until it is filled, a follow-up would take its place, privately.
                await self._fill(content=_DONE.text)
            message: discord.Message = await interaction.followup.send(**kwargs, ephemeral=private, wait=True)
            return message.id

    async def edit_source(self, screen: Screen) -> None:
        """Like `update`, but a failure always raises."""
        await self._edit(**await arguments(screen, pictures=self._pictures, edit=True))

    async def _clear_menu(self) -> None:
        """Until its message is edited, a menu shows the last choice and will not take it again.

        The edit is empty, so it cannot overwrite a newer panel.
        """
        data = self._interaction.data
        if data and data.get("component_type") == discord.ComponentType.select.value:
            with suppress(*DISCORD_FAILURES):
                await self._edit()

    async def _edit(self, **kwargs: Any) -> None:
        async with self._turn():
            if self.answered:
                await self._interaction.edit_original_response(**kwargs)
            else:
                await self._first(self._interaction.response.edit_message(**kwargs))
                self._holds_source = True

    async def _fill(self, **kwargs: Any) -> int:
        """Replaces the "thinking"."""
        message = await self._interaction.edit_original_response(**kwargs)
        self._thinking = False
        return message.id

    async def _first(self, response: Awaitable[T]) -> T | None:
        """The library repeats a request that met a 500. If the first got through, the repeat is refused."""
        tried_another, self._tried = self._tried, True
        try:
            result = await response
        except discord.HTTPException as error:
            self.answered = error.code == ANSWERED_ALREADY
            if tried_another or not self.answered:
                raise
            return None
        self.answered = True
        return result

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.expired:
                raise TimeoutError("the interaction has expired")
            try:
                yield
            except DISCORD_FAILURES as error:
                self.expired = code_of(error) in TOKEN_GONE
                raise

    @contextmanager
    def _optional_once_saved(self) -> Iterator[None]:
        try:
            yield
        except DISCORD_FAILURES as error:
            if not self.saved:
                raise
            log.warning("Discord did not take the reply to a saved move: %s", error)
