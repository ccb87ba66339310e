"""A Turn's buttons, drawn from the moves that the rules hold open: a row for each player, and a menu."""

from bot.cogs.breaking_the_ice.couple import Couple
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trc, trn
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Menu, Row
from bot.ui.message.text import clip

_MOST_REROLL_OPTIONS = 4


def controls(couple: Couple, turn: Turn) -> tuple[list[Row], list[Button]]:
    active, guide = open_moves(couple.game, turn.active), open_moves(couple.game, turn.guide)
    active_row, active_more = _active_buttons(couple, turn, set(map(type, active)))
    guide_row, guide_more = _guide_buttons(couple, turn, guide)
    if not couple.solo and not turn.request:
        giver = turn.guide if turn.with_guide else turn.active
        hand_over = couple.move_button(tr("Over to you"), moves.HandOver())
        (active_row if giver == turn.active or len(guide_row) == 5 else guide_row).append(hand_over)
    rows: list[Row] = [active_row[:5]]
    shown = [move for move in active if isinstance(move, moves.ShowCompatibility)]
    if shown:
        options = [
            couple.move_button(couple.sheet.compatibilities[move.index], move, emoji="💞") for move in shown
        ]
        rows.append(Menu(couple.label(turn.active, tr("Bring in a Compatibility…")), options))
    sheet, edit = couple.sheet_options()
    more = [sheet, _odds_button(couple), *active_row[5:], *active_more, *guide_more, edit]
    return [row for row in (*rows, guide_row) if row], more


def gain_buttons(couple: Couple, turn: Turn, open_types: set[type]) -> list[Button]:
    found = []
    if moves.RaiseAttraction in open_types:
        label = couple.label(turn.active, tr("Raise Attraction"))
        found.append(couple.move_button(label, moves.RaiseAttraction(), SUCCESS))
    if moves.MakeCompatibility in open_types:
        label = couple.label(turn.active, tr("Make a Compatibility"))
        found.append(couple.button(label, "compatibility", style=SUCCESS))
    return found


def _active_buttons(couple: Couple, turn: Turn, open_types: set[type]) -> tuple[list[Button], list[Button]]:
    def label(text: str) -> str:
        return couple.label(turn.active, text)

    gains = gain_buttons(couple, turn, open_types)
    asking, more = _request_buttons(couple, turn, open_types)
    row = [*gains, *asking]
    if moves.RollAttraction in open_types:
        row.insert(0, couple.move_button(tr("Roll Attraction"), moves.RollAttraction(), PRIMARY, emoji="🌹"))
    if moves.AddTrait in open_types:
        more.append(
            couple.button(
                label(tr("New Trait")), "trait", emoji="✨", hint=tr("Something the scene has revealed")
            )
        )
    if not turn.bonus and not turn.rerolled:
        ideas = couple.inspire_button("scene", hint=tr("An idea for the scene"))
        (more if turn.attraction else row).append(ideas)
    elif turn.rerolls_left:
        more.append(couple.inspire_button("mishap", hint=tr("A mishap, to earn a Re-Roll")))
    address = to("date.stop", couple.table, step=RULES.step(couple.game, moves.Stop()))
    stop = Button(label(trc("button", "Stop")), address, hint=tr("End the Turn with no gain"))
    (row if turn.attraction and not gains and not turn.request else more).append(stop)
    return row, more


def _request_buttons(couple: Couple, turn: Turn, open_types: set[type]) -> tuple[list[Button], list[Button]]:
    row: list[Button] = []
    more: list[Button] = []
    on_trust, ready = couple.sheet.house_rules.on_trust, not turn.request
    if moves.Take in open_types:
        label = couple.label(turn.active, tr("Take dice"))
        style = PRIMARY if turn.attraction else SECONDARY
        take = couple.button(label, "take", style=style, hint=tr("Several at once, with what earned them"))
        (row if ready else more).append(take)
    if couple.solo:
        return row, more
    if moves.Ask in open_types:
        hint = (
            tr("Change the request that is waiting")
            if turn.request
            else tr("Ask the Guide for several awards at once")
        )
        ask = couple.button(couple.label(turn.active, trc("button", "Ask")), "ask", hint=hint)
        (row if ready and not on_trust else more).append(ask)
    if moves.AskRerolls in open_types and not on_trust:
        label = couple.label(turn.active, tr("Ask for Re-Rolls"))
        rerolls = couple.move_button(label, moves.AskRerolls(), hint=tr("For every failed die"))
        # A Turn that has changed hands is being played by post. Others can do without one more button.
        (row if ready and turn.exchanges else more).append(rerolls)
    return row, more


def _guide_buttons(
    couple: Couple, turn: Turn, open_now: list[moves.Move]
) -> tuple[list[Button], list[Button]]:
    on_trust, open_types = couple.sheet.house_rules.on_trust, set(map(type, open_now))

    def label(text: str) -> str:
        """On trust these buttons are both players'."""
        return text if on_trust else couple.label(turn.guide, text)

    def award(text: str, move: moves.Move, *, main: bool = False) -> Button:
        return couple.move_button(label(text), move, PRIMARY if main and not on_trust else SECONDARY)

    row, more = [], []
    if moves.AwardBonus in open_types:
        row.append(award(tr("Bonus die"), moves.AwardBonus(), main=True))
        more.append(couple.button(label(tr("Bonus die, with a reason")), "reason", "bonus", emoji="✨"))
    rerolls = [move for move in open_now if isinstance(move, moves.AwardRerolls)]
    if rerolls:
        row.append(award(trc("button", "Re-Roll"), rerolls[0]))
        more += [
            award(trn("Re-Roll {n} die", "Re-Roll {n} dice", move.dice), move)
            for move in rerolls[1:-1][:_MOST_REROLL_OPTIONS]
        ]
        more.append(couple.button(label(tr("Re-Roll, with a reason")), "reason", "reroll", emoji="🔁"))
    if len(rerolls) > 1:
        row.append(award(trn("Re-Roll {n}", "Re-Roll all {n}", len(rerolls)), rerolls[-1]))
    if moves.AcceptConflict in open_types:
        row.append(award(tr("Conflict dice") if on_trust else tr("Accept Conflict"), moves.AcceptConflict()))
    affirming = [
        award(_join_in_label(couple, turn, move.index), move, main=True)
        for move in open_now
        if isinstance(move, moves.AffirmCompatibility)
    ]
    row, more = [*row, *affirming[:1]], [*affirming[1:3], *more]
    return (_answer_buttons(couple, turn), row) if turn.request else (row, more)


def _answer_buttons(couple: Couple, turn: Turn) -> list[Button]:
    def label(text: str) -> str:
        return couple.label(turn.guide, text)

    return [
        couple.move_button(label(trc("button", "Grant")), moves.Grant(), PRIMARY),
        couple.button(label(trc("button", "Trim")), "trim"),
        couple.move_button(label(trc("button", "Decline")), moves.Decline()),
    ]


def _join_in_label(couple: Couple, turn: Turn, index: int) -> str:
    if len(turn.to_affirm) == 1:
        return tr("Join in")
    return tr("Join in: {compatibility}", compatibility=clip(couple.sheet.compatibilities[index], 16))


def _odds_button(couple: Couple) -> Button:
    house = couple.sheet.house_rules
    hint = trn(
        "The chance of {n} Success for Attraction, and of {for_compatibility} for a Compatibility",
        "The chance of {n} Successes for Attraction, and of {for_compatibility} for a Compatibility",
        house.for_attraction,
        for_compatibility=house.for_compatibility,
    )
    return couple.button(tr("Odds"), "odds", emoji="🎲", hint=hint)
