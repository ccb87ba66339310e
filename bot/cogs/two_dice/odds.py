"""`/odds`, which works anywhere. At a table of another game, it asks that game."""

from itertools import product

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.two_dice import buttons, sheet, telling, words
from bot.cogs.two_dice.choosing import own
from bot.cogs.two_dice.commands import TYPE_CHOICES, Typed
from bot.cogs.two_dice.suggesting import suggesting
from bot.games.protocol import Refusal
from bot.games.two_dice import names, odds
from bot.games.two_dice.character import Character, Who
from bot.games.two_dice.dice import SIDES, ActionType, Degree, sides_of
from bot.games.two_dice.rules import RULES
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.feature import Cog
from bot.ui.routes import Routes
from bot.ui.screen import Card, Field, Screen
from bot.ui.text import bold, plain

routes = Routes()

_DICE = [Choice(name=f"d{sides}", value=sides) for sides in SIDES]


class Odds(Cog):
    @app_commands.command(description="Exact chances: for this Turn, or for Two Dice actions and Contests")
    @app_commands.describe(
        action_die="Two Dice: any Action die, with approach_die",
        approach_die="Two Dice: any Approach die, with action_die",
        type="One type of action. By default, all four",
        character="A character at this table, in place of the dice",
        rival="For a Contest: a character at this table, or two dice such as d8/d10",
        rival_type="The rival's type of action. By default, their best",
    )
    @app_commands.choices(action_die=_DICE, approach_die=_DICE)
    @app_commands.choices(type=TYPE_CHOICES, rival_type=TYPE_CHOICES)
    @app_commands.autocomplete(character=suggesting(anyones=True), rival=suggesting(anyones=True))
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
        call = Call.of(interaction)
        table = await call.engine.at(call.actor.channel_id)
        asked = any((action_die, approach_die, type, character, rival, rival_type))
        if table and not table.ended and table.rules is not RULES and not asked:
            await call.follow(to(f"{call.presenter(table).prefix}.odds", table))
            return
        cast = table.state.characters if table and table.rules is RULES else ()
        mine = own(table, call.actor) if table and cast else []
        first = _subject(cast, action_die, approach_die, character) or (mine[0] if len(mine) == 1 else None)
        types = [ActionType(type)] if type else list(ActionType)
        if not (rival or rival_type):
            await call.reply.private(_of_actions(first, types) if first else _overview(types))
        elif first and rival:
            theirs = ActionType(rival_type) if rival_type else None
            await call.reply.private(_of_contest(first, types, _named(cast, rival), theirs))
        else:
            raise Refusal("A Contest needs two sides: give a character or both dice, and a rival.")


@routes.handler("adventure.odds")
async def own_odds(call: Call) -> None:
    mine, types = own(await call.table(RULES), call.actor), list(ActionType)
    await call.reply.private(_of_actions(mine[0], types) if len(mine) == 1 else _overview(types))


def _subject(
    cast: tuple[Character, ...], action_die: int | None, approach_die: int | None, typed: str | None
) -> Character | None:
    if typed and (action_die or approach_die):
        raise Refusal("Give a character or a pair of dice, not both.")
    if action_die and approach_die:
        return _with_dice(action_die, approach_die)
    if action_die or approach_die:
        raise Refusal("Give both dice: action_die and approach_die.")
    return _named(cast, typed) if typed else None


def _named(cast: tuple[Character, ...], typed: str) -> Character:
    sides = typed.lower().replace("d", " ").replace("/", " ").replace(",", " ").split()
    if len(sides) == 2 and all(part.isdecimal() for part in sides) and not names.matching(cast, typed):
        return _with_dice(*sides)
    if not cast:
        raise Refusal(
            "There are no Two Dice characters in this channel. Give two dice instead, such as d8/d10."
        )
    return names.find(cast, typed)[0]


def _with_dice(action_die: int | str, approach_die: int | str) -> Character:
    first, second = sides_of(action_die), sides_of(approach_die)
    return Character(Who(0, 0, f"d{first}/d{second}"), first, second)


def _title(character: Character) -> str:
    return bold(character.label) + (f" ({telling.dice_of(character)})" if character.id else "")


def _chances(character: Character, action_type: ActionType) -> odds.Chances:
    return odds.of_action(character.action_die, character.approach_die, action_type)


def _of_actions(character: Character, types: list[ActionType]) -> Screen:
    fields = [
        Field(
            f"{words.TYPE_EMOJI[each]} {buttons.type_label(each)}",
            "\n".join(f"{words.DEGREE[d]}: {telling.exact(_chances(character, each)[d])}" for d in Degree),
        )
        for each in types
    ]
    fields += [sheet.complications(character)] if character.marks else []
    gist = ", ".join(f"{each.title()} {buttons.chance(character, each)}" for each in types)
    return Screen(f"{_title(character)} succeeds: {gist}.", Card(fields=fields, colour=words.COLOUR))


def _of_contest(
    first: Character, types: list[ActionType], rival: Character, theirs: ActionType | None
) -> Screen:
    theirs = theirs or min(ActionType, key=lambda each: _chances(rival, each).failure)
    fields = []
    for each in types:
        win, tie, lose = map(telling.exact, odds.of_contest(_chances(first, each), _chances(rival, theirs)))
        title = f"{words.TYPE_EMOJI[each]} {plain(first.label)} with {each.title()}"
        fields.append(Field(title, f"Wins: {win}\nTies: {tie}\nLoses: {lose}"))
    gist = f"A Contest: {_title(first)} against {_title(rival)}, who uses {theirs.title()}."
    return Screen(gist, Card(fields=fields, colour=words.COLOUR))


def _overview(types: list[ActionType]) -> Screen:
    """Narrow enough for a phone. The two dice are judged alike, so each pair shows once."""
    rows = [f"{'':7}" + "".join(f"{each.title()[:3]:>5}" for each in types)]
    for pair in (pair for pair in product(SIDES, SIDES) if pair[0] <= pair[1]):
        character = _with_dice(*pair)
        rows.append(f"{character.label:7}" + "".join(f"{buttons.chance(character, t):>5}" for t in types))
    key = ", ".join(map(buttons.type_label, types))
    card = Card(body="```\n" + "\n".join(rows) + f"\n```\n{key}. {words.ODDS_HINT}", colour=words.COLOUR)
    return Screen("Two Dice: the chance of success or better.", card)
