"""`/character` at an adventure: reading sheets, and retiring characters."""

from typing import Literal

from bot.cogs.two_dice.characters import lookup, sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable, own, playable
from bot.engine.table import Actor
from bot.games.two_dice import moves
from bot.games.two_dice.rules import RULES
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import CharacterId, to
from bot.ui.message.forms import Form

routes = Routes()

Wanted = Literal["create", "sheet", "edit", "list", "retire"]


@routes.handler("adventure.character")
async def character(call: Call, wanted: Wanted, typed: str | None = None) -> None:
    table = await call.table(RULES, ended=wanted in ("sheet", "list", "edit"))
    match wanted:
        case "create":
            await call.follow(to("adventure.create", table))
        case "sheet" if typed or len(own(table, call.actor)) == 1:
            await open_sheet(call, lookup.characters_named(table, call.actor, typed, anywhere=True)[0].id)
        case "edit":
            edited = lookup.single(lookup.characters_named(table, call.actor, typed, anywhere=True))
            await call.follow(to("adventure.edit", table, edited.id))
        case "retire":
            await _retire(call, table, typed)
        case _:
            await open_cast(call)


async def _retire(call: Call, table: AdventureTable, typed: str | None) -> None:
    """NPCs go at once. For a player's character, a form asks for confirmation."""
    named = lookup.characters_named(table, call.actor, typed, anywhere=True) if typed else []
    if named and named[0].who.npc:
        await call.move(table.id, moves.Retire(tuple(each.id for each in named)))
    else:
        await call.follow(to("adventure.retire", table, *(each.id for each in named)))


@routes.handler("adventure.sheet")
async def open_sheet(call: Call, character_id: CharacterId) -> None:
    table = await call.table(RULES, ended=True)
    await call.reply.view(
        await sheet.private_sheet(call, table, lookup.character_seen(table, call.actor, character_id))
    )


@routes.handler("adventure.cast")
async def open_cast(call: Call, page: int = 0) -> None:
    await call.reply.view(sheet.cast(await call.table(RULES, ended=True), call.actor, page))


@routes.form("adventure.retire")
def retire_form(table: AdventureTable, actor: Actor, character_id: int | None = None) -> Form:
    among = playable(table, actor)
    chosen = (
        lookup.controlled(table, actor, [character_id]) if character_id else among if len(among) == 1 else ()
    )
    field = lookup.who_field(
        tr("Who leaves the story?"), among, chosen, tr("Their past stays in the log and the keepsake.")
    )
    return Form(tr("Retire"), [field], lambda a: moves.Retire(lookup.who_answered(table.state, a, among)))
