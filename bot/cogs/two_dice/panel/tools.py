"""The Narrator's private screen of tools."""

from collections.abc import Iterator

from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import Acting, FreePlay
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import Button, Screen, rows_of

routes = Routes()


@routes.handler("adventure.tools")
async def open_tools(call: Call) -> None:
    table = await call.table(RULES)
    if not table.is_lead(call.actor.user_id):
        raise Refusal(
            "These tools are for the Narrator, {player}. Yours are in the rest of the menu.",
            player=table.name_at(NARRATOR),
        )
    await call.reply.view(Screen("🎬 " + tr("Narrator's tools"), rows=rows_of(list(_tools(table)), 2)))


def _tools(table: AdventureTable) -> Iterator[Button]:
    """Those that have a use now. They are ten at most, which is all that five rows of two hold."""

    def tool(label: str, emoji: str, verb: str) -> Button:
        return Button(label, to(f"adventure.{verb}", table), emoji=emoji)

    state = table.state
    if isinstance(state.stage, FreePlay):
        yield tool(tr("Open a scene"), "🎬", "scene")
    elif isinstance(state.stage, Acting) and any(character.who.npc for character in state.waiting):
        yield tool(tr("Roll for NPCs"), "👺", "npc_actions")
    elif state.contest:
        yield Button(tr("Call off the Contest"), to_move(table, moves.CallOff()), emoji="🚫")
    if state.characters:
        yield tool(tr("Call for a roll"), "📣", "call")
        yield tool(tr("Rule on the next roll"), "🔮", "ahead")
    if state.rulable:
        yield tool(tr("Recent rolls"), "🙈", "rolls")
    if state.characters:
        yield tool(tr("Deal harm"), "🩸", "harm")
    if any(character.marks for character in state.characters):
        yield tool(tr("Heal"), "🌿", "heal")
    yield tool(tr("Notes"), "📝", "notes")
    yield tool(tr("Offstage"), "🎭", "offstage")
    yield Button(tr("House rules"), to("table.options", table), emoji="⚙️")
