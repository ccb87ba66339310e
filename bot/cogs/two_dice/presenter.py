"""Two Dice as the shared screens see it."""

from collections.abc import Sequence
from typing import Any, cast

from bot.cogs.two_dice import log, panel, records, telling
from bot.cogs.two_dice.choosing import AdventureTable
from bot.cogs.two_dice.keepsake import keepsake
from bot.engine.change import Change
from bot.engine.events import Entry
from bot.games.protocol import Tagged
from bot.games.two_dice import events, moves
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import InRound
from bot.ui.presenter import Panel, Record
from bot.ui.text import clip, plain


class TwoDicePresenter:
    rules = RULES
    prefix = "adventure"

    def panel(self, table: AdventureTable) -> Panel:
        return panel.panel(table)

    def trace(self, table: AdventureTable) -> str:
        return panel.heading(table.state)

    def records(self, change: Change[Any]) -> Sequence[Record]:
        return list(records.records(change))

    def tell(self, table: AdventureTable, event: Tagged) -> str:
        return log.tell(cast(events.Event, event))

    def proposal(self, table: AdventureTable, move: Tagged) -> str:
        """Only a Contest within a Round is ever proposed."""
        assert isinstance(move, moves.StartContest)
        parties = telling.names(c.who for c in table.state.characters if c.id in move.characters)
        stakes = f" ({plain(move.stakes)})" if move.stakes else ""
        return f"let this Round's rolls decide a Contest between {clip(parties, 400)}{stakes}"

    def left_untold(self, table: AdventureTable) -> str:
        stage = table.state.stage
        if not (isinstance(stage, InRound) and table.state.unposted):
            return ""
        return f"Round {stage.round.number} has actions that are not posted. `/round resolve` posts them."

    def keepsake(self, table: AdventureTable, entries: Sequence[Entry]) -> str:
        return keepsake(table, entries)
