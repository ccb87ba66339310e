"""Rolling an action, from `/act` or from the panel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, picking, sheet, telling, words
from bot.cogs.two_dice.choosing import (
    AdventureTable,
    check_narrator,
    controlled,
    meant,
    own,
    playable,
    who_answered,
    who_field,
)
from bot.cogs.two_dice.showing import play_pressed, show
from bot.engine.effect import Stale, in_play
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.games.two_dice import moves, openings
from bot.games.two_dice.acting import seen_type
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import Acting, Contest
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.forms import Answers, Box, Form, Note, Pick
from bot.ui.routes import Routes
from bot.ui.screen import PRIMARY, Button, Card, Option, Screen

routes = Routes()


async def act(
    call: Call, action_type: ActionType | None, intent: str, typed: str | None, *, hidden: bool, aside: bool
) -> None:
    table = await call.table(RULES)
    in_play(table)
    if hidden:
        check_narrator(table, call.actor)
    awaited = [] if aside or typed else [c for c in own(table, call.actor) if c in table.state.waiting]
    one_kind = len({character.who.name for character in awaited}) == 1
    acting = awaited if one_kind else _yet_to_act(table, meant(table, call.actor, typed), aside=aside)
    ids = tuple(c.id for c in controlled(table, call.actor, [character.id for character in acting]))
    if await _owes_first(call, table, acting):
        return
    move = moves.Act(ids, action_type or ActionType.FORCE, intent, hidden, False if aside else None)
    if action_type:
        await show(call, await call.play(table.id, move))
    else:
        await call.reply.private(_offer(table, call.actor, acting, move))


async def _owes_first(call: Call, table: AdventureTable, acting: Sequence[Character]) -> bool:
    """Puts an owed pick in front of someone who tries to roll without it."""
    if owing := next((character for character in acting if character.owed), None):
        prompt = picking.prompt(table, owing, owing.owed[0])
        await call.reply.private(replace(prompt, text=f"{words.OWES}\n{prompt.text}"))
    return owing is not None


def _yet_to_act(table: AdventureTable, group: Sequence[Character], *, aside: bool) -> list[Character]:
    """A group's name means those of it who are awaited, if any are."""
    return [character for character in group if character in table.state.waiting and not aside] or list(group)


def _offer(table: AdventureTable, actor: Actor, acting: Sequence[Character], move: moves.Act) -> Screen:
    first, step = acting[0], RULES.step(table.state, move)
    bound = None if table.is_host(actor.user_id) else seen_type(table.state, first)
    facts = (first.id, len(acting) > 1, move.hidden, move.counts is False)
    row = [
        Button(
            f"{each.title()} {buttons.chance(first, each)}",
            to("adventure.offer", table, each, *facts, step=step),
            PRIMARY,
            words.TYPE_EMOJI[each],
            disabled=bound not in (None, each),
        )
        for each in ActionType
    ]
    # The intent is too long for a button, so it waits in the footer, which shows no markup.
    fields = [telling.as_field(sheet.type_odds(first, each)) for each in ActionType]
    card = Card(fields=fields, footer=tidy(move.intent), colour=words.COLOUR)
    question = f"Which type of action for {telling.names(c.who for c in acting)}?"
    return Screen(words.BOUND.format(bound.title()) if bound else question, card, [row])


@routes.handler("adventure.offer")
async def take_offer(
    call: Call, action_type: ActionType, character_id: int, group: bool, hidden: bool, aside: bool
) -> None:
    table, message = await call.table(RULES), call.interaction.message
    acting = [table.state.character(character_id)]
    if group:
        like = [c for c in table.state.characters if c.who.npc and c.who.name == acting[0].who.name]
        acting = _yet_to_act(table, like, aside=aside)
    intent = message.embeds[0].footer.text if message and message.embeds else None
    ids = tuple(character.id for character in acting)
    await play_pressed(call, moves.Act(ids, action_type, intent or "", hidden, False if aside else None))


@routes.handler("adventure.roll")
async def roll(call: Call, action_type: ActionType) -> None:
    """The panel's four buttons. A Contest has its stakes already, so there one press rolls."""
    table = await call.table(RULES)
    mine = [character for character in own(table, call.actor) if character in table.state.waiting]
    if len(own(table, call.actor)) == 1 and await _owes_first(call, table, own(table, call.actor)):
        return
    if not isinstance(table.state.stage, Contest) or len(mine) != 1 or not call.address.step:
        await call.follow(replace(call.address, verb="adventure.act"))
        return
    moment = (call.address.undos, call.address.step)

    def intent(now: AdventureTable) -> moves.Act:
        if moment != (now.body.undos, openings.moment(now.state)):
            raise Stale("The game has moved on since that button was drawn.")
        return moves.Act((mine[0].id,), action_type, counts=True)

    await call.move(table.id, intent)


@routes.form("adventure.act")
def act_form(
    table: AdventureTable,
    actor: Actor,
    action_type: ActionType | None,
    aside: bool = False,
    counted: bool = False,
    shown: int | None = None,
) -> Form:
    """`counted` and `shown` say how it stood on opening: whether the roll would count, and whose it was."""
    state, is_narrator = table.state, table.is_host(actor.user_id)
    counts = isinstance(state.stage, Acting | Contest) and not aside
    if counted and not counts:
        raise Stale("The rolls closed while your form was open.")
    among = [c for c in (_able(table, actor) if counts else playable(table, actor)) if shown in (None, c.id)]
    if not among:
        raise Stale("That character has acted, or left, since your form opened.")
    mine = [character for character in own(table, actor) if character in among]
    sole = among[0] if len(among) == 1 and mine else None
    fields: list[Box | Pick | Note] = []
    if action_type and sole:
        fields.append(Note(sheet.type_odds(sole, action_type)))
    if not sole:
        npcs = [character for character in mine if character.who.npc and character in state.waiting]
        fields.append(
            who_field("Who acts?", among, npcs or mine[: not is_narrator], "Each rolls their own dice.")
        )
    if not action_type:
        fields.append(buttons.type_field())
    fields.append(Box("intent", "What do they try?", example=words.INTENT_EXAMPLE, required=False))
    if is_narrator and not counts:
        options = [Option("Everyone", "open"), Option("Only me, until I reveal it", "hidden")]
        fields.append(Pick("seen", "Who sees the roll?", options, "open"))

    def move(answers: Answers) -> moves.Act:
        ids = (sole.id,) if sole and not answers["who"] else who_answered(state, answers, among)
        chosen = action_type or ActionType(answers["type"])
        return moves.Act(ids, chosen, answers["intent"], answers["seen"] == "hidden", counts)

    title = telling.joined(
        sole.label if sole else "", action_type.title() if action_type else "Side roll", by=": "
    )
    as_opened = (action_type, aside, counts, sole.id if sole else None)
    return Form(title, fields, move, openings.moment(state), then=show, args=as_opened)


def _able(table: AdventureTable, actor: Actor) -> list[Character]:
    """Those whose roll would count. To act in a Round is also to join it."""
    state, mine = table.state, playable(table, actor)
    able = [character for character in mine if character in state.waiting]
    if not able and isinstance(state.stage, Acting) and not table.is_host(actor.user_id):
        acted = {line.who.id for line in state.stage.round.lines}
        able = [character for character in mine if character.id not in acted]
    if not able:
        scene = "Contest" if state.contest else "Round"
        raise Refusal(f"This {scene} is not waiting for a roll of yours. /act makes a side roll.")
    if all(character.owed for character in able):
        raise Refusal(f"{able[0].label} owes a number first. Press “Pick a number” on the panel.")
    return able
