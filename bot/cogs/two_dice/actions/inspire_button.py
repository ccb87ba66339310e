"""The "Inspire me" button at a complication."""

from collections.abc import Iterator, Sequence

from bot.cogs.two_dice import words
from bot.cogs.two_dice.actions.inspiration import inspire
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.engine.visibility import events_seen, viewpoint
from bot.games.protocol import Refusal, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.limits import Count
from bot.games.two_dice.rules import RULES
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Card, Field, Screen
from bot.ui.message.text import plain

routes = Routes()

_MOST_CHARACTERS = 3


def inspire_row(
    table: AdventureTable, happened: Sequence[Tagged], shown: Sequence[Action] = ()
) -> list[Button]:
    """The button names the move just made, so the log answers it however long ago that was.

    A roll that was `shown` earlier has its own.
    """
    new = {action.key for action in _with_complications(happened)} - {action.key for action in shown}
    address = to("adventure.inspire", table, table.version)
    return [Button(tr("Inspire me"), address, emoji="💡")] if new else []


@routes.handler("adventure.inspire")
async def inspire_me(call: Call, version: Count) -> None:
    table = await call.table(RULES)
    seat = viewpoint(table, call.actor.user_id)
    entries = await call.engine.log(table, version, version)
    actions = _with_complications([event for entry in entries for event in events_seen(table, entry, seat)])
    if not actions:
        raise Refusal("That roll has no complication to tell.")
    fields = [
        Field(plain(action.who.label), "\n".join(f"- {plain(idea)}" for idea in inspire(action)))
        for action in actions[:_MOST_CHARACTERS]
    ]
    again = Button(tr("Other ideas"), to("adventure.inspire", table, version), emoji="💡")
    text = "💡 " + tr("Take one, twist one, or ignore them all.")
    await call.reply.private(Screen(text, Card(fields=fields, colour=words.COLOUR), [[again]]))


def _with_complications(happened: Sequence[Tagged]) -> list[Action]:
    actions = {action.key: action for event in happened for action in _actions(event)}
    return [action for action in actions.values() if action.complications]


def _actions(event: Tagged) -> Iterator[Action]:
    """A struck action's complications are ignored."""
    match event:
        case events.Acted() | events.Ruled() | events.Revealed():
            yield event.action
        case events.LinePosted(line) if not line.struck:
            yield line.action
        case events.RoundPosted():
            yield from (line.action for line in event.lines[event.already :] if not line.struck)
