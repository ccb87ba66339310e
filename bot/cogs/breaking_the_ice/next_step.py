"""`/date next`: the caller's obvious next step. It never discards anything, and never decides for anyone."""

from bot.engine.table import Table
from bot.games.breaking_the_ice import dates, moves, setup, webs
from bot.games.breaking_the_ice import stages as at
from bot.games.protocol import Seat
from bot.ui.message.address import Address, to, to_move

_FORMS = {
    "tone": "tone",
    "names": "describe",
    "traits": "traits",
    "conflicts": "conflict",
    "setting": "setting",
}


def next_step(table: Table[at.Game], seats: tuple[Seat, ...]) -> Address | None:
    """The button that it amounts to, or `None` if the panel should be brought down instead."""
    game, stage = table.state, table.state.stage
    if not seats or table.paused or table.body.proposal:
        return None
    match stage:
        case at.Tone() | at.Setting():
            return to(f"date.{_FORMS[stage.kind]}", table)
        case at.Names() | at.Traits() | at.Conflicts():
            due = [who for who in setup.unfinished(game) if who in seats]
            return to(f"date.{_FORMS[stage.kind]}", table, due[0]) if due else None
        case at.Webs(to_paste=(_, *_)):
            due = [who for who in stage.to_paste if who in seats]
            return to("date.web", table, due[0]) if due else None
        case at.Webs():
            due = [seat for seat in seats if webs.webs_awaiting(game.sheet, seat)]
            return to("date.words", table, due[0]) if due else None
        case at.BetweenTurns() if stage.played < dates.USUAL_TURNS:
            return to_move(table, moves.NextTurn(roll=True))
        case at.BeforeSecondDate():
            return to_move(table, moves.NextTurn(roll=True))
        case at.EndOfDate():
            return to_move(table, moves.RollLevels())
        case at.Doubts():
            begin = to_move(table, moves.BeginLastDate(roll=True))
            return begin if game.sheet.doubts else to("date.doubts", table)
        case at.FinalLevels():
            return to_move(table, moves.RollFinalLevels())
        case at.Ending() if not all(map(stage.answered_for, seats)):
            return to("date.answers", table)
    return None
