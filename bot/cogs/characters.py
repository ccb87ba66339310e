"""`/character`, which hands over to whichever game the channel has."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, describe, locale_str

from bot.cogs.story import portraits
from bot.cogs.table.data import copying
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import tr
from bot.store.errors import StorageError
from bot.ui.autocomplete import Typed, character_names, table_here
from bot.ui.feature import Cog, Feature
from bot.ui.incoming.call import Call, actor_of, name_of
from bot.ui.message.address import Address, to
from bot.ui.message.screen import Button, Menu, Screen

_EXTRAS = [
    Choice(name=locale_str("Out at the first mark"), value=1),
    Choice(name=locale_str("Out at the second mark"), value=2),
    Choice(name=locale_str("Out at the third mark"), value=3),
]


class Characters(Cog):
    help_section = "table"
    character = app_commands.Group(
        name="character", description=locale_str("The characters of this channel's game")
    )

    async def _originals(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await table_here(self, interaction)
        try:
            found = (
                await copying.matching(self.services, table, actor_of(interaction), typed) if table else []
            )
        except (StorageError, Refusal):
            return []
        return [Choice(name=original.label, value=original.value) for original in found]

    @character.command(
        description=locale_str("Make a character. Whoever runs the game makes NPCs, one or several at once")
    )
    @describe(
        copy=locale_str("Two Dice: start from a character of yours in any game"),
        offstage=locale_str("Narrator only: nobody knows of them until you bring them on"),
        extra=locale_str("Narrator only: NPCs who fall after a mark or three"),
    )
    @app_commands.choices(extra=_EXTRAS)
    @app_commands.autocomplete(copy=_originals)
    async def create(
        self,
        interaction: discord.Interaction,
        copy: Typed | None = None,
        offstage: bool = False,
        extra: int = 0,
    ) -> None:
        call = Call.of(interaction)
        if copy:
            await _copy(call, await call.table(), copy, offstage, extra)
        elif offstage or extra:
            await call.follow(_address(call, await call.table(), "create", offstage, extra))
        else:
            await _for_this_game(interaction, "create")

    @character.command(description=locale_str("See a character's sheet"))
    @describe(character=locale_str("Whose. By default, yours"))
    @app_commands.autocomplete(character=character_names(anyones=True, unseen=True))
    async def sheet(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "sheet", character)

    @character.command(description=locale_str("Change a character"))
    @describe(character=locale_str("Which. By default, yours"))
    @app_commands.autocomplete(character=character_names(unseen=True))
    async def edit(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "edit", character)

    @character.command(
        description=locale_str("Give a character a portrait, for their sheet, /say and the book")
    )
    @describe(
        image=locale_str("A JPEG, PNG, WebP, AVIF or GIF. Leave out to see or remove the portrait"),
        character=locale_str("Whose. By default, yours"),
    )
    @app_commands.autocomplete(character=character_names(unseen=True))
    async def portrait(
        self,
        interaction: discord.Interaction,
        image: discord.Attachment | None = None,
        character: Typed | None = None,
    ) -> None:
        call = Call.of(interaction)
        table = await call.table(ended=True)
        unseen = dict(call.presenter(table).unseen_names(table, call.actor.user_id, "", groups=False))
        await portraits.choose(call, image, unseen.get(character or "", character))

    @character.command(description=locale_str("Two Dice: hand a character to someone who agrees"))
    @describe(
        character=locale_str("Yours. The Narrator can give anyone"), member=locale_str("Who is to play them")
    )
    @app_commands.autocomplete(character=character_names(unseen=True))
    async def give(self, interaction: discord.Interaction, character: Typed, member: discord.User) -> None:
        call = Call.of(interaction)
        table = await call.table()
        if member.bot:
            raise Refusal("A bot cannot play. Choose a person.")
        await call.follow(_address(call, table, "give", character, member.id, name_of(member)))

    @character.command(name="list", description=locale_str("See everyone in play"))
    async def list_all(self, interaction: discord.Interaction) -> None:
        await _for_this_game(interaction, "list")

    @character.command(description=locale_str("Take a character, or a group of NPCs, out of the story"))
    @describe(character=locale_str("Who. Leave out to choose several"))
    @app_commands.autocomplete(character=character_names(groups=True, unseen=True))
    async def retire(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "retire", character)


async def _for_this_game(interaction: discord.Interaction, wanted: str, typed: str | None = None) -> None:
    call = Call.of(interaction)
    table = await call.table(ended=wanted in ("sheet", "list", "edit"))
    await call.hand_to_game(table, "character", wanted, typed)


async def _copy(call: Call, table: Table[Any], typed: str, offstage: bool, extra: int) -> None:
    _check_offered(call, table, "copy")
    found = await copying.matching(call.services, table, call.actor, typed)
    choices = [
        Button(each.label, _address(call, table, "copy", each.table_id, each.character, int(offstage), extra))
        for each in [each for each in found if each.label == typed] or found
    ]
    if not choices:
        reason = tr(
            "None of your characters is called “{typed}”. Pick one from the copy option's list.", typed=typed
        )
        raise Refusal.of(reason if call.actor.age_restricted else f"{reason} {copying.ADULT_ONLY}")
    if len(choices) == 1:
        await call.follow(choices[0].address)
    else:
        await call.reply.private(
            Screen(tr("Which one? The latest is first."), rows=[Menu(tr("Copy…"), choices)])
        )


def _address(call: Call, table: Table[Any], verb: str, *args: Any) -> Address:
    _check_offered(call, table, verb)
    return to(f"{call.presenter(table).prefix}.{verb}", table, *args)


def _check_offered(call: Call, table: Table[Any], verb: str) -> None:
    if f"{call.presenter(table).prefix}.{verb}" not in call.services.routes:
        raise Refusal(
            "{game} does not copy, give or hide characters, and has no extras.", game=table.rules.name
        )


FEATURE = Feature([Characters])
