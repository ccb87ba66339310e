"""The house rules, which the Narrator sets."""

from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, Tagged
from bot.games.two_dice import events, moves
from bot.games.two_dice.state import Adventure


def change(state: Adventure, seat: Seat, move: moves.SetHouseRules, dice: Dice) -> Outcome[Adventure]:
    happened: list[Tagged] = []
    if move.rollable_first is not None and move.rollable_first != state.rollable_first:
        state = replace(state, rollable_first=move.rollable_first)
        happened.append(events.RollableFirstSet(move.rollable_first))
    if move.approval_first is not None and move.approval_first != state.approval_first:
        state = replace(state, approval_first=move.approval_first)
        happened.append(events.ApprovalFirstSet(move.approval_first))
    if move.real_dice is not None and move.real_dice != state.real_dice:
        state = replace(state, real_dice=move.real_dice)
        happened.append(events.RealDiceSet(move.real_dice))
    if not happened:
        raise Refusal("That is how the house rules stand already.")
    return Outcome(state, happened)
