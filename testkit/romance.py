"""Positions in Breaking the Ice, for tests of the rules and of the screens."""

from dataclasses import replace

import discord
import pytest

from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.moves import Reward
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Character, DateLevels, Sheet, Trait
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Awards, Turn
from bot.games.protocol import Refusal
from testkit.dice import Scripted

ACTIVE, GUIDE = 0, 1
CONFLICT = Reward(Awards(conflict=True))
_DATES = {"before_second_date": 2, "doubts": 3, "final_levels": 3, "ending": 4}


def traits(self=2, work=1, play=1):
    counts = {Category.SELF: self, Category.WORK: work, Category.PLAY: play}
    return tuple(Trait(category, f"{category} {n}") for category, many in counts.items() for n in range(many))


MARA = Character("Mara", "sea green", traits=traits(), conflict="Leaves in a month")
JON = Character("Jon", "rust", traits=traits(), conflict="Still wears the ring")


def game_at(stage, **sheet):
    over = getattr(stage, "date", _DATES.get(stage.kind, 1)) - 1
    ready = Sheet("Comedy", "A ferry town", (MARA, JON), arc=(DateLevels(1, 1),) * over)
    return Game(replace(ready, **sheet), stage)


class Play:
    """The rules alone, with scripted dice."""

    def __init__(self, stage=None, **sheet):
        self.game = game_at(stage or Turn(1, 1, ACTIVE), **sheet)
        self.dice = Scripted()
        self.outcome = None

    @property
    def stage(self):
        return self.game.stage

    @property
    def sheet(self):
        return self.game.sheet

    def __call__(self, seat, move, *faces):
        self.dice.will_show(*faces)
        self.outcome = RULES.apply(self.game, seat, move, self.dice)
        assert not self.dice.queue, "fewer dice were rolled than scripted"
        self.game = self.outcome.state
        return self

    def refuses(self, seat, move, why):
        with pytest.raises(Refusal, match=why):
            RULES.apply(self.game, seat, move, self.dice)
        return self

    def needs_both(self, move):
        return RULES.must_agree(self.game, 0, move) == {0, 1}

    @property
    def awaited(self):
        return RULES.awaited(self.game)


async def seat_couple(club, stage=None, channel=None, **sheet):
    """Ada and Ben at a table that stands at `stage`, with its panel showing."""
    channel = channel or club.channel
    now = int(discord.utils.utcnow().timestamp())
    actor = Actor(club.ada.id, "Ada", channel.id, now, guild_id=club.guild.id)
    sitters = [Sitter(club.ada.id, "Ada", now), Sitter(club.ben.id, "Ben", now)]
    await club.engine.open(channel.id, RULES, actor, sitters, game_at(stage or Turn(1, 1, ACTIVE), **sheet))
    await club.cleo.at(channel).slash("date next")


async def whole_game(club):
    """Plays a game by what is on screen, yielding the name of each stage as it comes."""
    ada, ben = club.ada, club.ben

    async def next_form(player, **answers):
        await (await player.slash("date next")).fill(**answers)

    await ada.slash("date start", partner=ben)
    await ben.press("Accept")
    yield await _stage(club)
    await next_form(ada, genre="Romantic comedy", rating="PG-13")
    await ben.press("Agree")
    yield await _stage(club)
    await next_form(ada, name="Mara", colour="sea green")
    await next_form(ben, name="Jon", colour="rust", switch="Never left home")
    yield await _stage(club)
    await next_form(ada, word0="harbour")
    for go in range(11):
        await next_form(ada if go % 2 else ben, word0=f"tide {go}", word1=f"iron {go}")
    await next_form(ada, word1="anchor")
    yield await _stage(club)
    form = await ada.slash("date next")
    yield "a form is open"
    await form.fill(self="Restless\nKind", work="Night baker", play="Swims")
    await next_form(ben, self="Patient", work="Ferryman", play="Chess\nWhistles")
    yield await _stage(club)
    await next_form(ada, conflict="Leaves in a month")
    await next_form(ben, conflict="Still wears the ring")
    yield await _stage(club)
    await next_form(ben, setting="A ferry town")
    await ada.press("Agree")
    yield await _stage(club)
    await ben.press("Ada opens")
    yield await _stage(club)

    club.will_roll(5, 2, 6, 5, 1, 5)
    await ada.say("Mara brings warm bread.")
    await ada.press("Roll Attraction")
    await ben.press("Give a Bonus die")
    await ben.press("Give a Re-Roll")
    await ben.press("Conflict dice")
    await (await ada.press("Make a Compatibility")).fill(name="Both hate goodbyes")
    yield await _stage(club)

    async def winning_turn(active, guide, attraction):
        club.will_roll(*[1] * attraction, 5, 6, 5)
        await active.slash("date next")
        await guide.press("Conflict dice")
        await active.press("Raise Attraction")

    await winning_turn(ben, ada, 1)
    await winning_turn(ada, ben, 2)
    await ada.press("Next Turn, without rolling")
    await ben.press("End the Turn")
    await ada.press("End the Date, without rolling")
    yield await _stage(club)
    club.will_roll(1, 2, 6)
    await ben.slash("date next")
    yield await _stage(club)
    await (await ada.press("Tell of a setback")).fill(setback="Missed the boat")
    await ben.press("Let it fade")
    await ada.press("Begin Date 2, without rolling")

    await ada.press("End the Turn")
    await ada.press("End the Date")
    await ben.press("Agree")
    yield await _stage(club)
    await next_form(ben, doubts="Lisbon")
    await winning_turn(ben, ada, 2)
    await ben.press("End the Date, without rolling")
    await ada.press("Agree")
    yield await _stage(club)
    club.will_roll(1, 2, 3, 5)
    await ada.slash("date next")
    yield await _stage(club)
    await next_form(ada, together="Yes", love0="On the ferry", will_last="Who knows")
    await next_form(ben, love1="At the first crumb")
    await (await ben.press("Flash forward")).fill(flash_forward="Two tickets.")
    await ben.press("Close the story")
    await ada.press("Agree")


async def _stage(club):
    return (await club.table()).state.stage.kind
