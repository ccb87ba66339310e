"""The panel's menu, which everyone sees, and the private screen that holds a player's rarer moves."""

from collections.abc import Iterator

from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.engine.table import Actor
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import Acting, FreePlay, InRound
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Screen, rows_of

routes = Routes()


def options(table: AdventureTable) -> list[Button]:
    """Five, beside the five of every game. Anything new belongs on one of the two private screens."""

    def option(label: str, emoji: str, hint: str, verb: str, *args: object) -> Button:
        return Button(label, to(f"adventure.{verb}", table, *args), emoji=emoji, hint=hint)

    stage = table.state.stage
    others = (
        tr("Join or leave the Round, the cast, being away")
        if isinstance(stage, InRound)
        else tr("The cast, being away, house rules")
    )
    return [
        option(tr("My sheet"), "🧾", tr("Dice, tracks and odds"), "character", "sheet"),
        option(tr("Journal"), "📓", tr("What the party knows and carries"), "journal"),
        option(tr("Start a Contest"), "⚖️", tr("Two or more characters compete"), "contest")
        if isinstance(stage, FreePlay)
        else option(tr("Side roll"), "🎲", tr("One that does not count here"), "act", None, True),
        option(tr("Other moves"), "👥", others, "other_moves"),
        option(tr("Narrator's tools"), "🎬", tr("Calls, scenes, notes, harm and rulings"), "tools"),
    ]


@routes.handler("adventure.other_moves")
async def other_moves(call: Call) -> None:
    buttons = list(_other_moves(await call.table(RULES), call.actor))
    await call.reply.view(Screen(tr("What else would you like to do?"), rows=rows_of(buttons, 2)))


def _other_moves(table: AdventureTable, actor: Actor) -> Iterator[Button]:
    state, stage = table.state, table.state.stage
    theirs = state.characters if table.is_lead(actor.user_id) else lookup.own(table, actor)
    if isinstance(stage, InRound):
        if lookup.offstage(table, actor) or any(each.id not in stage.round.cast for each in theirs):
            yield Button(tr("Join the Round"), to("adventure.join", table, True), emoji="➕")
        if any(each.id in stage.round.cast for each in theirs):
            yield Button(tr("Leave the Round"), to("adventure.join", table, False), emoji="➖")
    if theirs and isinstance(stage, Acting):
        yield Button(tr("Start a Contest"), to("adventure.contest", table), emoji="⚖️")
    if not isinstance(stage, FreePlay):
        yield Button(tr("Create a character"), to("adventure.create", table), emoji="✨")
    yield Button(tr("The cast"), to("adventure.cast", table), emoji="👥")
    if actor.user_id in table.users:
        yield Button(tr("Away, or back"), to("adventure.away", table), emoji="💤")
    yield Button(tr("House rules"), to("table.options", table), emoji="⚙️")
