"""Asking for the faces of real dice, and reading them as people type them."""

import re

from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.protocol import Refusal
from bot.games.text import normalized, tidy
from bot.games.two_dice.acting import next_dice
from bot.games.two_dice.character import Character
from bot.language import tr
from bot.ui.message.forms import Box
from bot.ui.message.text import clip

LONGEST = 30

# Only these may come between, since "2d6", "5 or 6" and "56" do not plainly name two faces.
_FACES = re.compile(
    r"[(\[]? ?(\d\d?)(?: ?(?:[-–,、;./+&|]|,? ?and|et|e|y) ?| )(\d\d?) ?[)\].]?", re.IGNORECASE
)


def box(table: AdventureTable, character: Character | None) -> list[Box]:
    """The form's box, `rolled`, if the house rule is on. It names the dice of a `character` who is known."""
    if not table.state.real_dice:
        return []
    if character:
        first, second = (f"d{sides}" for sides in next_dice(table.state, character))
        hint = tr(
            "Action {action_die}, then Approach {approach_die}. Leave it empty and I roll.",
            action_die=first,
            approach_die=second,
        )
    else:
        hint = tr("One character's Action die, then their Approach die. Leave it empty and I roll.")
    return [Box("rolled", tr("Real dice"), hint=hint, example="5 6", limit=LONGEST, required=False)]


def faces(text: str) -> tuple[int, int] | None:
    """For `moves.Act.rolled`. With no text there are none, and the bot rolls."""
    if not (text := tidy(text)):
        return None
    if found := _FACES.fullmatch(normalized("NFKC", text)):
        return int(found[1]), int(found[2])
    raise Refusal(
        "I cannot read “{typed}” as two faces. Type them like 5 6, with the Action die first.",
        typed=clip(text, LONGEST),
    )
