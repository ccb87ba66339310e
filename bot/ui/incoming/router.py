"""Where every interaction arrives: commands, presses and forms, however old their message."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, cast

import discord
from discord import app_commands

from bot.engine.engine import AlreadyPlayed
from bot.engine.play.effect import Stale
from bot.engine.play.private_threads import NotSecret
from bot.engine.player_text import words_in
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.games.text import DISCORD_CODE
from bot.language import Text, language_for, speak, tr
from bot.store.errors import StorageError
from bot.ui.discord_internals import WrappedTree
from bot.ui.incoming import explanations, form_flow
from bot.ui.incoming.admission import Admission, RepeatsWaitingJob
from bot.ui.incoming.call import Call, Services
from bot.ui.incoming.locating import located
from bot.ui.incoming.moves import make_anyway, make_pressed, offer_anyway
from bot.ui.incoming.routes import Route
from bot.ui.message.address import ANYWAY, EDIT_AGAIN, MOVE, Address, UnknownAddress
from bot.ui.message.forms import Answers
from bot.ui.message.mentions import name_options, named
from bot.ui.message.screen import Screen
from bot.ui.message.wire import MENU_PREFIX
from bot.ui.outgoing import command_mentions
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES, UPLOADS_LIMITED

log = logging.getLogger(__name__)


RESTARTING = Text("I am restarting, so nothing was changed. Try again in a few seconds.")

Work = Callable[[Call], Awaitable[None]]


@dataclass(frozen=True)
class Answered:
    """What observers are told of each interaction."""

    interaction: discord.Interaction
    seconds: float
    saved: bool
    error: Exception | None


class Router:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.observers: list[Callable[[Answered], None]] = []
        self.in_flight = 0
        self.draining = False
        self._idle = asyncio.Event()
        self._admission = Admission(services.settings.user_rate_limit)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self.answer(interaction, lambda call: self._pressed(call, data))
        elif interaction.type is discord.InteractionType.modal_submit:
            answers = Answers(data["components"])
            await self.answer(interaction, lambda call: self._submitted(call, answers), answers)

    async def answer(
        self, interaction: discord.Interaction, work: Work, answers: Answers | None = None
    ) -> None:
        """Every check that an interaction must pass, in order. `Engine.play` then checks the move itself."""
        if self._admission.is_repeat(interaction.id):
            return
        speak(language_for(interaction.locale.value))  # Until it turns out to be at a table.
        async with self._answering(interaction, answers) as call:
            if answers:
                call.address = Address.parse(cast(dict[str, Any], interaction.data)["custom_id"])
            if self.draining:
                raise Refusal(RESTARTING)
            await self._admission.check_load()
            self._admission.check_rate(call.actor.user_id)
            with self._admission.working(call), suppress(RepeatsWaitingJob):
                call.actor = await located(self.services.engine, interaction, call.actor)
                self.services.stories.presence.note_in_side_thread(call.actor)
                if interaction.type is not discord.InteractionType.component:
                    await _word_codes(call, answers)
                await work(call)

    async def drain(self, patience: float) -> None:
        """Turns new interactions away, and waits for those that have begun."""
        self.draining = True
        if self.in_flight:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), patience)

    async def follow(self, call: Call, address: Address) -> None:
        call.address = address
        if address.verb == MOVE:
            await make_pressed(call)
        elif address.verb == ANYWAY:
            await make_anyway(call)
        elif address.verb == EDIT_AGAIN:
            draft = self.services.drafts.of(call.actor.user_id, next(iter(address.args), None))
            call.address = draft.address
            await form_flow.open_form(call, await self._route(call), draft.values)
        elif (route := await self._route(call)).is_form:
            await form_flow.open_form(call, route)
        else:
            await route.function(call, *route.checked(address.args))

    @asynccontextmanager
    async def _answering(
        self, interaction: discord.Interaction, answers: Answers | None
    ) -> AsyncIterator[Call]:
        """Sees to it that the user hears something whatever happens, and then tells the observers."""
        call = interaction.extras["call"] = Call(self.services, interaction, self.follow)
        arrived = time.perf_counter()
        failure: Exception | None = None
        self.in_flight += 1
        try:
            try:
                yield call
            except AlreadyPlayed as error:
                failure = error
                log.info("Interaction %d arrived twice.", interaction.id)
                return
            except Exception as error:
                failure = error
                await _explain(call, error, answers)
            await call.reply.finish()
        except DISCORD_FAILURES as error:
            log.warning("Discord did not take a reply: %s", error)
        finally:
            call.reply.close()
            del interaction.extras["call"]
            self.in_flight -= 1
            if self.draining and not self.in_flight:
                self._idle.set()
            for observer in self.observers:
                observer(Answered(interaction, time.perf_counter() - arrived, call.reply.saved, failure))

    async def _pressed(self, call: Call, data: dict[str, Any]) -> None:
        custom_id, call.values = data["custom_id"], data.get("values", [])
        if custom_id.startswith(MENU_PREFIX):
            custom_id = next(iter(call.values), "")
        await self.follow(call, Address.parse(custom_id))

    async def _submitted(self, call: Call, answers: Answers) -> None:
        route = await self._route(call)
        if not route.is_form:
            raise UnknownAddress
        await form_flow.submit(call, route, answers)

    async def _route(self, call: Call) -> Route:
        route = self.services.routes.get(call.address.verb)
        if route is None:
            raise UnknownAddress
        for character in route.characters(call.address.args):
            call.address.check_same(await call.table(ended=True), character)
        return route


async def _word_codes(call: Call, answers: Answers | None) -> None:
    """Turns the mentions and times in what was typed into words, in the language of the table if any."""
    if DISCORD_CODE.search(str(call.interaction.data)):
        await _table_if_any(call)
        if answers:
            answers.values |= await named(call.interaction, answers.typed)
        else:
            await name_options(call.interaction)


async def _explain(call: Call, error: Exception, answers: Answers | None) -> None:
    saved, table = call.reply.saved, None
    reason = explanations.explain(error, committed=saved)
    is_unknown = isinstance(error, UnknownAddress) and not saved
    is_stale = isinstance(error, Stale) and not saved
    names_command = isinstance(error, Refusal) and "/" in reason
    if is_stale or is_unknown or names_command:
        table = await _table_if_any(call)
    if names_command:
        written = [call.actor.name, call.interaction.data, table and words_in((table.state, table.body))]
        commands = command_mentions.known_to(call.services.client)
        reason = explanations.with_commands_marked(reason, commands, str(written))
    if table and is_stale:
        reason += " " + tr(
            "Nothing was changed.\nNow: {where}", where=call.presenter(table).panel(table).gist
        )
    brings_panel = table and is_unknown and (call.address.table_id or not table.ended)
    brings_panel = brings_panel and not call.actor.thread_id
    if is_unknown:
        reason += " " + (tr("Use the panel below.") if brings_panel else tr("Use its command again."))
    screen = Screen(reason)
    if answers and not saved and not is_unknown:
        screen = form_flow.refused(call, answers, reason)
    elif not saved:
        typed = answers.typed.values() if answers else explanations.typed_in_command(call.interaction)
        screen = explanations.with_typed_text(screen, typed)
    if isinstance(error, NotSecret):
        screen = replace(screen, rows=[[offer_anyway(call, error)], *screen.rows])
    try:
        await call.reply.private(screen)
    except discord.HTTPException as failure:
        if failure.code != UPLOADS_LIMITED:
            raise
        await call.reply.private(explanations.without_file(screen))
    if table and brings_panel:
        await call.services.publisher.bring_down(call.delivery(table), table)
    elif table and is_stale and call.actor.user_id in table.users:
        await call.services.publisher.catch_up(call.delivery(table), table)


async def _table_if_any(call: Call) -> Table[Any] | None:
    try:
        return await call.table(ended=True)
    except (Refusal, StorageError):
        return None


class Tree(WrappedTree):
    """Sends slash commands and message menus through the router too."""

    router: Router

    async def around_command(
        self, interaction: discord.Interaction, run: Callable[[], Awaitable[None]]
    ) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            speak(language_for(interaction.locale.value))
            await run()
        else:
            await self.router.answer(interaction, lambda _: run())

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        raise error.original if isinstance(error, app_commands.CommandInvokeError) else error
