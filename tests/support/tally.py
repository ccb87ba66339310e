"""The smallest whole game, for testing the engine and the shared screens."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.engine.table import Sitter
from bot.games.protocol import Outcome, Refusal, Rules, record
from bot.games.text import Phrase, required
from bot.language import Text
from bot.ui.feature import Cog, Feature
from bot.ui.incoming.call import Call, name_of
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to, to_move
from bot.ui.message.forms import Box, Form
from bot.ui.message.rule_book import RuleBook, Topic
from bot.ui.message.screen import Button, Card
from bot.ui.message.text import plain
from bot.ui.panel.presenter import Panel, Presenter, proposer


@record
class Tally:
    faces: tuple[int, ...] = ()
    motto: Phrase = ""


@record
class Throw:
    kind: Literal["throw"] = "throw"


@record
class Write:
    motto: Phrase
    kind: Literal["write"] = "write"


@record
class Finish:
    kind: Literal["finish"] = "finish"


class TallyRules(Rules):
    """Two seats take turns to throw a die. Either writes the motto. Both must agree to finish."""

    key, name, lead_seats, joint_writing = "tally", "Tally", frozenset({0, 1}), True
    state_type, move_type, event_type = Tally, Throw | Write | Finish, Throw | Write | Finish

    def start(self, title):
        return Tally()

    def apply(self, state, seat, move, dice):
        if isinstance(move, Write):
            return Outcome(
                replace(
                    state, motto=required(move.motto, Text("The motto is blank. Write something there."))
                ),
                [move],
            )
        if isinstance(move, Finish):
            return Outcome(state, [move], ends=True)
        if seat not in self.awaited(state):
            raise Refusal("It is not your throw.")
        face = dice.roll(6, f"throw {len(state.faces)}", seat)
        return Outcome(replace(state, faces=(*state.faces, face)), [move])

    def open_moves(self, state, seat):
        return [Write(""), Finish(), *([Throw()] if seat in self.awaited(state) else [])]

    def step(self, state, move):
        return "" if isinstance(move, Write) else str(len(state.faces))

    def must_agree(self, state, seat, move):
        return self.lead_seats if isinstance(move, Finish) else frozenset()

    def awaited(self, state):
        return frozenset({len(state.faces) % 2})


RULES = TallyRules()
routes = Routes()


@routes.form("tally.motto")
def motto_form(table, actor):
    return Form("Motto", [Box("motto", "Motto", table.state.motto, limit=400)], lambda a: Write(a["motto"]))


class TallyPresenter(Presenter):
    rules, prefix, start_command = RULES, "tally", "/tally"

    def panel(self, table):
        buttons = [
            Button("Throw", to_move(table, Throw())),
            Button("Motto", to("tally.motto", table)),
            Button("Finish", to_move(table, Finish())),
        ]
        return Panel(f"{len(table.state.faces)} thrown.", Card("Tally", plain(table.state.motto)), [buttons])

    def tell(self, table, event):
        return event.kind

    def proposal(self, table, move):
        return f"{proposer(table)} proposes to finish."


class TallyCog(Cog):
    help_section = "tally"

    @app_commands.command(description="Start a tally")
    async def tally(self, interaction: discord.Interaction, partner: discord.User):
        call = Call.of(interaction)
        sitters = [
            Sitter(call.actor.user_id, call.actor.name),
            Sitter(partner.id, name_of(partner), call.actor.at),
        ]
        await call.publish(await call.engine.open(interaction.id, RULES, call.actor, sitters, Tally()))


_THROWING = Topic("tally", Text("Throwing"), Text("Whose go"), [Text("Take turns.")])
RULE_BOOK = RuleBook("Tally", Text("Throw a die in turns."), "", 0, [_THROWING])
FEATURE = Feature([TallyCog], [routes], TallyPresenter(), RULE_BOOK)
