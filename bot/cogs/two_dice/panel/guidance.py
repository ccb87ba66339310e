"""What the panel says to do next: in full the first time, and briefly after that."""

from bot.games.two_dice.stages import Contest, Round
from bot.games.two_dice.state import Adventure
from bot.language import tr


def without_cast() -> str:
    return tr(
        "The Narrator sets the scene. Everyone else plays a character, who is two dice and nothing more.\n\n"
        "Press **Create a character** to join. For the Narrator, it makes NPCs.\n"
        "*“Two Dice” is our name for a ruleset that its designer posted publicly.*"
    )


def in_free_play(state: Adventure) -> str:
    if state.encounters or sum(not action.hidden for action in state.recent) > 5:
        return tr("Play on. When it's hard or risky, press a type or use `/act`.")
    return _with_types(
        tr(
            "Tell the story in chat. If it's hard or risky, press a type or use `/act`. "
            "One die in range succeeds, and two overwhelm."
        )
    )


def in_contest(contest: Contest, *, real_dice: bool) -> str:
    if contest.bout > 1:
        return tr("Only the tied roll again. To decline now is to concede.")
    if contest.number > 1 or real_dice:
        return _with_types(tr("Press a type to roll."))
    return _with_types(
        tr("Each side presses a type, which rolls at once, or declines. The best outcome wins.")
    )


def in_round(round_: Round, *, all_acted: bool, is_crowded: bool) -> str:
    if is_crowded or round_.encounter * round_.number > 1:
        return tr("All in. Over to the Narrator.") if all_acted else tr("One action each: press its type.")
    if all_acted:
        return tr("All the dice are in. Narrator: open your list, change what you like, and post it.")
    to_players = tr(
        "One action each, in any order: press its type and say what you try. "
        "Your Approach die is your initiative, and the lowest goes first."
    )
    if any(line.who.npc for line in round_.lines):
        return to_players
    return f"{to_players}\n" + tr("Narrator: the same buttons roll for your NPCs, unseen until you post.")


def _with_types(guidance: str) -> str:
    return f"{guidance}\n" + tr("💪 strength · 💬 talk and charm\n🏹 speed · 🔧 careful work")
