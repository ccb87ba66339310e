"""The /roll command."""

import discord
from discord import app_commands

from bot.cogs.roll import chance, desk
from bot.cogs.roll.free_roll import FreeRoll
from bot.games.text import tidy
from bot.roller.label import fitting
from bot.roller.notation import read
from bot.roller.roll import roll
from bot.ui.call import Call
from bot.ui.feature import Cog


class RollCog(Cog):
    @app_commands.command(name="roll", description="Roll any dice, then tap some to re-roll them.")
    @app_commands.describe(
        dice="Such as 5, 3d6, 2d6+1, d6+d8, 4d6kh3 or 5d6>=5. One d6 if left out.",
        label="What the roll is for.",
        hidden="Only you see it, until you press Reveal.",
    )
    async def roll_dice(
        self, interaction: discord.Interaction, dice: str = "", label: str = "", hidden: bool = False
    ) -> None:
        call = Call.of(interaction)
        reading = read(dice.strip() or "d6")
        made = FreeRoll(
            interaction.id,
            call.actor.channel_id,
            call.actor.name,
            label=fitting(" · ".join(filter(None, (reading.label, tidy(label))))),
            dice=roll(reading.expression, chance.throw),
            sight="hidden" if hidden else "public",
            growing=not dice.strip(),
            perhaps_sides=reading.perhaps_sides,
        )
        await desk.post(call, await desk.keep(call, made))
