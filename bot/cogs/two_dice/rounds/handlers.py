"""Starting, joining and leaving Contests and Rounds."""

from collections.abc import Callable, Sequence

from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator, own, playable
from bot.cogs.two_dice.rounds.narrators_list import narrators_list
from bot.engine.play.unagreed import reopening
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice import moves, openings
from bot.games.two_dice.character import Character
from bot.games.two_dice.limits import MOST_IN_SCENE
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import InRound
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.moves import make_pressed
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import CharacterId, UnknownAddress, to
from bot.ui.message.forms import Answers, Box, Form, Pick

routes = Routes()


@routes.form("adventure.contest")
def contest_form(table: AdventureTable, actor: Actor) -> Form:
    state, mine = table.state, playable(table, actor)
    in_round = isinstance(state.stage, InRound)
    among = state.named(state.on_stage) if in_round and state.on_stage else state.characters
    if len(among) < 2:
        raise Refusal("A Contest needs at least two characters. /character create makes more.")
    hint = tr("This Round's rolls decide it.") if in_round else tr("Two or more. Each can decline.")
    alone = moves.StartContest(tuple(c.id for c in mine if len(mine) == 1))
    shown, *_ = *reopening(table, actor.user_id, moves.StartContest), alone
    fields = [
        lookup.who_field(tr("Who competes?"), among, [c for c in among if c.id in shown.characters], hint),
        Box(
            "stakes", tr("Over what?"), shown.stakes, example=tr("Who reaches the door first"), required=False
        ),
    ]

    def move(answers: Answers) -> moves.StartContest:
        return moves.StartContest(lookup.who_answered(state, answers, among), answers["stakes"])

    return Form(tr("Start a Contest"), fields, move, openings.moment(state))


async def start_contest(call: Call, typed: str | None, stakes: str) -> None:
    """Players who name only their rivals are in it themselves."""
    table = await call.table(RULES)
    if typed is None:
        if stakes:
            raise Refusal("Name the rivals in the characters option too, or leave both out for a form.")
        await call.follow(to("adventure.contest", table))
        return
    ids, mine = lookup.ids_named(table, call.actor, typed), playable(table, call.actor)
    if len(mine) == 1 and mine[0].id not in ids:
        ids = (mine[0].id, *ids)
    await call.move(table.id, moves.StartContest(ids, stakes))


@routes.handler("adventure.decline")
async def decline(call: Call) -> None:
    table = await call.table(RULES)
    among = _may_decline(table, call.actor)
    if len(among) == 1 and among[0] in own(table, call.actor):
        await make_pressed(call, moves.Decline((among[0].id,)))
    else:
        await call.follow(to("adventure.decline_for", table, step=call.address.step))


@routes.form("adventure.decline_for")
def decline_form(table: AdventureTable, actor: Actor) -> Form:
    state, among = table.state, _may_decline(table, actor)
    fields = [lookup.who_field(tr("Who declines?"), among)]
    return Form(
        tr("Decline"),
        fields,
        lambda a: moves.Decline(lookup.who_answered(state, a, among)),
        openings.moment(state),
    )


def _may_decline(table: AdventureTable, actor: Actor) -> list[Character]:
    if table.state.contest and (among := [c for c in playable(table, actor) if c in table.state.waiting]):
        return among
    raise Refusal("No Contest is waiting for you, so there is nothing to decline.")


async def start_rounds(call: Call, typed: str | None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if typed:  # Naming an offstage NPC brings them on.
        ids = lookup.ids_named(table, call.actor, typed, anywhere=True)
    else:
        ids = tuple(character.id for character in playable(table, call.actor))
    if typed is None and len(ids) > MOST_IN_SCENE:
        await call.follow(to("adventure.rounds", table))
    else:
        await call.move(table.id, moves.StartRounds(ids))


@routes.form("adventure.rounds")
def rounds_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    among = playable(table, actor)
    chosen = among if len(among) <= MOST_IN_SCENE else [c for c in among if not c.who.npc][:MOST_IN_SCENE]
    fields = [lookup.who_field(tr("Who takes part?"), among, chosen, tr("Anyone can join or leave later."))]
    return Form(tr("Start Rounds"), *_with_entrances(table, actor, fields, among, moves.StartRounds))


def _with_entrances(
    table: AdventureTable,
    actor: Actor,
    fields: list[Box | Pick],
    among: Sequence[Character],
    make: type[moves.StartRounds | moves.Join],
) -> tuple[list[Box | Pick], Callable[[Answers], moves.Move]]:
    """`fields` with a choice of those offstage, and the move for everyone who is chosen."""
    state, waiting = table.state, lookup.offstage(table, actor)
    if waiting:
        fields = [
            *fields,
            lookup.who_field(tr("Who enters from offstage?"), waiting, key="entering", required=False),
        ]

    def move(answers: Answers) -> moves.Move:
        entering = lookup.who_answered(state, answers, waiting, "entering")
        return make((*lookup.who_answered(state, answers, among), *entering))

    return fields, move


@routes.handler("adventure.join")
async def join(call: Call, joining: bool) -> None:
    table = await call.table(RULES)
    among = _may_join_or_leave(table, call.actor, joining=joining)
    if len(among) == 1 and not table.is_lead(call.actor.user_id):
        await call.move(table.id, (moves.Join if joining else moves.StepOut)((among[0].id,)))
    else:
        await call.follow(to("adventure.join_for", table, joining))


@routes.form("adventure.join_for")
def join_form(table: AdventureTable, actor: Actor, joining: bool) -> Form:
    among = _may_join_or_leave(table, actor, joining=joining)
    if not joining:
        field = lookup.who_field(tr("Who?"), among)
        return Form(
            tr("Leave the Round"),
            [field],
            lambda a: moves.StepOut(lookup.who_answered(table.state, a, among)),
        )
    fields = (
        [lookup.who_field(tr("Who?"), among, required=not lookup.offstage(table, actor))] if among else []
    )
    return Form(tr("Join the Round"), *_with_entrances(table, actor, fields, among, moves.Join))


def _may_join_or_leave(table: AdventureTable, actor: Actor, *, joining: bool) -> list[Character]:
    cast = table.state.in_round().round.cast
    among = [character for character in playable(table, actor) if (character.id in cast) != joining]
    if among or (joining and lookup.offstage(table, actor)):
        return among
    if joining:
        raise Refusal("Everyone you play is in the Round already.")
    raise Refusal("Nobody you play is in the Round.")


@routes.handler("adventure.take_out")
async def take_out(call: Call, by: CharacterId | None) -> None:
    """The menu holds only ids, since 25 whole addresses would leave the list no room in its message."""
    if not (len(call.values) == 1 and call.values[0].isdecimal()):
        raise UnknownAddress
    await make_pressed(call, moves.TakeOut((int(call.values[0]),), by))


@routes.handler("adventure.list")
async def open_list(call: Call, page: int = 0, chosen: CharacterId | None = None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    await call.reply.view(narrators_list(table, page, chosen))


async def end_rounds(call: Call) -> None:
    """Never posts or discards an action unasked."""
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if table.state.unposted:
        notice = tr("These actions are not posted yet. **Post and end** tells them and closes the Round.")
        await call.reply.private(narrators_list(table, notice=notice))
        return

    def intent(now: AdventureTable) -> moves.PostRound:
        if now.state.unposted:
            raise Refusal("Someone has just acted. /round resolve shows the list.")
        return moves.PostRound(last=True)

    await call.move(table.id, intent)
