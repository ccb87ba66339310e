"""Creating, reading, editing and retiring characters."""

from collections.abc import Mapping
from typing import Literal

from bot.cogs.two_dice import sheet, words
from bot.cogs.two_dice.choosing import (
    AdventureTable,
    controlled,
    meant,
    only,
    own,
    playable,
    who_answered,
    who_field,
)
from bot.cogs.two_dice.showing import show
from bot.engine.table import Actor
from bot.games.text import NAME_LIMIT, PROSE_LIMIT
from bot.games.two_dice import moves
from bot.games.two_dice.character import Character, Track, slots
from bot.games.two_dice.dice import SIDES, Sides, sides_of
from bot.games.two_dice.limits import MOST_IN_SCENE
from bot.games.two_dice.rules import RULES
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.forms import Answers, Box, Form, Pick
from bot.ui.routes import Routes
from bot.ui.screen import Option

routes = Routes()

Wanted = Literal["create", "sheet", "edit", "list", "retire"]


@routes.handler("adventure.character")
async def character(call: Call, wanted: Wanted, typed: str | None = None) -> None:
    table = await call.table(RULES, ended=wanted in ("sheet", "list"))
    match wanted:
        case "create":
            await call.follow(to("adventure.create", table))
        case "sheet" if typed or len(own(table, call.actor)) == 1:
            await open_sheet(call, meant(table, call.actor, typed)[0].id)
        case "edit":
            await call.follow(to("adventure.edit", table, only(meant(table, call.actor, typed)).id))
        case "retire":
            await _retire(call, table, typed)
        case _:
            await open_cast(call)


async def _retire(call: Call, table: AdventureTable, typed: str | None) -> None:
    """NPCs go at once. A player's character goes by way of a form, which makes sure."""
    named = meant(table, call.actor, typed) if typed else []
    if named and named[0].who.npc:
        await call.move(table.id, moves.Retire(tuple(each.id for each in named)))
    else:
        await call.follow(to("adventure.retire", table, *(each.id for each in named)))


@routes.handler("adventure.sheet")
async def open_sheet(call: Call, character_id: int) -> None:
    table = await call.table(RULES, ended=True)
    shown = table.state.character(character_id)
    editable = not table.ended and (table.is_host(call.actor.user_id) or shown in own(table, call.actor))
    await call.reply.view(sheet.sheet(table, shown, editable=editable))


@routes.handler("adventure.cast")
async def open_cast(call: Call, page: int = 0) -> None:
    await call.reply.view(sheet.cast(await call.table(RULES, ended=True), page))


@routes.form("adventure.create")
def create_form(table: AdventureTable, actor: Actor) -> Form:
    def described(answers: Answers) -> tuple[str, Sides, Sides, str]:
        return answers["name"], sides_of(answers["action"]), sides_of(answers["approach"]), answers["looks"]

    if not table.is_host(actor.user_id):
        return Form(
            "Create a character", _fields(), lambda a: moves.Create(*described(a)), "player", then=show
        )
    many = Box("count", "How many?", "1", f"Up to {MOST_IN_SCENE}. Several are numbered.", limit=3)
    name, *rest = _fields(example="Goblin")
    return Form(
        "Create NPCs",
        [name, many, *rest],
        lambda answers: moves.CreateNpcs(*described(answers), answers.number("count")),
        "npc",
        then=show,
    )


@routes.form("adventure.edit")
def edit_form(table: AdventureTable, actor: Actor, character_id: int) -> Form:
    (edited,) = controlled(table, actor, [character_id])

    def move(answers: Answers) -> moves.Edit:
        action, approach = (
            sides_of(answers[key]) if answers.changed(key) else None for key in ("action", "approach")
        )
        return moves.Edit(edited.id, answers.edited("name"), action, approach, answers.edited("looks"))

    return Form(f"Edit {edited.label}", _fields(edited), move, then=show)


@routes.form("adventure.retire")
def retire_form(table: AdventureTable, actor: Actor, character_id: int | None = None) -> Form:
    among = playable(table, actor)
    chosen = controlled(table, actor, [character_id]) if character_id else among if len(among) == 1 else ()
    field = who_field("Who leaves the story?", among, chosen, "Their past stays in the log and the keepsake.")
    return Form("Retire", [field], lambda a: moves.Retire(who_answered(table.state, a, among)), then=show)


def _die_options(says: Mapping[int, str], track: Track) -> list[Option]:
    return [
        Option(f"{says[sides]} (d{sides})", str(sides), f"{slots(track, sides, sides)} {track.title()} slots")
        for sides in SIDES
    ]


def _fields(old: Character | None = None, example: str = "") -> list[Box | Pick]:
    name, looks = (old.who.name, old.looks) if old else ("", "")
    action, approach = (str(old.action_die), str(old.approach_die)) if old else ("", "")
    return [
        Box("name", "Name", name, example=example, limit=NAME_LIMIT),
        Pick(
            "action",
            "Action die: what are they like?",
            _die_options(words.ACTION_DIE, Track.WOUND),
            action,
            words.DIE_HINT,
        ),
        Pick(
            "approach",
            "Approach die: how do they go about it?",
            _die_options(words.APPROACH_DIE, Track.STRESS),
            approach,
        ),
        Box("looks", "Looks, manner and gear", looks, limit=PROSE_LIMIT, required=False, long=True),
    ]
