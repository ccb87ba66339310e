"""The slash commands of Two Dice."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, describe, locale_str

from bot.cogs.two_dice import start_adventure
from bot.cogs.two_dice.actions import handlers as actions
from bot.cogs.two_dice.actions import real_dice, secret_rolls
from bot.cogs.two_dice.backstage import handlers as backstage
from bot.cogs.two_dice.backstage import notes
from bot.cogs.two_dice.calls import handlers as calls
from bot.cogs.two_dice.harm import handlers as harm
from bot.cogs.two_dice.harm import healing
from bot.cogs.two_dice.journal import handlers as journal
from bot.cogs.two_dice.rounds import handlers as rounds
from bot.games.text import PHRASE_LIMIT
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.limits import NOTE_LIMIT, TITLE_LIMIT
from bot.ui.autocomplete import Typed, character_names
from bot.ui.feature import Cog
from bot.ui.game_channel import WHERE_CHOICES, Where
from bot.ui.incoming.call import Call

Phrase = Range[str, 1, PHRASE_LIMIT]
Title = Range[str, 1, TITLE_LIMIT]
Entry = Range[str, 1, NOTE_LIMIT]
Faces = Range[str, 1, real_dice.LONGEST]
Several = Range[str, 1, 3000]

TYPE_CHOICES = [
    Choice(name=locale_str("Force 4–6: raw strength"), value=ActionType.FORCE.value),
    Choice(name=locale_str("Consort 5–8: talk, charm and lies"), value=ActionType.CONSORT.value),
    Choice(name=locale_str("Finesse 6–10: speed and precision"), value=ActionType.FINESSE.value),
    Choice(name=locale_str("Engage 7–12: careful work with a thing"), value=ActionType.ENGAGE.value),
]
_RULING_CHOICES = [
    Choice(name=locale_str("Easy: one degree better than the dice"), value=Ruling.EASY.value),
    Choice(name=locale_str("Hard: one degree worse than the dice"), value=Ruling.HARD.value),
]
_TRACK_CHOICES = [
    Choice(name=locale_str("Wound: a physical injury"), value=Track.WOUND.value),
    Choice(name=locale_str("Stress: a blow to the mind"), value=Track.STRESS.value),
]
_IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=False),
}


class Adventures(Cog):
    help_section = "adventure"
    adventure = app_commands.Group(
        name="adventure", description=locale_str("Two Dice, an adventure game"), **_IN_SERVERS
    )
    contest = app_commands.Group(
        name="contest", description=locale_str("Two Dice: characters compete"), **_IN_SERVERS
    )
    rounds = app_commands.Group(
        name="round", description=locale_str("Two Dice: an encounter in Rounds"), **_IN_SERVERS
    )

    async def cog_load(self) -> None:
        self.services.after_move.append(secret_rolls.tell_narrator)

    @adventure.command(
        name="start", description=locale_str("Open a Two Dice table, with you as its Narrator")
    )
    @describe(
        title=locale_str("What the adventure is called"),
        where=locale_str("Where to play. Left out, it is here or wherever this server keeps its games"),
    )
    @app_commands.choices(where=WHERE_CHOICES)
    async def start(
        self, interaction: discord.Interaction, title: Typed = "", where: Where | None = None
    ) -> None:
        await start_adventure.start(Call.of(interaction), title, where)

    @adventure.command(description=locale_str("Hand the Narrator's seat to someone else"))
    @describe(member=locale_str("The new Narrator, who must agree"))
    async def narrator(self, interaction: discord.Interaction, member: discord.Member) -> None:
        await start_adventure.hand_over(Call.of(interaction), member)

    @adventure.command(description=locale_str("Narrator: open a scene, which is a chapter of the book"))
    @describe(
        title=locale_str("Opens it at once. Leave out for a form, with an opening paragraph and who enters")
    )
    async def scene(self, interaction: discord.Interaction, title: Title | None = None) -> None:
        await backstage.open_scene(Call.of(interaction), title)

    @adventure.command(
        name="call", description=locale_str("Narrator: call for a roll. With no options, a form")
    )
    @describe(
        characters=locale_str("A character, a group, or names between commas. By default, the whole party"),
        type=locale_str("Leave it out, and each player chooses"),
        intent=locale_str("What the roll is for"),
        ruling=locale_str("Whether it is easy or hard"),
    )
    @app_commands.choices(type=TYPE_CHOICES, ruling=_RULING_CHOICES)
    @app_commands.autocomplete(characters=character_names(groups=True))
    async def call_for_roll(
        self,
        interaction: discord.Interaction,
        characters: Several | None = None,
        type: str | None = None,  # noqa: A002 (the option's name)
        intent: Phrase = "",
        ruling: str | None = None,
    ) -> None:
        action_type, ruled = ActionType(type) if type else None, Ruling(ruling) if ruling else None
        await calls.command(Call.of(interaction), characters, action_type, intent, ruled)

    @adventure.command(name="notes", description=locale_str("Narrator: your private notes"))
    async def open_notes(self, interaction: discord.Interaction) -> None:
        await notes.open_notes(Call.of(interaction))

    @adventure.command(name="journal", description=locale_str("What the party knows and carries"))
    @describe(entry=locale_str("Pick one to change it, or type a new one. Leave out to read the journal"))
    async def open_journal(self, interaction: discord.Interaction, entry: Entry | None = None) -> None:
        await journal.command(Call.of(interaction), entry)

    @open_journal.autocomplete("entry")
    async def suggest_entries(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await journal.suggest(self, interaction, typed)

    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.command(description=locale_str("Two Dice: roll for something hard or risky"))
    @describe(
        type=locale_str("Leave it out to see all four, with your odds"),
        intent=locale_str("What the character tries"),
        character=locale_str("Only if you have several. The Narrator can name anyone, or a group"),
        hidden=locale_str(
            "Only you and the Narrator see it, until the Narrator reveals it or posts the Round"
        ),
        aside=locale_str("A side roll, which does not count for the open Round or Contest"),
        rolled=locale_str("The faces of real dice, Action die first, such as 5 6. It needs the house rule"),
    )
    @app_commands.choices(type=TYPE_CHOICES)
    @app_commands.autocomplete(character=character_names(groups=True))
    async def act(
        self,
        interaction: discord.Interaction,
        type: str | None = None,  # noqa: A002 (the option's name)
        intent: Phrase = "",
        character: Typed | None = None,
        hidden: bool = False,
        aside: bool = False,
        rolled: Faces = "",
    ) -> None:
        action_type = ActionType(type) if type else None
        await actions.act(
            Call.of(interaction), action_type, intent, character, hidden=hidden, aside=aside, rolled=rolled
        )

    @contest.command(name="start", description=locale_str("Propose a Contest between two or more characters"))
    @describe(
        characters=locale_str(
            "Names between commas. A group's name, such as Goblin, takes all of it. Leave out for a form"
        ),
        stakes=locale_str("What they compete over"),
    )
    async def start_contest(
        self, interaction: discord.Interaction, characters: Several | None = None, stakes: Phrase = ""
    ) -> None:
        await rounds.start_contest(Call.of(interaction), characters, stakes)

    @rounds.command(name="start", description=locale_str("Narrator: start an encounter in Rounds"))
    @describe(
        characters=locale_str(
            "Names between commas. A group's name, such as Goblin, takes all of it. By default, all in play"
        )
    )
    async def start_rounds(self, interaction: discord.Interaction, characters: Several | None = None) -> None:
        await rounds.start_rounds(Call.of(interaction), characters)

    @rounds.command(description=locale_str("Narrator: open your private list of this Round's actions"))
    async def resolve(self, interaction: discord.Interaction) -> None:
        await rounds.open_list(Call.of(interaction))

    @rounds.command(description=locale_str("Narrator: end the Rounds"))
    async def end(self, interaction: discord.Interaction) -> None:
        await rounds.end_rounds(Call.of(interaction))

    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.command(name="harm", description=locale_str("Narrator: deal a Wound or Stress"))
    @describe(
        character=locale_str("Who is harmed: a character or a group. Leave out for a form"),
        track=locale_str("A Wound, unless you say otherwise"),
        cause=locale_str("What did it"),
        number=locale_str("Leave it out: a player picks their own, and an NPC's is random"),
    )
    @app_commands.choices(track=_TRACK_CHOICES)
    @app_commands.autocomplete(character=character_names(groups=True))
    async def deal_harm(
        self,
        interaction: discord.Interaction,
        character: Typed | None = None,
        track: str = Track.WOUND.value,
        cause: Phrase = "",
        number: Range[int, 1, 12] | None = None,
    ) -> None:
        await harm.deal(Call.of(interaction), character, Track(track), cause, number)

    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.command(description=locale_str("Narrator: clear Wound or Stress marks"))
    @describe(character=locale_str("Who heals: a character, a group, or names between commas"))
    @app_commands.autocomplete(character=character_names(groups=True))
    async def heal(self, interaction: discord.Interaction, character: Typed | None = None) -> None:
        await healing.command(Call.of(interaction), character)
