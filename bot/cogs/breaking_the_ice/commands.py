"""`/date`, and the Guide's two message menus."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands

from bot.cogs.breaking_the_ice import invitation, sheet_view
from bot.cogs.breaking_the_ice.next_step import next_step
from bot.engine.table import Table
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Refusal
from bot.games.text import PROSE_LIMIT, tidy
from bot.ui.call import Call
from bot.ui.feature import Cog
from bot.ui.places import WHERE_CHOICES, Where


class DateCog(Cog):
    date = app_commands.Group(
        name="date", description="Breaking the Ice: a love story for two, in three Dates"
    )

    async def cog_load(self) -> None:
        self.add_message_menu("Award Bonus die", award_bonus)
        self.add_message_menu("Award Re-Roll", award_reroll)

    @date.command(description="Invite someone to play Breaking the Ice")
    @app_commands.describe(
        partner="Leave out for an open invitation. Name yourself to play both seats.",
        where="Here, or in a thread of its own",
    )
    @app_commands.choices(where=WHERE_CHOICES)
    async def start(
        self, interaction: discord.Interaction, partner: discord.User | None = None, where: str = "here"
    ) -> None:
        if partner and partner.bot:
            raise Refusal("A bot makes a poor date. Invite a person, or name yourself to play both seats.")
        await invitation.invite(Call.of(interaction), partner.id if partner else None, cast(Where, where))

    @date.command(name="next", description="Take your next step, or see what the game is waiting for")
    async def next_(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        table = await call.table(RULES)
        address = next_step(table, table.seats_of(call.actor.user_id))
        await (call.follow(address) if address else call.bring_down(table))

    @date.command(description="See the couple's sheet")
    async def sheet(self, interaction: discord.Interaction) -> None:
        await sheet_view.show(Call.of(interaction))

    @date.command(description="Change anything on the couple's sheet")
    async def edit(self, interaction: discord.Interaction) -> None:
        await sheet_view.edit(Call.of(interaction))


async def award_bonus(interaction: discord.Interaction, message: discord.Message) -> None:
    await _award(Call.of(interaction), message, moves.AwardBonus())


async def award_reroll(interaction: discord.Interaction, message: discord.Message) -> None:
    await _award(Call.of(interaction), message, moves.AwardRerolls())


async def _award(call: Call, message: discord.Message, blank: moves.AwardBonus | moves.AwardRerolls) -> None:
    def intent(table: Table[Game]) -> moves.Move:
        turn, seats = table.state.at(Turn), table.seats_of(call.actor.user_id)
        if turn.guide in seats and turn.active not in table.seats_of(message.author.id):
            raise Refusal(f"Choose a message by {table.name_at(turn.active)}, whose Turn it is.")
        note = tidy(message.clean_content, lines=True)
        if len(note) > PROSE_LIMIT:
            raise Refusal(
                f"That message has {len(note):,} characters, and I keep at most {PROSE_LIMIT:,} with a die. "
                "The panel's buttons award without it."
            )
        return replace(blank, note=note)

    await call.move((await call.table(RULES)).id, intent)
