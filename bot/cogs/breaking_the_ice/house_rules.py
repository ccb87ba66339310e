"""This game's house rules, as `/table options`, the sheet and the book show them."""

from collections.abc import Mapping

from bot.games.breaking_the_ice.house_rules import SUCCESSES_NEEDED, HouseRules
from bot.games.breaking_the_ice.moves import SetHouseRules
from bot.language import tr
from bot.ui.message.text import labelled
from bot.ui.panel.house_rules import HouseRule, on_or_off

_NUMBERS = {str(number): str(number) for number in SUCCESSES_NEEDED}


def _rules() -> dict[str, tuple[str, str, dict[str, str]]]:
    """Each rule's name, meaning and choices."""
    return {
        "for_attraction": (
            tr("Successes to raise Attraction"),
            tr("Our 3 comes from a single report. If your copy of the book says otherwise, correct it."),
            _NUMBERS,
        ),
        "for_compatibility": (
            tr("Successes for a Compatibility"),
            tr("Usually 4, and never fewer than for Attraction."),
            _NUMBERS,
        ),
        "on_trust": (
            tr("On trust"),
            tr("The Active Player takes the dice that they have earned, with no press from the Guide."),
            on_or_off(),
        ),
    }


def values(rules: HouseRules | SetHouseRules) -> dict[str, str]:
    """Blank where a move leaves a rule as it is."""
    return {
        "for_attraction": str(rules.for_attraction or ""),
        "for_compatibility": str(rules.for_compatibility or ""),
        "on_trust": {True: "on", False: "off", None: ""}[rules.on_trust],
    }


def shown(rules: HouseRules, waiting: SetHouseRules | None = None) -> list[HouseRule]:
    now, usual, proposed = values(rules), values(HouseRules()), values(waiting or SetHouseRules())
    return [HouseRule(key, *about, now[key], usual[key], proposed[key]) for key, about in _rules().items()]


def change(changed: Mapping[str, str]) -> SetHouseRules:
    attraction, compatibility = (
        int(changed[key]) if key in changed else None for key in ("for_attraction", "for_compatibility")
    )
    return SetHouseRules(
        attraction, compatibility, changed["on_trust"] == "on" if "on_trust" in changed else None
    )


def changes(move: SetHouseRules) -> list[str]:
    """A line for each rule that `move` sets."""
    given = values(move)
    return [labelled(name, choices[given[key]]) for key, (name, _, choices) in _rules().items() if given[key]]
