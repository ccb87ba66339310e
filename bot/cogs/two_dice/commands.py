"""The slash commands of Two Dice, and `/character`, which serves whichever game the channel has."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, describe

from bot.cogs.two_dice import actions, buttons, characters, harm, opening, scenes, words
from bot.cogs.two_dice.choosing import only
from bot.cogs.two_dice.suggesting import suggesting
from bot.games.text import PHRASE_LIMIT
from bot.games.two_dice import names
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.feature import Cog
from bot.ui.places import WHERE_CHOICES, Where

Phrase = Range[str, 1, PHRASE_LIMIT]
Typed = Range[str, 1, 100]
Several = Range[str, 1, 3000]

TYPE_CHOICES = [
    Choice(name=f"{buttons.type_label(t)}: {words.MEANING[t]}", value=t.value) for t in ActionType
]
_TRACK_CHOICES = [Choice(name=f"{t.title()}: {words.TRACK_MEANING[t].lower()}", value=t.value) for t in Track]
_SEVERAL = "Names between commas. A group's name, such as Goblin, takes all of it"
_IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=False),
}


def _in_servers(command: Any) -> Any:
    for name, value in _IN_SERVERS.items():
        setattr(command, name, value)
    return command


class Adventures(Cog):
    adventure = app_commands.Group(name="adventure", description="Two Dice, an adventure game", **_IN_SERVERS)
    contest = app_commands.Group(name="contest", description="Two Dice: characters compete", **_IN_SERVERS)
    rounds = app_commands.Group(name="round", description="Two Dice: an encounter in Rounds", **_IN_SERVERS)

    @adventure.command(name="start", description="Open a Two Dice table, with you as its Narrator")
    @describe(title="What the adventure is called", where="Where to play. Here, unless you say otherwise")
    @app_commands.choices(where=WHERE_CHOICES)
    async def start(self, interaction: discord.Interaction, title: Typed = "", where: Where = "here") -> None:
        await opening.start(Call.of(interaction), title, where)

    @adventure.command(description="Hand the Narrator's seat to someone else")
    @describe(member="The new Narrator, who must agree")
    async def narrator(self, interaction: discord.Interaction, member: discord.Member) -> None:
        await opening.hand_over(Call.of(interaction), member)

    @_in_servers
    @app_commands.command(description="Two Dice: roll for something hard or risky")
    @describe(
        type="Leave it out to see all four, with your odds",
        intent="What the character tries",
        character="Only if you have several. The Narrator can name anyone, or a group",
        hidden="Narrator only: nobody else sees it until you reveal it",
        aside="A side roll, which does not count for the open Round or Contest",
    )
    @app_commands.choices(type=TYPE_CHOICES)
    @app_commands.autocomplete(character=suggesting(groups=True))
    async def act(
        self,
        interaction: discord.Interaction,
        type: str | None = None,  # noqa: A002 (the option's name)
        intent: Phrase = "",
        character: Typed | None = None,
        hidden: bool = False,
        aside: bool = False,
    ) -> None:
        action_type = ActionType(type) if type else None
        await actions.act(Call.of(interaction), action_type, intent, character, hidden=hidden, aside=aside)

    @contest.command(name="start", description="Propose a Contest between two or more characters")
    @describe(characters=f"{_SEVERAL}. Leave out for a form", stakes="What they compete over")
    async def start_contest(
        self, interaction: discord.Interaction, characters: Several | None = None, stakes: Phrase = ""
    ) -> None:
        await scenes.start_contest(Call.of(interaction), characters, stakes)

    @rounds.command(name="start", description="Narrator: start an encounter in Rounds")
    @describe(characters=f"{_SEVERAL}. By default, everyone")
    async def start_rounds(self, interaction: discord.Interaction, characters: Several | None = None) -> None:
        await scenes.start_rounds(Call.of(interaction), characters)

    @rounds.command(description="Narrator: open your private list of this Round's actions")
    async def resolve(self, interaction: discord.Interaction) -> None:
        await scenes.open_list(Call.of(interaction))

    @rounds.command(description="Narrator: end the Rounds")
    async def end(self, interaction: discord.Interaction) -> None:
        await scenes.end_rounds(Call.of(interaction))

    @_in_servers
    @app_commands.command(name="harm", description="Narrator: deal a Wound or Stress")
    @describe(
        character="Who is harmed: a character or a group. Leave out for a form",
        track="A Wound, unless you say otherwise",
        cause="What did it",
        number=words.NUMBER_HINT,
    )
    @app_commands.choices(track=_TRACK_CHOICES)
    @app_commands.autocomplete(character=suggesting(groups=True))
    async def deal_harm(
        self,
        interaction: discord.Interaction,
        character: Typed | None = None,
        track: str = Track.WOUND.value,
        cause: Phrase = "",
        number: Range[int, 1, 12] | None = None,
    ) -> None:
        await harm.deal(Call.of(interaction), character, Track(track), cause, number)

    @_in_servers
    @app_commands.command(description="Narrator: clear Wound or Stress marks")
    @describe(character="Who heals")
    @app_commands.autocomplete(character=suggesting())
    async def heal(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        call = Call.of(interaction)
        everyone = (await call.table(RULES)).state.characters
        await harm.heal(call, only(names.find(everyone, character)).id if character else None)


class Characters(Cog):
    character = app_commands.Group(name="character", description="The characters of this channel's game")

    @character.command(description="Make a character. The Narrator makes NPCs, one or several at once")
    async def create(self, interaction: discord.Interaction) -> None:
        await _for_this_game(interaction, "create")

    @character.command(description="See a character's sheet")
    @describe(character="Whose. By default, yours")
    @app_commands.autocomplete(character=suggesting(anyones=True))
    async def sheet(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "sheet", character)

    @character.command(description="Change a character")
    @describe(character="Which. By default, yours")
    @app_commands.autocomplete(character=suggesting())
    async def edit(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "edit", character)

    @character.command(name="list", description="See everyone in play")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await _for_this_game(interaction, "list")

    @character.command(description="Take a character, or a group of NPCs, out of the story")
    @describe(character="Who. Leave out to choose several")
    @app_commands.autocomplete(character=suggesting(groups=True))
    async def retire(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await _for_this_game(interaction, "retire", character)


async def _for_this_game(
    interaction: discord.Interaction, wanted: characters.Wanted, typed: str | None = None
) -> None:
    call = Call.of(interaction)
    table = await call.table(ended=wanted in ("sheet", "list"))
    if table.rules is RULES:
        await characters.character(call, wanted, typed)
    else:
        await call.follow(to(f"{call.presenter(table).prefix}.character", table, wanted))
