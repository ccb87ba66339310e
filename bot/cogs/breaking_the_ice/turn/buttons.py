"""A Turn's buttons, drawn from the moves that the rules hold open: a row for each player, and a menu."""

from bot.cogs.breaking_the_ice import words
from bot.cogs.breaking_the_ice.couple import Couple
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Menu, Row
from bot.ui.message.text import clip

_MOST_IN_MENU = 4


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
    odds = couple.opens("Odds", "odds", emoji="🎲", hint=words.ODDS_HINT.format(**couple.needed))
    sheet, edit = couple.sheet_options()
    return [row for row in (*rows, second) if row], [sheet, odds, *first[5:], *first_more, *second_more, edit]


def gains(couple: Couple, turn: Turn) -> list[Button]:
    open_now, found = open_moves(couple.game, turn.active), []
    if moves.RaiseAttraction() in open_now:
        label = couple.label(turn.active, "Raise Attraction")
        found.append(couple.does(label, moves.RaiseAttraction(), SUCCESS))
    if moves.MakeCompatibility() in open_now:
        label = couple.label(turn.active, "Make a Compatibility")
        found.append(couple.opens(label, "compatibility", style=SUCCESS))
    return found


def _active(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> tuple[list[Button], list[Button]]:
    def label(text: str) -> str:
        return couple.label(turn.active, text)

    in_hand = gains(couple, turn)
    asking, more = _asking(couple, turn, open_now)
    row = [*in_hand, *asking]
    if moves.RollAttraction() in open_now:
        row.insert(0, couple.does("Roll Attraction", moves.RollAttraction(), PRIMARY, emoji="🌹"))
    if moves.AddTrait() in open_now:
        more.append(
            couple.opens(label("New Trait"), "trait", emoji="✨", hint="Something the scene has revealed")
        )
    if not turn.bonus and not turn.rerolled:
        ideas = couple.inspire("scene", hint="An idea for the scene")
        (more if turn.attraction else row).append(ideas)
    elif turn.rerolls_left:
        more.append(couple.inspire("mishap", hint="A mishap, to earn a Re-Roll"))
    address = to("date.stop", couple.table, step=RULES.step(couple.game, moves.Stop()))
    stop = Button(label("Stop"), address, hint="End the Turn with no gain")
    (row if turn.attraction and not in_hand and not turn.request else more).append(stop)
    return row, more


def _asking(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> tuple[list[Button], list[Button]]:
    row: list[Button] = []
    more: list[Button] = []
    on_trust, ready = couple.sheet.house_rules.on_trust, not turn.request
    if moves.Take() in open_now:
        label = couple.label(turn.active, "Take dice")
        style = PRIMARY if turn.attraction else SECONDARY
        take = couple.opens(label, "take", style=style, hint="Several at once, with what earned them")
        (row if ready else more).append(take)
    if couple.solo:
        return row, more
    if moves.Ask() in open_now:
        hint = (
            "Change the request that is waiting"
            if turn.request
            else "Ask the Guide for several awards at once"
        )
        ask = couple.opens(couple.label(turn.active, "Ask"), "ask", hint=hint)
        (row if ready and not on_trust else more).append(ask)
    if moves.AskRerolls() in open_now and not on_trust:
        label = couple.label(turn.active, "Ask for Re-Rolls")
        rerolls = couple.does(label, moves.AskRerolls(), hint="For every failed die")
        # A Turn that has changed hands is being played by post. Others can do without one more button.
        (row if ready and turn.exchanges else more).append(rerolls)
    return row, more


def _guide(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> tuple[list[Button], list[Button]]:
    on_trust = couple.sheet.house_rules.on_trust

    def label(text: str) -> str:
        """On trust these buttons are both players'."""
        return text if on_trust else couple.label(turn.guide, text)

    def does(text: str, move: moves.Move, *, main: bool = False) -> Button:
        return couple.does(label(text), move, PRIMARY if main and not on_trust else SECONDARY)

    row, more = [], []
    if moves.AwardBonus() in open_now:
        row.append(does("Bonus die", moves.AwardBonus(), main=True))
        more.append(couple.opens(label("Bonus die, with a reason"), "reason", "bonus", emoji="✨"))
    rerolls = [move for move in open_now if isinstance(move, moves.AwardRerolls)]
    if rerolls:
        row.append(does("Re-Roll", rerolls[0]))
        more += [does(f"Re-Roll {move.dice} dice", move) for move in rerolls[1:-1][:_MOST_IN_MENU]]
        more.append(couple.opens(label("Re-Roll, with a reason"), "reason", "reroll", emoji="🔁"))
    if len(rerolls) > 1:
        row.append(does(f"Re-Roll all {len(rerolls)}", rerolls[-1]))
    if moves.AcceptConflict() in open_now:
        row.append(does("Conflict dice" if on_trust else "Accept Conflict", moves.AcceptConflict()))
    affirming = [
        does(_joining(couple, turn, move.index), move, main=True)
        for move in open_now
        if isinstance(move, moves.AffirmCompatibility)
    ]
    row, more = [*row, *affirming[:1]], [*affirming[1:3], *more]
    return (_answers(couple, turn), row) if turn.request else (row, more)


def _answers(couple: Couple, turn: Turn) -> list[Button]:
    def label(text: str) -> str:
        return couple.label(turn.guide, text)

    return [
        couple.does(label("Grant"), moves.Grant(), PRIMARY),
        couple.opens(label("Trim"), "trim"),
        couple.does(label("Decline"), moves.Decline()),
    ]


def _joining(couple: Couple, turn: Turn, index: int) -> str:
    return (
        "Join in" if len(turn.to_affirm) == 1 else f"Join in: {clip(couple.sheet.compatibilities[index], 16)}"
    )
