"""The Narrator's word on a roll: before it, after it, and revealing a hidden one."""

from bot.cogs.two_dice import buttons, log, markdown, words
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator, playable
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.text import PROSE_LIMIT
from bot.games.two_dice import acting, events, moves, openings
from bot.games.two_dice.action import Action
from bot.games.two_dice.dice import TYPE_NAMES, ActionType, Ruling
from bot.games.two_dice.rules import RULES
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import CharacterId, to, to_move
from bot.ui.message.forms import Answers, Box, Form, Note, Pick
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Menu, Row, Screen

routes = Routes()


@routes.form("adventure.ahead")
def ahead_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    among = playable(table, actor)

    def move(answers: Answers) -> moves.RuleAhead:
        return moves.RuleAhead(lookup.who_answered(table.state, answers, among), Ruling(answers["ruling"]))

    return Form(
        tr("Rule on the next roll"), [lookup.who_field(tr("Whose?"), among), buttons.ruling_field()], move
    )


@routes.form("adventure.rule")
def rule_form(table: AdventureTable, actor: Actor, character: CharacterId, number: int) -> Form:
    check_narrator(table, actor)
    action = acting.rulable_action(table.state, character, number)
    fields: list[Note | Pick] = [Note(markdown.action(action)), *_fields(action)]
    return Form(tr("Rule on a roll"), fields, lambda a: moves.Rule(character, number, *_changes(a)))


@routes.form("adventure.amend")
def amend_form(table: AdventureTable, actor: Actor, character: CharacterId) -> Form:
    check_narrator(table, actor)
    line = table.state.line(character)
    narration = Box(
        "narration", tr("Narration"), line.narration, limit=PROSE_LIMIT, required=False, long=True
    )
    return Form(
        line.who.label,
        [Note(markdown.action(line.final)), narration, *_fields(line.final)],
        lambda answers: moves.Amend(character, *_changes(answers), answers.edited("narration")),
        openings.moment(table.state),
    )


@routes.handler("adventure.rolls")
async def recent_rolls(call: Call, page: int = 0) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    actions = table.state.rulable[::-1]
    if not actions:
        raise Refusal("There is no roll to rule on. A Round's rolls are in the Narrator's list.")
    shown, page_buttons = one_page(actions, page, lambda number: to("adventure.rolls", table, number))
    rows: list[Row] = [Menu(tr("Rule on a roll…"), [_option(a, table, reveal=False) for a in shown])]
    if hidden := [_option(action, table, reveal=True) for action in shown if action.hidden]:
        rows.append(Menu(tr("Reveal a hidden roll…"), hidden))
    secret = [
        log.tell(events.Acted(action, "free")) for action in shown if action.hidden and action.by_player
    ]
    card = Card(tr("Players' secret rolls"), "\n\n".join(secret[:5]), colour=words.COLOUR) if secret else None
    await call.reply.private(Screen(tr("Recent rolls, newest first."), card, [*rows, *page_buttons]))


def _option(action: Action, table: AdventureTable, *, reveal: bool) -> Button:
    address = (
        to_move(table, moves.Reveal(*action.key)) if reveal else to("adventure.rule", table, *action.key)
    )
    who = tr("Reveal {name}", name=action.who.label) if reveal else action.who.label
    label = f"{who} · {TYPE_NAMES[action.type]} · {words.DEGREE[action.degree]}{markdown.if_by_hand(action)}"
    return Button(label, address, emoji="🙈" if action.hidden else "", hint=action.intent)


def _fields(action: Action) -> list[Pick]:
    return [
        buttons.ruling_field(action.ruling),
        buttons.type_field(action.type, tr("The dice stay as they fell.")),
    ]


def _changes(answers: Answers) -> tuple[Ruling | None, ActionType | None]:
    ruling, action_type = answers.edited("ruling"), answers.edited("type")
    return Ruling(ruling) if ruling else None, ActionType(action_type) if action_type else None
