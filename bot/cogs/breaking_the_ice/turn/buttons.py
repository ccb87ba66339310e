"""A Turn's controls, drawn from the moves that the rules hold open. Only the usual ones are in sight."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.turn import rewarding
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.open_moves import open_moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import tr, trc, trn
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Row

_MOST_COMPATIBILITIES = 6
"""In the menu. The next one takes the place of each that is used."""


def controls(couple: Couple, turn: Turn) -> tuple[list[Row], list[Button]]:
    """The rows, and what goes in the menu."""
    active, guide = open_moves(couple.game, turn.active), open_moves(couple.game, turn.guide)
    gains, giving = gain_buttons(couple, turn), _giving_buttons(couple, turn, guide)
    stop, ideas = _stop_button(couple, turn), _idea_buttons(couple, turn)
    rows: list[Row] = [rewarding.menu(couple, turn)] if moves.Reward() in guide else []
    if turn.request:
        rows += [_answer_buttons(couple), gains]
    elif turn.successes >= couple.sheet.house_rules.for_compatibility:  # Spare Successes are lost.
        rows = [gains or [stop]]
    elif not turn.attraction:
        roll = couple.move_button(tr("Roll Attraction"), moves.RollAttraction(), PRIMARY, emoji="🌹")
        rows += [[roll, *ideas[:1]], gains]
    elif turn.is_rewarded:
        rows += [giving[:2], gains or [stop]]
    else:
        example = ideas[:1] if _is_first(turn) else []
        rows += [[*giving[:1], *example], gains]
    shown = [button for row in rows if isinstance(row, list) for button in row]
    sheet, edit = couple.sheet_options()
    rest = [*_active_options(couple, turn, active), *giving, *_reason_options(couple, guide), *ideas, stop]
    more = [sheet, _odds_button(couple), *(button for button in rest if button not in shown), edit]
    return [row for row in rows if row], more


def gain_buttons(couple: Couple, turn: Turn) -> list[Button]:
    found, open_now = [], open_moves(couple.game, turn.active)
    if moves.RaiseAttraction() in open_now:
        label = couple.label(turn.active, tr("Raise Attraction"))
        found.append(couple.move_button(label, moves.RaiseAttraction(), SUCCESS))
    if moves.MakeCompatibility() in open_now:
        label = couple.label(turn.active, tr("Make a Compatibility"))
        found.append(couple.button(label, "compatibility", style=SUCCESS))
    return found


def _giving_buttons(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> list[Button]:
    """The usual one comes first, and is highlighted once there is a post to reward."""
    found: list[tuple[str, moves.Move]] = []
    if moves.AwardBonus() in open_now:
        found.append((tr("Give a Bonus die"), moves.AwardBonus()))
    if failed := turn.rerolls_left:
        found.append((tr("Give a Re-Roll"), moves.AwardRerolls()))
    if failed > 1:
        found.append((trn("Give {n} Re-Roll", "Give {n} Re-Rolls", failed), moves.AwardRerolls(failed)))
    is_due = turn.guide in couple.table.awaited or couple.solo or couple.sheet.house_rules.on_trust
    styles = (PRIMARY if is_due else SECONDARY, SECONDARY, SECONDARY)
    return [couple.move_button(*pair, style) for pair, style in zip(found, styles, strict=False)]


def _answer_buttons(couple: Couple) -> list[Button]:
    return [
        couple.move_button(trc("dice", "Give them"), moves.Grant(), PRIMARY),
        couple.button(trc("dice", "Give some"), "trim"),
        couple.move_button(trc("button", "Decline"), moves.Decline()),
    ]


def _stop_button(couple: Couple, turn: Turn) -> Button:
    address = to("date.stop", couple.table, step=RULES.step(couple.game, moves.Stop()))
    return Button(couple.label(turn.active, tr("End the Turn")), address, hint=tr("With no gain"))


def _is_first(turn: Turn) -> bool:
    return (turn.date, turn.number) == (1, 1)


def _idea_buttons(couple: Couple, turn: Turn) -> list[Button]:
    found = []
    if not turn.bonus and not turn.rerolled:
        found.append(couple.inspire_button("scene", hint=tr("An idea for the scene")))
    elif turn.rerolls_left:
        found.append(couple.inspire_button("mishap", hint=tr("A mishap, to earn a Re-Roll")))
    if turn.date == 1:
        example = couple.button(tr("See an example"), "example", hint=tr("How a Turn goes"))
        found.insert(0 if _is_first(turn) else len(found), example)
    return found


def _active_options(couple: Couple, turn: Turn, open_now: list[moves.Move]) -> Iterator[Button]:
    if moves.Reward() in open_now:
        hint = tr("Several at once, with what earned them")
        yield couple.button(tr("Take dice, and tell why"), "take", emoji="✨", hint=hint)
    if not couple.solo and moves.Ask() in open_now:
        hint = (
            tr("Change the request that is waiting") if turn.request else tr("Say what your post has earned")
        )
        yield couple.button(couple.label(turn.active, tr("Ask for dice")), "ask", emoji="🙋", hint=hint)
    if not couple.solo and not turn.request:
        hint = tr("Tell your partner that it is their go")
        yield couple.move_button(tr("Hand over, with a ping"), moves.HandOver(), emoji="🔔", hint=hint)
    if moves.AddTrait() in open_now:
        hint = tr("Something the scene has revealed")
        yield couple.button(couple.label(turn.active, tr("New Trait")), "trait", emoji="✨", hint=hint)
    unused = [move for move in open_now if isinstance(move, moves.ShowCompatibility)]
    for move in unused[:_MOST_COMPATIBILITIES]:
        label = tr("Bring in “{compatibility}”", compatibility=couple.sheet.compatibilities[move.index])
        hint = tr("The Active Player's die for this Compatibility")
        yield couple.move_button(label, move, emoji="💞", hint=hint)


def _reason_options(couple: Couple, open_now: list[moves.Move]) -> Iterator[Button]:
    if moves.AwardBonus() in open_now:
        yield couple.button(tr("Bonus die, with a reason"), "reason", "bonus", emoji="✨")
    if moves.AwardRerolls() in open_now:
        yield couple.button(tr("Re-Roll, with a reason"), "reason", "reroll", emoji="🔁")


def _odds_button(couple: Couple) -> Button:
    house = couple.sheet.house_rules
    hint = trn(
        "The chance of {n} Success for Attraction, and of {for_compatibility} for a Compatibility",
        "The chance of {n} Successes for Attraction, and of {for_compatibility} for a Compatibility",
        house.for_attraction,
        for_compatibility=house.for_compatibility,
    )
    return couple.button(tr("Odds"), "odds", emoji="🎲", hint=hint)
