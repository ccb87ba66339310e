"""The owner of every reply to one interaction."""

import asyncio
from contextlib import suppress

import discord

from bot.ui.paging import messages
from bot.ui.screen import Screen
from bot.ui.wire import arguments

DEFER_AFTER = 2.0
"""Seconds. Discord drops an interaction that has no first response after 3."""

_DONE = Screen("Done.")


class Responder:
    """Its methods work in any order, whether or not the interaction was deferred meanwhile."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pictures = interaction.guild_id is None or interaction.app_permissions.attach_files
        # `is_done()` turns true only after Discord has answered, so the timer needs this lock.
        self._lock = asyncio.Lock()
        self._thinking = False
        self._holds_source = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._time_is_up)
        self._deferring: asyncio.Task[None] | None = None

    @property
    def answered(self) -> bool:
        return self._interaction.response.is_done()

    @property
    def can_update(self) -> bool:
        return self._interaction.message is not None and (self._holds_source or not self.answered)

    async def acknowledge(self) -> None:
        """Buys time: unseen for a press, as a private "thinking" for a command."""
        async with self._lock:
            if self.answered:
                return
            pressed = self._interaction.message is not None
            await self._interaction.response.defer(ephemeral=True, thinking=not pressed)
            self._thinking, self._holds_source = not pressed, pressed

    async def private(self, screen: Screen) -> None:
        for part in messages(screen):
            await self._send(part, private=True)

    async def public(self, screen: Screen) -> int:
        """Gives the id of the message, or of the last if it took several."""
        return [await self._send(part, private=False) for part in messages(screen)][-1]

    async def update(self, screen: Screen) -> None:
        """Redraws the message that was pressed. Only while `can_update`."""
        kwargs = await arguments(screen, pictures=self._pictures, edit=True)
        async with self._lock:
            if self.answered:
                await self._interaction.edit_original_response(**kwargs)
            else:
                await self._interaction.response.edit_message(**kwargs)
                self._holds_source = True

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
        async with self._lock:
            if self.answered or self._interaction.type is discord.InteractionType.modal_submit:
                return False
            await self._interaction.response.send_modal(modal)
            return True

    async def finish(self) -> None:
        """Leaves no interaction unanswered, and no "thinking" spinning."""
        if self._deferring:
            await self._deferring
        if self._interaction.message is not None:
            await self.acknowledge()
        elif self._thinking or not self.answered:
            await self.private(_DONE)

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, screen: Screen, *, private: bool) -> int:
        interaction = self._interaction
        kwargs = await arguments(screen, pictures=self._pictures)
        async with self._lock:
            if not self.answered:
                response = await interaction.response.send_message(**kwargs, ephemeral=private)
                return response.message_id or 0
            if self._thinking:
                self._thinking = False
                if private:
                    files = kwargs.pop("files")
                    return (await interaction.edit_original_response(**kwargs, attachments=files)).id
                # Until the private "thinking" is filled, a follow-up would take its place, privately.
                await interaction.edit_original_response(content=_DONE.text)
            message: discord.Message = await interaction.followup.send(**kwargs, ephemeral=private, wait=True)
            return message.id

    def _time_is_up(self) -> None:
        if not self.answered:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(discord.HTTPException, OSError):  # The reply that follows fails too, and reports it.
            await self.acknowledge()
