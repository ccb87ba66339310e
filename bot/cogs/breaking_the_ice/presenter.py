"""Breaking the Ice as the shared screens see it."""

from collections.abc import Callable, Sequence

from bot.cogs.breaking_the_ice import date_panels, dice_text, records, setup_panels, telling, turn_panel
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.keepsake import keepsake
from bot.engine.change import Change
from bot.engine.events import Entry
from bot.engine.table import Table
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import BetweenTurns, EndOfDate, Game, Saves
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Tagged
from bot.ui.presenter import Panel, Record

_PANELS: dict[str, Callable[[Couple], Panel]] = {
    "tone": setup_panels.tone,
    "names": setup_panels.names,
    "webs": setup_panels.word_webs,
    "traits": setup_panels.traits,
    "conflicts": setup_panels.conflicts,
    "setting": setup_panels.setting,
    "opening": date_panels.opening,
    "turn": turn_panel.panel,
    "between_turns": date_panels.between_turns,
    "end_of_date": date_panels.end_of_date,
    "saves": date_panels.saves,
    "doubts": date_panels.doubts,
    "final_levels": date_panels.final_levels,
    "ending": date_panels.ending,
}
_TRACES = setup_panels.STAGES | {
    "opening": "The first Date",
    "doubts": "Before Date 3",
    "final_levels": "Final Levels",
    "ending": "The ending",
}


class DatePresenter:
    rules = RULES
    prefix = "date"

    def panel(self, table: Table[Game]) -> Panel:
        draw = date_panels.closed if table.ended else _PANELS[table.state.stage.kind]
        return draw(Couple(table))

    def trace(self, table: Table[Game]) -> str:
        match stage := table.state.stage:
            case Turn():
                dice = dice_text.by_kind(stage) or "the scene opens"
                return f"Date {stage.date}, Turn {stage.number} · {dice}"
            case BetweenTurns():
                return f"Date {stage.date}, after Turn {stage.played}"
            case EndOfDate():
                return f"The end of Date {stage.date}"
            case Saves():
                return f"After Date {stage.date} · {dice_text.faces(stage.dice)}"
        return _TRACES[stage.kind]

    def records(self, change: Change[Game]) -> Sequence[Record]:
        return records.records(change)

    def tell(self, table: Table[Game], event: Tagged) -> str:
        return telling.tell(Couple(table), event)

    def proposal(self, table: Table[Game], move: Tagged) -> str:
        return telling.proposal(Couple(table), move)

    def left_untold(self, table: Table[Game]) -> str:
        return ""

    def keepsake(self, table: Table[Game], entries: Sequence[Entry]) -> str:
        return keepsake(table, entries)
