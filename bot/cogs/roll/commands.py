"""The /roll command."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.cogs.roll import random_faces, storage
from bot.cogs.roll.free_roll import FreeRoll
from bot.games.text import tidy
from bot.roller.label import checked_label
from bot.roller.notation import read
from bot.roller.roll import roll
from bot.ui.feature import Cog
from bot.ui.incoming.call import Call
from bot.ui.message.mentions import AS_TYPED, named


class RollCog(Cog):
    @app_commands.command(
        name="roll",
        description=locale_str("Roll any dice, then tap some to re-roll them."),
        extras={AS_TYPED: ["dice"]},
    )
    @app_commands.describe(
        dice=locale_str("Such as 5, 3d6, 2d6+1, d6+d8, 4d6kh3 or 5d6>=5. One d6 if left out."),
        label=locale_str("What the roll is for."),
        hidden=locale_str("Only you see it, until you press Reveal."),
    )
    async def roll_dice(
        self, interaction: discord.Interaction, dice: str = "", label: str = "", hidden: bool = False
    ) -> None:
        call = Call.of(interaction)
        reading = read(dice.strip() or "d6")
        # Only once the dice are read, since a name or a date may look like more of them.
        after_dice = (await named(interaction, {"dice": reading.label})).get("dice", reading.label)
        made = FreeRoll(
            interaction.id,
            call.actor.place_id,
            call.actor.name,
            label=checked_label(" · ".join(filter(None, (tidy(after_dice), tidy(label))))),
            dice=roll(reading.expression, random_faces.throw),
            sight="hidden" if hidden else "public",
            growing=not dice.strip(),
            perhaps_sides=reading.perhaps_sides,
        )
        await storage.post(call, await storage.create(call, made))
