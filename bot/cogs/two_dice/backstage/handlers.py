"""Bringing NPCs on, sending them off, and opening scenes."""

from bot.cogs.two_dice.backstage import screens
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.text import PROSE_LIMIT
from bot.games.two_dice import backstage, moves
from bot.games.two_dice.character import Character
from bot.games.two_dice.limits import TITLE_LIMIT
from bot.games.two_dice.rules import RULES
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.forms import Answers, Box, Form, Pick

routes = Routes()

_SEND_OFF_HINT = Text("They keep their marks, and you can bring them on again.")


@routes.handler("adventure.offstage")
async def open_offstage(call: Call, page: int = 0) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    await call.reply.view(screens.offstage(table, page))


@routes.handler("adventure.bring_on")
async def bring_on(call: Call) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    waiting = table.state.offstage
    groups = {c.who.name for c in waiting if f"{screens.GROUP}{c.id}" in call.values}
    ids = tuple(c.id for c in waiting if str(c.id) in call.values or c.who.name in groups)
    if not ids:
        await call.reply.view(
            screens.offstage(table, notice=tr("They are no longer offstage, so nothing was done."))
        )
        return
    await call.move(table.id, moves.BringOn(ids))


@routes.form("adventure.send_off")
def send_off_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    if not (among := _npcs(table)):
        raise Refusal("No NPC is in play.")
    field = lookup.who_field(tr("Who goes offstage?"), among, hint=_SEND_OFF_HINT())
    return Form(
        tr("Send NPCs off"),
        [field],
        lambda a: moves.SendOff(lookup.who_answered(table.state, a, among)),
    )


async def open_scene(call: Call, title: str | None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if title is None:
        await call.follow(to("adventure.scene", table))
    else:
        await call.move(table.id, moves.OpenScene(title))


@routes.form("adventure.scene")
def scene_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    state, present = table.state, _npcs(table)
    backstage.check_between_scenes(state)
    fields: list[Box | Pick] = [
        Box("title", tr("Title"), example=tr("The toll bridge"), limit=TITLE_LIMIT, required=False),
        Box("opening", tr("Opening paragraph"), limit=PROSE_LIMIT, required=False, long=True),
    ]
    if state.offstage:
        fields.append(lookup.who_field(tr("Who enters?"), state.offstage, key="entering", required=False))
    if present:
        hint = _SEND_OFF_HINT()
        fields.append(
            lookup.who_field(tr("Who goes offstage?"), present, (), hint, key="leaving", required=False)
        )

    def move(answers: Answers) -> moves.OpenScene:
        entering = lookup.who_answered(state, answers, state.offstage, "entering")
        leaving = lookup.who_answered(state, answers, present, "leaving")
        return moves.OpenScene(answers["title"], answers["opening"], entering, leaving)

    return Form(tr("Scene {number}", number=state.scenes + 1), fields, move, str(state.scenes))


def _npcs(table: AdventureTable) -> list[Character]:
    return [character for character in table.state.characters if character.who.npc]
