"""The smallest game that uses all of the protocol, for testing the engine and the shared screens."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.engine.table import Sitter
from bot.games.protocol import Outcome, Refusal, record
from bot.games.text import Phrase, required
from bot.ui.address import to, to_move
from bot.ui.call import Call, name_of
from bot.ui.feature import Cog, Feature
from bot.ui.forms import Box, Form
from bot.ui.presenter import Panel
from bot.ui.routes import Routes
from bot.ui.screen import Button, Card
from bot.ui.text import plain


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


class TallyRules:
    """Two seats take turns to throw a die. Either writes the motto. Both must agree to finish."""

    key, name, hosts, joint_writing = "tally", "Tally", frozenset({0, 1}), True
    state_type, move_type, event_type = Tally, Throw | Write | Finish, Throw | Write | Finish

    def start(self, title):
        return Tally()

    def apply(self, state, seat, move, dice):
        if isinstance(move, Write):
            return Outcome(replace(state, motto=required(move.motto, "The motto")), [move])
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
        return self.hosts if isinstance(move, Finish) else frozenset()

    def seats_newcomer(self, move):
        return False

    def awaited(self, state):
        return frozenset({len(state.faces) % 2})

    rolling = awaited

    def rewind(self, current, earlier):
        return earlier

    def seen_by(self, state, seat):
        return state

    def event_seen_by(self, state, event, seat):
        return event

    def dice_told(self, event):
        return ()

    def forget(self, state, seat):
        return Outcome(state, [])

    def words_about(self, event, seat):
        return ()


RULES = TallyRules()
routes = Routes()


@routes.form("tally.motto")
def motto_form(table, actor):
    return Form("Motto", [Box("motto", "Motto", table.state.motto, limit=400)], lambda a: Write(a["motto"]))


class TallyPresenter:
    rules, prefix = RULES, "tally"

    def panel(self, table):
        buttons = [
            Button("Throw", to_move(table, Throw())),
            Button("Motto", to("tally.motto", table)),
            Button("Finish", to_move(table, Finish())),
        ]
        return Panel(self.trace(table), Card("Tally", plain(table.state.motto)), [buttons])

    def trace(self, table):
        return f"{len(table.state.faces)} thrown."

    def records(self, change):
        return []

    def tell(self, table, event):
        return event.kind

    def proposal(self, table, move):
        return "finish"

    def left_untold(self, table):
        return ""

    def keepsake(self, table, entries):
        return f"<p>{len(entries)} moves</p>"


class TallyCog(Cog):
    @app_commands.command()
    async def tally(self, interaction: discord.Interaction, partner: discord.User):
        call = Call.of(interaction)
        sitters = [
            Sitter(call.actor.user_id, call.actor.name),
            Sitter(partner.id, name_of(partner), call.actor.at),
        ]
        await call.publish(await call.engine.open(interaction.id, RULES, call.actor, sitters, Tally()))


FEATURE = Feature([TallyCog], [routes], TallyPresenter())
