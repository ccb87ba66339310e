"""An interaction's token: one first response, then follow-ups, edits and deletions for 15 minutes."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.language import tr
from bot.ui.message.screen import Screen
from bot.ui.outgoing.access import is_muted, is_users_own
from bot.ui.outgoing.discord_errors import (
    ANSWERED_ALREADY,
    DISCORD_FAILURES,
    TOKEN_GONE,
    MadePrivate,
    code_of,
)
from bot.ui.outgoing.payloads import arguments, despite_upload_limit, is_slow_to_upload

T = TypeVar("T")

_USER_INSTALL_FOLLOW_UPS = 5


class Token:
    """Its methods work in any order, whether or not the interaction was deferred meanwhile.

    Apart from acknowledging, they raise one of `DISCORD_FAILURES` if Discord does not take the request.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.answered = False
        self.expired = False
        """Whether Discord has disowned the token, so that no request is worth making."""
        # `answered` turns true only after Discord has taken the response, so requests take turns.
        self._lock = asyncio.Lock()
        self._tried = False
        self._deferring: asyncio.Task[None] | None = None
        self._original_id: int | None = None
        """The message that the first response made, or the pressed one if the response was an update."""
        self._follow_up_ids: set[int] = set()
        self._thinking: bool | None = None
        """While a "thinking" stands for the reply: whether it is private."""
        self._has_filler = self._menu_cleared = False
        self.source_changed = False
        """Whether the pressed message has been redrawn or deleted, or is about to be."""

    @property
    def can_update(self) -> bool:
        source = self._interaction.message
        return source is not None and (source.id == self._original_id or not self.answered)

    @property
    def follow_ups_left(self) -> float:
        return (
            _USER_INSTALL_FOLLOW_UPS - len(self._follow_up_ids)
            if is_users_own(self._interaction)
            else math.inf
        )

    def reaches(self, message_id: int) -> bool:
        """Whether it can edit or delete this message."""
        if self.expired or self._interaction.is_expired():
            return False
        source = self._interaction.message
        if source and source.id == message_id:
            return self.can_update
        return message_id == self._original_id or message_id in self._follow_up_ids

    async def acknowledge(self, *, private: bool = True) -> None:
        """Buys time: unseen for a press, as a "thinking" for a command."""
        with suppress(*DISCORD_FAILURES):  # The reply that follows fails too, and reports it.
            async with self._turn():
                if not self.answered:
                    source = self._interaction.message
                    await self._first(
                        self._interaction.response.defer(ephemeral=private, thinking=not source)
                    )
                    self._original_id, self._thinking = (source.id, None) if source else (None, private)

    def acknowledge_soon(self) -> None:
        """The same without waiting, so that the caller can get on with something else."""
        if not (self.answered or self._deferring):
            self._deferring = asyncio.create_task(self.acknowledge())

    async def send_one(self, screen: Screen, *, private: bool) -> int:
        """One message, whose id it gives."""
        interaction = self._interaction
        kwargs = await arguments(screen, interaction.client)
        if self._deferring:
            await self._deferring
        if not self.answered:
            await self._clear_menu()
        if is_slow_to_upload(screen, kwargs):  # The three seconds for a first response include its upload.
            await self.acknowledge(private=private or bool(screen.ping))
        async with self._turn():
            message_id, is_private = await despite_upload_limit(partial(self._post, private), kwargs)
        if is_private and not (private or is_muted(interaction)):
            raise MadePrivate
        return message_id

    async def edit(self, message_id: int, screen: Screen) -> None:
        """Redraws a message that it `reaches`."""
        kwargs = await self._ready_to_edit(screen)
        if message_id not in self._follow_up_ids:
            await self._edit_original(**kwargs)
            return
        async with self._turn():
            await despite_upload_limit(partial(self._interaction.followup.edit_message, message_id), kwargs)

    async def delete(self, message_id: int) -> None:
        """Deletes a message that it `reaches`."""
        if message_id not in self._follow_up_ids:
            await self._delete_original()
            return
        async with self._turn():
            await self._interaction.followup.delete_message(message_id)

    async def _post(self, private: bool, **kwargs: Any) -> tuple[int, bool]:
        """The new message's id, and whether it came out private."""
        interaction = self._interaction
        message: discord.Message
        if not self.answered:
            sent = await self._first(interaction.response.send_message(**kwargs, ephemeral=private))
            if sent and sent.message_id:
                self._original_id = sent.message_id
                return sent.message_id, sent.is_ephemeral()
            message = await interaction.original_response()
            self._original_id = message.id
        elif self._thinking == private:
            message = await self._fill(attachments=kwargs.pop("files"), **kwargs)
        else:
            if self._thinking is not None:  # Until it is filled, a follow-up takes its place and its privacy.
                await self._fill(content=tr("One moment…"))
                self._has_filler = True
            message = await interaction.followup.send(**kwargs, ephemeral=private, wait=True)
            self._follow_up_ids.add(message.id)
        return message.id, message.flags.ephemeral

    async def _ready_to_edit(self, screen: Screen) -> dict[str, Any]:
        kwargs = await arguments(screen, self._interaction.client, edit=True)
        if is_slow_to_upload(screen, kwargs):
            await self.acknowledge()
        return kwargs

    async def _edit_original(self, **kwargs: Any) -> None:
        self.source_changed |= bool(kwargs)
        async with self._turn():
            if self.answered:
                await despite_upload_limit(self._interaction.edit_original_response, kwargs)
            elif source := self._interaction.message:
                await self._first(despite_upload_limit(self._interaction.response.edit_message, kwargs))
                self._original_id = source.id

    async def _delete_original(self) -> None:
        await self.acknowledge()
        async with self._turn():
            self._original_id, self._thinking, self.source_changed = None, None, True
            await self._interaction.delete_original_response()

    async def _clear_menu(self) -> None:
        """Until its message is edited, a menu shows the last choice and will not take it again.

        The edit is empty, so it cannot overwrite a newer panel.
        """
        is_menu = "values" in (self._interaction.data or {})
        if is_menu and not self._menu_cleared:
            self._menu_cleared = True
            with suppress(*DISCORD_FAILURES):
                await self._edit_original()

    async def _fill(self, **kwargs: Any) -> discord.Message:
        """Replaces the "thinking"."""
        message = await self._interaction.edit_original_response(**kwargs)
        self._original_id, self._thinking = message.id, None
        return message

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
