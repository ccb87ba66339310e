"""One interaction, with what its handler needs to answer it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

import discord

from bot.engine.change import Change
from bot.engine.effect import NoSuchTable, Stale
from bot.engine.engine import Engine, Intent
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal, Rules, Seat, StateT
from bot.games.text import NAME_LIMIT, tidy
from bot.settings import Settings
from bot.ui.address import Address
from bot.ui.channel import is_age_restricted
from bot.ui.presenter import Presenter
from bot.ui.publisher import Publisher
from bot.ui.responder import Responder
from bot.ui.routes import Route

if TYPE_CHECKING:
    from bot.ui.router import Router

NO_GAME = "There is no game in this channel. Start one with /date start or /adventure start."


@dataclass(frozen=True)
class Services:
    client: discord.Client
    settings: Settings
    engine: Engine
    publisher: Publisher
    presenters: Mapping[str, Presenter]
    routes: Mapping[str, Route] = field(repr=False)


def name_of(user: discord.abc.User) -> str:
    return tidy(user.display_name)[:NAME_LIMIT] or user.name


def actor_of(interaction: discord.Interaction) -> Actor:
    return Actor(
        user_id=interaction.user.id,
        name=name_of(interaction.user),
        channel_id=interaction.channel_id or 0,
        at=int(discord.utils.utcnow().timestamp()),
        interaction_id=interaction.id,
        guild_id=interaction.guild_id,
        moderator=interaction.guild_id is not None and interaction.permissions.manage_channels,
        age_restricted=is_age_restricted(interaction),
    )


class Call:
    def __init__(self, router: "Router", interaction: discord.Interaction) -> None:
        self._router = router
        self.services = router.services
        self.engine = router.services.engine
        self.interaction = interaction
        self.actor = actor_of(interaction)
        self.reply = Responder(interaction)
        self.address = Address("")
        self.values: list[str] = []
        """What was chosen in a `Chooser`."""

    @property
    def committed(self) -> bool:
        """Whether something has been saved, so that a later failure must not say otherwise."""
        return self.reply.saved

    @committed.setter
    def committed(self, saved: bool) -> None:
        self.reply.saved = saved

    @staticmethod
    def of(interaction: discord.Interaction) -> "Call":
        """The Call of a slash command or message menu."""
        call: Call = interaction.extras["call"]
        return call

    @property
    def source_id(self) -> int | None:
        """The message that was pressed."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def from_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @overload
    async def table(self, rules: Rules[StateT, Any, Any], *, ended: bool = False) -> Table[StateT]: ...
    @overload
    async def table(self, rules: None = None, *, ended: bool = False) -> Table[Any]: ...
    async def table(self, rules: Rules[Any, Any, Any] | None = None, *, ended: bool = False) -> Table[Any]:
        """The table that the button names, or else the channel's. `ended` accepts a finished one."""
        if self.address.table_id is None:
            table = await self.engine.at(self.actor.channel_id)
            if table is None or (table.ended and not ended):
                raise Refusal(NO_GAME)
        else:
            table = await self.engine.load(self.address.table_id)
            if table is None or table.channel_id != self.actor.channel_id:
                raise NoSuchTable
            if table.ended and not ended:
                raise Stale("This game has ended.")
        if rules and table.rules is not rules:
            raise Refusal(f"That is for {rules.name}, and this channel's game is {table.rules.name}.")
        return table

    def presenter(self, table: Table[Any]) -> Presenter:
        return self.services.presenters[table.rules.key]

    async def play(self, table_id: int, intent: Intent, seat: Seat | None = None) -> Change[Any]:
        """Makes a move without showing it."""
        change = await self.engine.play(table_id, self.actor, intent, seat)
        self.committed = True
        return change

    async def publish(self, change: Change[Any], *, unnamed: bool = False) -> None:
        await self.services.publisher.publish(self, change, unnamed=unnamed)

    async def move(self, table_id: int, intent: Intent, seat: Seat | None = None) -> None:
        """Makes a move and shows it."""
        await self.publish(await self.play(table_id, intent, seat))

    async def bring_down(self, table: Table[Any]) -> None:
        await self.services.publisher.bring_down(self, table)

    async def follow(self, address: Address) -> None:
        """Does what pressing a button with this address would do."""
        await self._router.follow(self, address)
