"""The forms of a Turn. None is needed to award a die."""

from dataclasses import replace
from typing import Literal

from bot.cogs.breaking_the_ice import dice_text, words
from bot.engine.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import awards, moves
from bot.games.breaking_the_ice import turn as rules
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Sheet, Trait
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import ALL, Awards, Turn
from bot.games.protocol import Refusal, Seat
from bot.games.text import PROSE_LIMIT
from bot.ui import limits
from bot.ui.forms import Answers, Box, Form, Pick
from bot.ui.routes import Routes
from bot.ui.screen import Option
from bot.ui.text import count

routes = Routes()

CATEGORY = Pick("category", "It belongs under", [Option(c, c) for c in Category], Category.SELF)


def _seat(table: Table[Game], actor: Actor, role: Literal["active", "guide"]) -> Seat:
    """The actor's seat: the one in `role` if they hold it, for the rules to refuse if they do not."""
    held = seated(table, actor)
    wanted: Seat = getattr(table.state.at(Turn), role)
    return wanted if wanted in held else held[0]


def _narration(label: str, *, required: bool) -> Box:
    hint = "Kept with the dice, for the log and the keepsake."
    return Box("note", label, hint=hint, limit=PROSE_LIMIT, required=required, long=True)


@routes.form("date.ask")
def ask(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    turn = rules.as_active(game, _seat(table, actor, "active"), "asks for awards")
    offer = awards.on_offer(turn)
    if not offer:
        raise Refusal("The Guide has nothing left to give this Turn.")
    fields: list[Box | Pick] = [
        *_award_fields(offer, game.sheet, Awards()),
        _narration("What earned them", required=False),
    ]
    return Form(
        "Ask the Guide", fields, lambda a: moves.Ask(_awards(a), a["note"]), RULES.step(game, moves.Ask())
    )


@routes.form("date.trim")
def trim(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    turn = rules.as_guide(game, _seat(table, actor, "guide"))
    asked = rules.request_of(turn).awards
    most = replace(asked, rerolls=min(asked.rerolls, turn.rerolls_left + asked.bonus))
    fields = _award_fields(most, game.sheet, most, more_may_fail=False)
    return Form(
        "Grant part of the request",
        fields,
        lambda a: moves.Grant(_awards(a)),
        RULES.step(game, moves.Grant()),
    )


def _award_fields(most: Awards, sheet: Sheet, chosen: Awards, *, more_may_fail: bool = True) -> list[Pick]:
    fields, none = [], Option("None", "0")
    if most.bonus:
        options = [none, *(Option(dice_text.dice(n, "Bonus"), str(n)) for n in range(1, most.bonus + 1))]
        fields.append(
            Pick("bonus", "Bonus dice", options, str(chosen.bonus), "One for each useful thing told.")
        )
    if most.rerolls or (most.bonus and more_may_fail):
        numbers = sorted({*range(1, min(most.rerolls, 20) + 1), chosen.rerolls} - {0})
        options = [none, *(Option(count(n, "Re-Roll"), str(n)) for n in numbers)]
        options += [Option("Every failed die", str(ALL))] if more_may_fail else []
        hint = f"For coming off badly. {words.CLOSES_BONUS}"
        fields.append(Pick("rerolls", "Re-Rolls", options, str(chosen.rerolls), hint))
    also = [Option("The Conflict", "conflict", "3 dice")] if most.conflict else []
    also += [
        Option(sheet.compatibilities[i], str(i), "The Guide joins in: 1 die") for i in most.compatibilities
    ]
    if also := also[: limits.OPTIONS]:
        ticked = "\n".join(option.value for option in also) if chosen else ""
        fields.append(
            Pick("also", "Conflict and Compatibilities", also, ticked, required=False, most=len(also))
        )
    return fields


def _awards(answers: Answers) -> Awards:
    also = answers.lines("also")
    bonus, rerolls = (answers.number(key) if answers[key] else 0 for key in ("bonus", "rerolls"))
    return Awards(
        bonus, rerolls, "conflict" in also, tuple(int(value) for value in also if value.isdecimal())
    )


@routes.form("date.reason")
def reason(table: Table[Game], actor: Actor, award: Literal["bonus", "reroll"]) -> Form:
    game = table.state
    turn = rules.as_guide(game, _seat(table, actor, "guide"))
    blank = moves.AwardBonus() if award == "bonus" else moves.AwardRerolls()
    awards.check(turn, Awards(bonus=1) if award == "bonus" else Awards(rerolls=1))
    title = "A Bonus die" if award == "bonus" else "A Re-Roll"
    return Form(
        title,
        [_narration("What earned it", required=True)],
        lambda a: replace(blank, note=a["note"]),
        RULES.step(game, blank),
    )


@routes.form("date.trait")
def new_trait(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    rules.as_active(game, _seat(table, actor, "active"), "brings a new Trait into the scene")
    box = Box(
        "trait", "What has the scene revealed?", hint="Playing it can earn a Bonus die, like any Trait."
    )
    step = RULES.step(game, moves.AddTrait())
    return Form(
        "A new Trait",
        [box, CATEGORY],
        lambda a: moves.AddTrait(Trait(Category(a["category"]), a["trait"])),
        step,
    )


@routes.form("date.compatibility")
def compatibility(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    rules.may_make_compatibility(game, _seat(table, actor, "active"))
    box = Box(
        "name",
        "What do they turn out to share?",
        hint="It is permanent, and can earn 2 dice in every later Turn.",
        example="Both read the last page first",
    )
    return Form(
        "A Compatibility",
        [box],
        lambda a: moves.MakeCompatibility(a["name"]),
        RULES.step(game, moves.MakeCompatibility()),
    )
