"""The forms of a Turn. None is needed to award a die."""

from dataclasses import replace
from typing import Literal

from bot.cogs.breaking_the_ice import dice_text
from bot.cogs.breaking_the_ice.words import category_name
from bot.engine.change import Change
from bot.engine.play.effect import seated
from bot.engine.table import Actor, Table
from bot.games.breaking_the_ice import awards, moves
from bot.games.breaking_the_ice import turn as rules
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Sheet, Trait
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import ALL, Awards, Request, Turn
from bot.games.protocol import Refusal, Seat
from bot.games.text import PROSE_LIMIT
from bot.language import tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option, Screen

routes = Routes()


def category_pick() -> Pick:
    options = [Option(category_name(category), category) for category in Category]
    return Pick(
        "category",
        trc("label over a choice of Self, Work or Play", "It belongs under"),
        options,
        Category.SELF,
    )


def _seat(table: Table[Game], actor: Actor, role: Literal["active", "guide"]) -> Seat:
    """The actor's seat: the one in `role` if they hold it, for the rules to refuse if they do not."""
    held = seated(table, actor)
    wanted: Seat = getattr(table.state.at(Turn), role)
    return wanted if wanted in held else held[0]


def _narration_box(label: str, *, required: bool) -> Box:
    hint = tr("It stays in the channel, and goes in the keepsake.")
    return Box("note", label, hint=hint, limit=PROSE_LIMIT, required=required, long=True)


@routes.form("date.ask")
def ask(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    turn = rules.may_ask(game, _seat(table, actor, "active"))
    # If the Guide answers the waiting request meanwhile, this form must not ask for it all again.
    step = RULES.step(game, moves.Grant() if turn.request else moves.Ask())
    fields = _request_fields(turn, game.sheet, turn.request or Request(Awards()))
    title = tr("Change your request") if turn.request else tr("Ask for dice")
    return Form(title, fields, lambda a: moves.Ask(_awards(a), a["note"]), step)


@routes.form("date.take")
def take(table: Table[Game], actor: Actor) -> Form:
    game, seat = table.state, _seat(table, actor, "active")
    turn = rules.as_giver(game, seat)
    fields = _request_fields(turn, game.sheet, Request(Awards()))
    step = RULES.step(game, moves.Reward())
    return Form(tr("Take dice on trust"), fields, lambda a: moves.Reward(_awards(a), a["note"]), step)


def _request_fields(turn: Turn, sheet: Sheet, shown: Request) -> list[Box | Pick]:
    offer = awards.to_earn(turn, sheet)
    if not offer:
        raise Refusal("This Turn has no dice left to earn.")
    narration = replace(_narration_box(tr("What earned them"), required=False), value=shown.note)
    return [*_award_fields(offer, turn, sheet, shown.awards), narration]


@routes.form("date.trim")
def trim(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    turn = rules.as_guide(game, _seat(table, actor, "guide"))
    asked = rules.request_of(turn).awards
    most = replace(asked, rerolls=min(asked.rerolls, turn.rerolls_left + asked.bonus))
    fields = _award_fields(most, turn, game.sheet, most, more_may_fail=False)
    return Form(
        tr("Give some of the dice"),
        fields,
        lambda a: moves.Grant(_awards(a)),
        RULES.step(game, moves.Grant()),
    )


def _award_fields(
    most: Awards, turn: Turn, sheet: Sheet, chosen: Awards, *, more_may_fail: bool = True
) -> list[Pick]:
    fields, none = [], Option(trc("dice", "None"), "0")
    if most.bonus:
        options = [none, *(Option(dice_text.bonus_dice(n), str(n)) for n in range(1, most.bonus + 1))]
        hint = tr("One for each useful thing told.")
        if not turn.attraction:
            hint += " " + tr("Choosing any rolls your Attraction dice first.")
        fields.append(Pick("bonus", tr("Bonus dice"), options, str(chosen.bonus), hint))
    if most.rerolls or (most.bonus and more_may_fail):
        numbers = sorted(
            {*range(1, min(most.rerolls, 20) + 1), chosen.rerolls} - {0, ALL if more_may_fail else 0}
        )
        options = [none, *(Option(dice_text.rerolls(n), str(n)) for n in numbers)]
        options += [Option(tr("Every failed die"), str(ALL))] if more_may_fail else []
        hint = tr("For coming off badly. No Bonus dice can follow.")
        fields.append(Pick("rerolls", tr("Re-Rolls"), options, str(chosen.rerolls), hint))
    also = [Option(tr("The Conflict"), "conflict", tr("3 dice"))] if most.conflict else []
    also += [
        Option(sheet.compatibilities[index], str(index), dice_text.compatibility_hint(turn, index))
        for index in most.compatibilities
    ]
    wanted = {"conflict" if chosen.conflict else "", *map(str, chosen.compatibilities)}
    if also := sorted(also, key=lambda option: option.value not in wanted)[: limits.OPTIONS]:
        ticked = "\n".join(option.value for option in also if option.value in wanted)
        fields.append(
            Pick("also", tr("Conflict and Compatibilities"), also, ticked, required=False, most=len(also))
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
    turn = rules.as_giver(game, _seat(table, actor, "guide"))
    move = moves.AwardBonus() if award == "bonus" else moves.AwardRerolls()
    awards.check(turn, Awards(bonus=1) if award == "bonus" else Awards(rerolls=1))
    title = tr("A Bonus die") if award == "bonus" else tr("A Re-Roll")
    return Form(
        title,
        [_narration_box(tr("What earned it"), required=True)],
        lambda a: replace(move, note=a["note"]),
        RULES.step(game, move),
    )


@routes.form("date.trait")
def new_trait(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    rules.may_add_trait(game, _seat(table, actor, "active"))
    box = Box(
        "trait",
        tr("What has the scene revealed?"),
        hint=tr("Playing it can earn a Bonus die, like any Trait."),
    )
    step = RULES.step(game, moves.AddTrait())
    return Form(
        tr("A new Trait"),
        [box, category_pick()],
        lambda a: moves.AddTrait(Trait(Category(a["category"]), a["trait"])),
        step,
    )


@routes.form("date.compatibility")
def compatibility(table: Table[Game], actor: Actor) -> Form:
    game = table.state
    rules.may_make_compatibility(game, _seat(table, actor, "active"))
    box = Box(
        "name",
        tr("What do they turn out to share?"),
        hint=tr("It is permanent, and can earn 2 dice in every later Turn."),
        example=tr("Both read the last page first"),
    )
    return Form(
        tr("A Compatibility"),
        [box],
        lambda a: moves.MakeCompatibility(a["name"]),
        RULES.step(game, moves.MakeCompatibility()),
        then=_close_question_and_publish,
    )


async def _close_question_and_publish(call: Call, change: Change[Game]) -> None:
    """The form may have been opened from the private question that End the Turn asks."""
    if call.from_private and call.reply.can_update:
        await call.reply.update(Screen(tr("Done.")))
    await call.publish(change)
