"""The odds of an action or a Contest."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from bot.cogs.two_dice import buttons, markdown, words
from bot.cogs.two_dice.characters import names, sheet
from bot.cogs.two_dice.characters.lookup import own, searchable
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.games.two_dice import odds
from bot.games.two_dice.character import Character, Who
from bot.games.two_dice.dice import SIDES, TYPE_NAMES, ActionType, Degree, sides_of
from bot.games.two_dice.rules import RULES
from bot.language import tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Card, Field, Screen
from bot.ui.message.text import bold, labelled, plain

routes = Routes()


async def calculate(
    call: Call,
    table: Table[Any] | None,
    action_die: int | None,
    approach_die: int | None,
    action_type: str | None,
    character: str | None,
    rival: str | None,
    rival_type: str | None,
) -> None:
    adventure = table if table and table.rules is RULES else None
    cast = searchable(adventure, call.actor) if adventure else []
    mine = own(adventure, call.actor) if adventure else []
    first = _subject(cast, action_die, approach_die, character) or (mine[0] if len(mine) == 1 else None)
    types = [ActionType(action_type)] if action_type else list(ActionType)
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
    cast: Sequence[Character], action_die: int | None, approach_die: int | None, typed: str | None
) -> Character | None:
    if typed and (action_die or approach_die):
        raise Refusal("Give a character or a pair of dice, not both.")
    if action_die and approach_die:
        return _with_dice(action_die, approach_die)
    if action_die or approach_die:
        raise Refusal("Give both dice: action_die and approach_die.")
    return _named(cast, typed) if typed else None


def _named(cast: Sequence[Character], typed: str) -> Character:
    sides = typed.lower().replace("d", " ").replace("/", " ").replace(",", " ").split()
    if len(sides) == 2 and all(part.isdecimal() for part in sides) and not names.matcher(cast).called(typed):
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
    return bold(character.label) + (f" ({markdown.dice_of(character)})" if character.id else "")


def _chances(character: Character, action_type: ActionType) -> odds.Chances:
    return odds.of_action(character.action_die, character.approach_die, action_type, character.ruling)


def _of_actions(character: Character, types: list[ActionType]) -> Screen:
    fields = [
        Field(
            f"{words.TYPE_EMOJI[each]} {buttons.type_label(each)}",
            "\n".join(
                labelled(words.DEGREE[d], markdown.exact_chance(_chances(character, each)[d])) for d in Degree
            ),
        )
        for each in types
    ]
    fields += [sheet.complications(character)] if character.marks else []
    gist = ", ".join(f"{TYPE_NAMES[each]} {buttons.chance(character, each)}" for each in types)
    text = markdown.joined(
        tr("{name} succeeds: {chances}.", name=_title(character), chances=gist), sheet.ruling(character)
    )
    return Screen(text, Card(fields=fields, colour=words.COLOUR))


def _of_contest(
    first: Character, types: list[ActionType], rival: Character, theirs: ActionType | None
) -> Screen:
    theirs = theirs or min(ActionType, key=lambda each: _chances(rival, each).failure)
    fields = []
    for each in types:
        win, tie, lose = map(
            markdown.exact_chance, odds.of_contest(_chances(first, each), _chances(rival, theirs))
        )
        title = tr("{name} with {type}", name=plain(first.label), type=TYPE_NAMES[each])
        chances = tr("Wins: {win}\nTies: {tie}\nLoses: {lose}", win=win, tie=tie, lose=lose)
        fields.append(Field(f"{words.TYPE_EMOJI[each]} {title}", chances))
    gist = tr(
        "A Contest: {name} against {rival}, who uses {type}.",
        name=_title(first),
        rival=_title(rival),
        type=TYPE_NAMES[theirs],
    )
    return Screen(gist, Card(fields=fields, colour=words.COLOUR))


def _overview(types: list[ActionType]) -> Screen:
    """Narrow enough for a phone. The two dice are judged alike, so each pair shows once."""
    short = {
        ActionType.FORCE: trc("Force, in up to four letters", "For"),
        ActionType.CONSORT: trc("Consort, in up to four letters", "Con"),
        ActionType.FINESSE: trc("Finesse, in up to four letters", "Fin"),
        ActionType.ENGAGE: trc("Engage, in up to four letters", "Eng"),
    }
    rows = [f"{'':7}" + "".join(f"{short[each]:>5}" for each in types)]
    for pair in (pair for pair in product(SIDES, SIDES) if pair[0] <= pair[1]):
        character = _with_dice(*pair)
        rows.append(f"{character.label:7}" + "".join(f"{buttons.chance(character, t):>5}" for t in types))
    hint = tr(
        "{ranges}. The order of the two dice makes no difference. Give both to `/odds` for exact fractions.",
        ranges=", ".join(map(buttons.type_label, types)),
    )
    card = Card(body="```\n" + "\n".join(rows) + f"\n```\n{hint}", colour=words.COLOUR)
    return Screen(tr("Two Dice: the chance of success or better."), card)
