"""`/odds`. Alone, it asks the channel's game. Its options work out Two Dice odds anywhere."""

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.cogs.two_dice.actions.odds import calculate
from bot.cogs.two_dice.commands import TYPE_CHOICES
from bot.games.two_dice.dice import SIDES
from bot.ui.autocomplete import Typed, character_names
from bot.ui.feature import Cog, Feature
from bot.ui.incoming.call import Call

_DICE = [Choice(name=f"d{sides}", value=sides) for sides in SIDES]
_ANYONE = character_names(anyones=True, unseen=True)


class Odds(Cog):
    @app_commands.command(
        description=locale_str("Exact chances: for this Turn, or for Two Dice actions and Contests")
    )
    @app_commands.describe(
        action_die=locale_str("Two Dice: any Action die, with approach_die"),
        approach_die=locale_str("Two Dice: any Approach die, with action_die"),
        type=locale_str("One type of action. By default, all four"),
        character=locale_str("A character at this table, in place of the dice"),
        rival=locale_str("For a Contest: a character at this table, or two dice such as d8/d10"),
        rival_type=locale_str("The rival's type of action. By default, their best"),
    )
    @app_commands.choices(action_die=_DICE, approach_die=_DICE)
    @app_commands.choices(type=TYPE_CHOICES, rival_type=TYPE_CHOICES)
    @app_commands.autocomplete(character=_ANYONE, rival=_ANYONE)
    async def odds(
        self,
        interaction: discord.Interaction,
        action_die: int | None = None,
        approach_die: int | None = None,
        type: str | None = None,  # noqa: A002 (the option's name)
        character: Typed | None = None,
        rival: Typed | None = None,
        rival_type: str | None = None,
    ) -> None:
        call, options = Call.of(interaction), (action_die, approach_die, type, character, rival, rival_type)
        table = await call.channel_table()
        if table and not table.ended and not any(options):
            await call.hand_to_game(table, "odds")
        else:
            await calculate(call, table, *options)


FEATURE = Feature([Odds])
