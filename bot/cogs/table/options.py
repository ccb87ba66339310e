"""House rules: seeing them and changing them, whichever the game."""

from typing import Any

from bot.engine.change import Change
from bot.engine.dice import TrialDice
from bot.engine.play.referee import Referee
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal, Tagged
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import UnknownAddress, to
from bot.ui.message.forms import Answers, Form, Pick
from bot.ui.message.screen import PRIMARY, Button, Card, Field, Option, Screen
from bot.ui.message.text import plain
from bot.ui.panel.house_rules import HouseRule, in_force
from bot.ui.panel.presenter import Presenter

routes = Routes()


@routes.handler("table.options")
async def show(call: Call) -> None:
    await call.reply.view(_screen(call, await call.table(ended=True)))


@routes.form("table.house_rules", with_presenter=True)
def form(presenter: Presenter, table: Table[Any], actor: Actor) -> Form:
    if not (rules := presenter.house_rules(table)):
        raise UnknownAddress
    if obstacle := _obstacle(presenter, table, actor):
        raise obstacle

    def move(answers: Answers) -> Tagged:
        if any(answers[rule.key] not in rule.choices for rule in rules):
            raise UnknownAddress
        chosen = (rule for rule in rules if rule.proposed or answers.changed(rule.key))
        if not (changed := {r.key: answers[r.key] for r in chosen if answers[r.key] != r.value}):
            raise Refusal("You left every house rule as it was.")
        return presenter.change_house_rules(table, changed)

    return Form(tr("House rules"), [_pick(rule) for rule in rules], move, then=_changed)


def _obstacle(presenter: Presenter, table: Table[Any], actor: Actor) -> Refusal | None:
    """Why the actor can change no rule now, if so. Only the game knows, so this tries the changes."""
    if actor.user_id in table.users and not table.is_lead(actor.user_id):
        return Refusal("Only the {lead} sets the house rules.", lead=table.rules.lead_title)
    obstacle = None
    for rule in presenter.house_rules(table):
        for value in rule.choices.keys() - {rule.value}:
            try:
                Referee(table, TrialDice()).decide(
                    actor, presenter.change_house_rules(table, {rule.key: value})
                )
            except Refusal as refusal:
                obstacle = refusal
            else:
                return None
    return obstacle


def _pick(rule: HouseRule) -> Pick:
    options = [Option(label, value) for value, label in rule.choices.items()]
    return Pick(rule.key, rule.name, options, rule.proposed or rule.value, rule.meaning)


async def _changed(call: Call, change: Change[Any]) -> None:
    if call.from_private and call.reply.can_update:
        await call.reply.update(call.reply.done if call.reply.pending else _screen(call, change.table))
    await call.publish(change)


def _screen(call: Call, table: Table[Any]) -> Screen:
    if not (rules := call.presenter(table).house_rules(table)):
        raise Refusal("{game} has no house rules.", game=table.rules.name)
    card = Card(tr("House rules"), fields=[Field(str(rule), rule.meaning) for rule in rules])
    text = (
        tr("This table plays with house rules.")
        if in_force(rules)
        else tr("This table plays by the usual rules.")
    )
    if table.ended or call.actor.user_id not in table.users:
        return Screen(text, card)
    if obstacle := _obstacle(call.presenter(table), table, call.actor):
        return Screen(f"{text} {plain(str(obstacle))}", card)
    return Screen(text, card, [[Button(tr("Change…"), to("table.house_rules", table), PRIMARY)]])
