"""Choosing prompts for "Inspire me"."""

from collections.abc import Mapping, Sequence
from random import Random

from bot.language import Text

SHOWN = 3


def pick_prompts(
    prompts: Sequence[Text], facts: Mapping[str, Sequence[str]], chance: Random | None = None
) -> list[str]:
    """A few of the prompts whose {blanks} the facts can fill, filled.

    One that quotes the players comes first, if there is one: their own words spark the most.
    """
    chance = chance or Random()
    known = {blank: chance.choice(texts) for blank, texts in facts.items() if any(texts)}
    usable = [prompt for prompt in prompts if known.keys() >= prompt.blank_names]
    chance.shuffle(usable)
    quoting = [prompt for prompt in usable if "“{" in prompt.template][:1]
    return [prompt(**known) for prompt in dict.fromkeys([*quoting, *usable])][:SHOWN]
