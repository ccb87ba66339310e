"""Calling for a roll, answering the call, and withdrawing it."""

from bot.cogs.two_dice import buttons, markdown
from bot.cogs.two_dice.actions import real_dice
from bot.cogs.two_dice.actions.handlers import prompt_if_owing
from bot.cogs.two_dice.calls import screens, text
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator, playable
from bot.engine.play.effect import in_play
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice import calls, moves, openings
from bot.games.two_dice.character import Character
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.roll_call import RollCall
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.forms import Answers, Box, Form, Input, Note, Pick
from bot.ui.message.screen import Option

routes = Routes()

_ANY_TYPE = "any"
_MOST_SHOWN = 4


async def command(
    call: Call, typed: str | None, action_type: ActionType | None, intent: str, ruling: Ruling | None
) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if not (typed or action_type or intent or ruling):
        await call.follow(to("adventure.call", table))
        return
    ids = lookup.ids_named(table, call.actor, typed) if typed else tuple(c.id for c in _party(table.state))
    if not ids:
        raise Refusal("No player's character can roll just now. Name someone in the characters option.")
    await call.move(table.id, moves.CallForRoll(ids, action_type, intent, ruling or Ruling.AS_ROLLED))


def _party(state: Adventure) -> list[Character]:
    return [c for c in state.characters if not (c.who.npc or state.sits_out(c))]


@routes.form("adventure.call")
def call_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    among, types = playable(table, actor), buttons.type_field()
    any_type = Option(tr("Any type"), _ANY_TYPE, tr("Each player chooses"))
    fields: list[Input] = [
        lookup.who_field(tr("Who rolls?"), among, _party(table.state)),
        Box("intent", tr("What for?"), example=tr("Keep your footing on the ice"), required=False),
        Pick(types.key, types.label, [any_type, *types.options], _ANY_TYPE),
        buttons.ruling_field(Ruling.AS_ROLLED),
    ]

    def move(answers: Answers) -> moves.CallForRoll:
        action_type = None if answers["type"] == _ANY_TYPE else ActionType(answers["type"])
        ids = lookup.who_answered(table.state, answers, among)
        return moves.CallForRoll(ids, action_type, answers["intent"], Ruling(answers["ruling"]))

    return Form(tr("Call for a roll"), fields, move)


@routes.handler("adventure.answer")
async def answer(call: Call, number: int, action_type: ActionType) -> None:
    """One press rolls for all who are the presser's to roll. The Narrator is asked about anyone else."""
    table, step = await call.table(RULES), call.address.step
    in_play(table)
    mine = _theirs_to_roll(table, call.actor, _still_open(table, number, step))
    if not mine and table.is_lead(call.actor.user_id):
        await call.follow(to("adventure.answer_form", table, number, action_type, False, step=step))
    elif not await prompt_if_owing(call, table, mine):

        def intent(now: AdventureTable) -> moves.Act:
            asked = _still_open(now, number, step)
            if rolling := _theirs_to_roll(now, call.actor, asked):
                return moves.Act(tuple(c.id for c in rolling), action_type, counts=False)
            raise _not_called(now, asked)

        await call.move(table.id, intent)


@routes.form("adventure.answer_form")
def answer_form(
    table: AdventureTable, actor: Actor, number: int, action_type: ActionType | None, by_hand: bool
) -> Form:
    """For what one press cannot say: the faces of real dice, or for which player the Narrator rolls."""
    state, asked, is_narrator = table.state, _still_open(table, number), table.is_lead(actor.user_id)
    mine = _theirs_to_roll(table, actor, asked)
    among = state.named(asked.characters) if is_narrator else mine
    if not among:
        raise _not_called(table, asked)
    if action_type not in (None, *asked.types):  # Another call has taken its number since an undo.
        raise Refusal(calls.CLOSED)
    if by_hand and not state.real_dice:
        raise Refusal("The Narrator has switched real dice off. Answer the call with its other buttons.")
    sole = mine[0] if by_hand and len(among) == 1 and mine else None
    hint = tr("Choose a player's character only if that player is not here.") if is_narrator else ""
    fields: list[Input | Note] = [
        Note(text.terms(asked)),
        *([] if sole else [lookup.who_field(tr("Who rolls?"), among, hint=hint)]),
        *([] if action_type else [buttons.type_field()]),
        *(real_dice.box(table, sole) if by_hand else []),
    ]

    def move(answers: Answers) -> moves.Act:
        ids = (sole.id,) if sole and not answers["who"] else lookup.who_answered(state, answers, among)
        if not set(ids) <= set(asked.characters):
            raise _not_called(table, asked)
        chosen = action_type or ActionType(answers["type"])
        return moves.Act(ids, chosen, counts=False, rolled=real_dice.faces(answers["rolled"]))

    return Form(sole.label if sole else tr("Answer the call"), fields, move, openings.call_step(asked))


@routes.handler("adventure.calls")
async def show_again(call: Call) -> None:
    """The panel's button, for when a call's own message has scrolled away."""
    table = await call.table(RULES)
    if not table.state.calls:
        raise Refusal(calls.CLOSED)
    theirs = [asked for asked in table.state.calls if _theirs_to_roll(table, call.actor, asked)]
    shown = table.state.calls if table.is_lead(call.actor.user_id) or not theirs else theirs
    for asked in shown[-_MOST_SHOWN:]:
        await call.reply.private(screens.prompt(table, asked))


@routes.handler("adventure.withdraw")
async def withdraw(call: Call, number: int) -> None:
    table, step = await call.table(RULES), call.address.step
    check_narrator(table, call.actor)
    await call.move(table.id, lambda now: moves.WithdrawCall(_still_open(now, number, step).number))


def _still_open(table: AdventureTable, number: int, step: str | None = None) -> RollCall:
    """A call's buttons outlast the undo of other moves, since its message is not drawn again."""
    asked = table.state.find_call(number)
    if asked is None or step not in (None, openings.call_step(asked)):
        raise Refusal(calls.CLOSED)
    return asked


def _theirs_to_roll(table: AdventureTable, actor: Actor, asked: RollCall) -> list[Character]:
    """The Narrator's are the NPCs, and those for whom the game does not wait."""
    state, seats = table.state, table.seats_of(actor.user_id)
    called = state.named(asked.characters)
    if table.is_lead(actor.user_id):
        return [c for c in called if c.who.seat in seats or state.sits_out(c)]
    mine = [character for character in called if character.who.seat in seats]
    return [character for character in mine if not state.awaits_approval(character)] or mine


def _not_called(table: AdventureTable, asked: RollCall) -> Refusal:
    return Refusal(
        "That call waits for {names}, and for no roll of yours. /act makes a roll of your own.",
        names=markdown.labels(c.who for c in table.state.named(asked.characters))[:8],
    )
