"""Where every interaction arrives: commands, presses and forms, however old their message."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands

from bot.engine.effect import Stale
from bot.engine.engine import AlreadyPlayed
from bot.engine.formats import formats
from bot.engine.moves import TableMove
from bot.engine.referee import step_of
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.store.errors import StorageError
from bot.ui import errors
from bot.ui.address import MOVE, Address, UnknownAddress
from bot.ui.call import Call, Services
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.form_desk import EDIT_AGAIN, FormDesk
from bot.ui.forms import Answers
from bot.ui.gate import Gate
from bot.ui.routes import Route
from bot.ui.screen import Screen
from bot.ui.wire import MENU_PREFIX

log = logging.getLogger(__name__)


class Router:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.gate = Gate(services.settings.user_rate_limit)
        self._forms = FormDesk()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self.answer(interaction, lambda call: self._pressed(call, data))
        elif interaction.type is discord.InteractionType.modal_submit:
            answers = Answers(data["components"])
            await self.answer(interaction, lambda call: self._submitted(call, answers), answers)

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[Call], Awaitable[None]],
        answers: Answers | None = None,
    ) -> None:
        """Runs `work`, and sees to it that the user hears something whatever happens."""
        if self.gate.is_repeat(interaction.id):
            return
        call = interaction.extras["call"] = Call(self, interaction)
        try:
            await self._attempt(call, work, answers)
            await call.reply.finish()
        except AlreadyPlayed:
            log.info("Interaction %d arrived twice.", interaction.id)
        except DISCORD_FAILURES as error:
            log.warning("Discord did not take a reply: %s", error)
        finally:
            call.reply.close()
            del interaction.extras["call"]

    async def follow(self, call: Call, address: Address) -> None:
        call.address = address
        if address.verb == MOVE:
            await _make_move(call)
        elif address.verb == EDIT_AGAIN:
            draft = self._forms.draft(call, next(iter(address.args), None))
            call.address = draft.address
            await self._forms.open(call, self._route(draft.address), draft.values)
        elif (route := self._route(address)).is_form:
            await self._forms.open(call, route)
        else:
            await route.function(call, *route.checked(address.args))

    async def _attempt(
        self, call: Call, work: Callable[[Call], Awaitable[None]], answers: Answers | None
    ) -> None:
        try:
            if answers:
                call.address = Address.parse(cast(dict[str, Any], call.interaction.data)["custom_id"])
            async with self.gate.admitted(call.actor.user_id, discord.utils.utcnow().timestamp()):
                await work(call)
        except AlreadyPlayed:
            raise
        except Exception as error:
            await self._explain(call, error, answers)

    async def _pressed(self, call: Call, data: dict[str, Any]) -> None:
        custom_id, call.values = data["custom_id"], data.get("values", [])
        if custom_id.startswith(MENU_PREFIX):
            custom_id = next(iter(call.values), "")
        await self.follow(call, Address.parse(custom_id))

    async def _submitted(self, call: Call, answers: Answers) -> None:
        route = self._route(call.address)
        if not route.is_form:
            raise UnknownAddress
        await self._forms.submit(call, route, answers)

    def _route(self, address: Address) -> Route:
        if address.verb not in self.services.routes:
            raise UnknownAddress
        return self.services.routes[address.verb]

    async def _explain(self, call: Call, error: Exception, answers: Answers | None) -> None:
        reason, table = errors.explain(error, committed=call.committed), None
        if isinstance(error, Stale) and not call.committed:
            table = await _table_if_any(call)
        if table:
            reason += f" Nothing was changed.\nNow: {call.presenter(table).panel(table).gist}"
        kept = answers and not call.committed and not isinstance(error, UnknownAddress)
        await call.reply.private(
            self._forms.refused(call, answers, reason) if answers and kept else Screen(reason)
        )
        if table and call.actor.user_id in table.users:
            await self.services.publisher.catch_up(call, table)


async def _table_if_any(call: Call) -> Table[Any] | None:
    try:
        return await call.table(ended=True)
    except (Refusal, StorageError):
        return None


async def _make_move(call: Call) -> None:
    address = call.address
    if address.table_id is None or not address.args:
        raise UnknownAddress

    def intent(table: Table[Any]) -> Tagged:
        try:
            move = formats(table.rules).move_from(*address.args)
        except Refusal:
            raise UnknownAddress from None
        if address.undos != table.body.undos and not isinstance(move, TableMove):
            raise Stale("A move has been undone since that button was drawn.")
        if address.step != step_of(table, move):
            raise Stale("That has been done already, or the game has moved on since that button was drawn.")
        return move

    change = await call.play(address.table_id, intent)
    if call.from_private and call.reply.can_update:
        waits = change.table.body.proposal and change.table.body.proposal.number == change.table.version
        await call.reply.update(
            Screen("Proposed. It waits on the panel for agreement." if waits else "Done.")
        )
    await call.publish(change)


class Tree(app_commands.CommandTree[Any]):
    """Sends slash commands and message menus through the router too."""

    router: Router

    async def _call(self, interaction: discord.Interaction) -> None:
        # The library has no public hook that wraps a command from before its options to after its errors.
        invoke = super()._call
        if interaction.type is discord.InteractionType.autocomplete:
            await invoke(interaction)
        else:
            await self.router.answer(interaction, lambda _: invoke(interaction))

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        raise error.original if isinstance(error, app_commands.CommandInvokeError) else error
