"""House rules as the shared screens see them. A game keeps their values in its state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.language import tr, trc
from bot.ui.message.text import labelled


def on_or_off() -> dict[str, str]:
    return {"off": trc("house rule", "Off"), "on": trc("house rule", "On")}


@dataclass(frozen=True)
class HouseRule:
    key: str
    """Names the rule in forms that are open, so it never changes."""
    name: str
    """At most 45 characters."""
    meaning: str
    """A sentence of at most 100 characters."""
    choices: Mapping[str, str]
    """Each value that it may have, with its label."""
    value: str
    usual: str
    proposed: str = ""
    """The value that a waiting Proposal would give it. A counter-proposal's form opens with that."""

    def __str__(self) -> str:
        return labelled(self.name, self.choices[self.value])


def in_force(rules: Sequence[HouseRule]) -> list[str]:
    """A line for each rule that differs from the game's own, for a sheet or a book."""
    return [str(rule) for rule in rules if rule.value != rule.usual]


def in_a_line(rules: Sequence[HouseRule]) -> str:
    """The same for a panel, where a rule that is simply on goes by its name."""
    names = [rule.name if rule.value == "on" else str(rule) for rule in rules if rule.value != rule.usual]
    return labelled(tr("House rules"), " · ".join(names)) if names else ""
