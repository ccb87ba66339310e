"""A Turn's buttons, drawn from the moves that the rules hold open: a row for each player, and a menu."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.turn_state import Turn
from bot.ui.screen import PRIMARY, SECONDARY, SUCCESS, Button, Menu, Row
from bot.ui.text import clip

_MOST_IN_MENU = 5


def controls(couple: Couple, turn: Turn) -> tuple[list[Row], list[Button]]:
    active, guide = open_moves(couple.game, turn.active), open_moves(couple.game, turn.guide)
    first, first_more = _active(couple, turn, active)
    second, second_more = _guide(couple, turn, guide)
    if not couple.solo and not turn.request:
        giver = turn.guide if turn.with_guide else turn.active
        handing = couple.does("Over to you", moves.HandOver())
        (first if giver == turn.active or len(second) == 5 else second).append(handing)
    rows: list[Row] = [first[:5]]
    shown = [move for move in active if isinstance(move, moves.ShowCompatibility)]
    if shown:
        options = [couple.does(couple.sheet.compatibilities[move.index], move, emoji="💞") for move in shown]
        rows.append(Menu(couple.label(turn.active, "Bring in a Compatibility…"), options))
    odds = couple.opens("Odds", "odds", emoji="🎲", hint="The chance of 3 and of 4 Successes")
    sheet, edit = couple.sheet_options()
    return [row for row in (*rows, second) if row], [sheet, odds, *first[5:], *first_more, *second_more, edit]


def _active(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> tuple[list[Button], list[Button]]:
    def label(text: str) -> str:
        return couple.label(turn.active, text)

    row: list[Button] = []
    more: list[Button] = []
    if moves.RollAttraction() in open_now:
        row.append(couple.does("Roll Attraction", moves.RollAttraction(), PRIMARY, emoji="🌹"))
    if may_gain := moves.RaiseAttraction() in open_now:
        row.append(couple.does(label("Raise Attraction"), moves.RaiseAttraction(), SUCCESS))
    if moves.MakeCompatibility() in open_now:
        row.append(couple.opens(label("Make a Compatibility"), "compatibility", style=SUCCESS))
    if moves.Ask() in open_now and not couple.solo:
        ask = couple.opens(label("Ask"), "ask", hint="Ask the Guide for several awards at once")
        (row if turn.attraction and not turn.request else more).append(ask)
    if moves.AddTrait() in open_now:
        more.append(
            couple.opens(label("New Trait"), "trait", emoji="✨", hint="Something the scene has revealed")
        )
    if not turn.attraction:
        row.append(couple.inspire("scene"))
    elif turn.rerolls_left:
        more.append(couple.inspire("mishap", hint="A mishap, to earn a Re-Roll"))
    stop = couple.does(label("Stop"), moves.Stop(), hint="End the Turn with no gain")
    (row if turn.attraction and not may_gain and not turn.request else more).append(stop)
    return row, more


def _guide(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> tuple[list[Button], list[Button]]:
    def does(text: str, move: moves.Move, *, main: bool = False) -> Button:
        return couple.does(couple.label(turn.guide, text), move, PRIMARY if main else SECONDARY)

    row, more = [], []
    if moves.AwardBonus() in open_now:
        row.append(does("Bonus die", moves.AwardBonus(), main=True))
        more.append(
            couple.opens(couple.label(turn.guide, "Bonus die, with a reason"), "reason", "bonus", emoji="✨")
        )
    rerolls = [move for move in open_now if isinstance(move, moves.AwardRerolls)]
    if rerolls:
        row.append(does("Re-Roll", rerolls[0]))
        more += [does(f"Re-Roll {move.dice} dice", move) for move in rerolls[1:-1][:_MOST_IN_MENU]]
        more.append(
            couple.opens(couple.label(turn.guide, "Re-Roll, with a reason"), "reason", "reroll", emoji="🔁")
        )
    if len(rerolls) > 1:
        row.append(does(f"Re-Roll all {len(rerolls)}", rerolls[-1]))
    if moves.AcceptConflict() in open_now:
        row.append(does("Accept Conflict", moves.AcceptConflict()))
    affirming = [
        does(_joining(couple, turn, move.index), move, main=True)
        for move in open_now
        if isinstance(move, moves.AffirmCompatibility)
    ]
    row, more = [*row, *affirming[:1]], [*affirming[1:3], *more]
    if moves.Grant() not in open_now:
        return row, more
    trim = couple.opens(couple.label(turn.guide, "Trim"), "trim")
    return [does("Grant", moves.Grant(), main=True), trim, does("Decline", moves.Decline())], row


def _joining(couple: Couple, turn: Turn, index: int) -> str:
    return (
        "Join in" if len(turn.to_affirm) == 1 else f"Join in: {clip(couple.sheet.compatibilities[index], 16)}"
    )
