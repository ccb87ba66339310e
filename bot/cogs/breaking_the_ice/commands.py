"""`/date`, and the Guide's two message menus."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.cogs.breaking_the_ice.invitation.making import invite
from bot.cogs.breaking_the_ice.next_step import next_step
from bot.cogs.breaking_the_ice.sheet import view as sheet_view
from bot.cogs.story.editing.moments import rewarded
from bot.engine.table import Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Refusal
from bot.games.text import PHRASE_LIMIT
from bot.ui.feature import Cog
from bot.ui.game_channel import WHERE_CHOICES, Where
from bot.ui.incoming.call import Call
from bot.ui.outgoing.channel import link


class DateCog(Cog):
    help_section = "date"
    date = app_commands.Group(
        name="date", description=locale_str("Breaking the Ice: a love story for two, in three Dates")
    )

    async def cog_load(self) -> None:
        self.add_message_menu(locale_str("Award Bonus die"), award_bonus)
        self.add_message_menu(locale_str("Award Re-Roll"), award_reroll)

    @date.command(description=locale_str("Invite someone to play Breaking the Ice"))
    @app_commands.describe(
        partner=locale_str("Leave out for an open invitation. Name yourself to play both seats."),
        where=locale_str(
            "Here, or in a thread of its own. An open invitation's game gets a thread by default."
        ),
        pitch=locale_str("A line or two on what you hope to play: genre, tone, pace"),
    )
    @app_commands.choices(where=WHERE_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        partner: discord.User | None = None,
        where: Where | None = None,
        pitch: app_commands.Range[str, 1, PHRASE_LIMIT] = "",
    ) -> None:
        if partner and partner.bot:
            raise Refusal("A bot makes a poor date. Invite a person, or name yourself to play both seats.")
        await invite(Call.of(interaction), partner.id if partner else None, where, pitch)

    @date.command(
        name="next", description=locale_str("Take your next step, or see what the game is waiting for")
    )
    async def next_(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        table = await call.table(RULES)
        address = next_step(table, table.seats_of(call.actor.user_id))
        await (call.follow(address) if address else call.bring_down(table))

    @date.command(description=locale_str("See the couple's sheet"))
    async def sheet(self, interaction: discord.Interaction) -> None:
        await sheet_view.show(Call.of(interaction))

    @date.command(description=locale_str("Change anything on the couple's sheet"))
    async def edit(self, interaction: discord.Interaction) -> None:
        await sheet_view.edit(Call.of(interaction))


async def award_bonus(interaction: discord.Interaction, message: discord.Message) -> None:
    await _award(Call.of(interaction), message, moves.AwardBonus())


async def award_reroll(interaction: discord.Interaction, message: discord.Message) -> None:
    await _award(Call.of(interaction), message, moves.AwardRerolls())


async def _award(call: Call, message: discord.Message, award: moves.AwardBonus | moves.AwardRerolls) -> None:
    found = await call.table(RULES)
    writer = await rewarded(call, found, message)

    def intent(table: Table[Game]) -> moves.Move:
        turn, seats = table.state.at(Turn), table.seats_of(call.actor.user_id)
        may_give = turn.guide in seats or (seats and table.state.sheet.house_rules.on_trust)
        if may_give and turn.active not in table.seats_of(writer):
            raise Refusal(
                "Choose a message by {player}, whose Turn it is.", player=table.name_at(turn.active)
            )
        return replace(award, post=link(table.guild_id, call.actor.place_id, message.id))

    await call.move(found.id, intent)
