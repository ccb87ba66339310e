"""Declares the story's own commands and message menus."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str

from bot.cogs.story.consent.asking import Asker
from bot.cogs.story.editing import menu, moments
from bot.cogs.story.say import saying
from bot.engine.change import Change
from bot.engine.events import Undone
from bot.engine.story.passage import PASSAGE_LIMIT
from bot.games.names import folded
from bot.ui.autocomplete import Typed, table_here
from bot.ui.feature import Cog
from bot.ui.incoming.call import Call
from bot.ui.message import limits
from bot.ui.message.text import as_label


class StoryCommands(Cog):
    help_section = "table"

    async def cog_load(self) -> None:
        self.add_message_menu(locale_str("Keep this moment"), self.keep_moment)
        self.add_message_menu(locale_str("Edit the story"), self.edit_the_story)
        self.services.after_move.extend([_after_move, Asker().after_move])

    async def keep_moment(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await moments.keep_moment(Call.of(interaction), message)

    async def edit_the_story(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await menu.edit_the_story(Call.of(interaction), message)

    @app_commands.command(
        name="say", description=locale_str("Speak as your character. Your words go in the story.")
    )
    @app_commands.describe(
        text=locale_str("What is said or done. Leave out for a form, which takes paragraphs"),
        character=locale_str("Who speaks. By default, your character"),
    )
    async def speak(
        self,
        interaction: discord.Interaction,
        text: Range[str, 1, PASSAGE_LIMIT] | None = None,
        character: Typed | None = None,
    ) -> None:
        await saying.command(Call.of(interaction), text, character)

    @speak.autocomplete("character")
    async def suggest_speakers(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await table_here(self, interaction)
        if table is None:
            return []
        speakers = saying.speakers(
            self.services.presenters[table.rules.key].story, table, interaction.user.id
        )
        offered = [Choice(name=as_label(each.label, limits.OPTION), value=each.value) for each in speakers]
        return [each for each in offered if folded(typed) in folded(each.name)][: limits.OPTIONS]


async def _after_move(call: Call, change: Change[Any]) -> None:
    if change.table.ended:
        # A listener runs in a task of its own, so the move does not wait for the channel to be read.
        call.services.client.dispatch("game_ended", change.table.id)
    if any(isinstance(event, Undone) for event in change.events):
        await call.stories.portraits.drop_undone(change.table)
