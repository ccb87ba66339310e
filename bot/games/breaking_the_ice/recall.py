"""An earlier sheet, rebuilt from the log, for the book of someone who has since left the table.

The log does not say which category a Trait is in, or where a word hangs, so Traits and webs are left out.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.ending import with_answer
from bot.games.breaking_the_ice.sheet import DATES, MOST_COMPATIBILITIES, Sheet
from bot.games.breaking_the_ice.stages import BetweenTurns, Ending, Game, Names


def recalled(start: Game, happened: Iterable[events.Event]) -> Game:
    """Its stage says only which Date it was."""
    sheet, ending, begun = start.sheet, Ending(), False
    for event in happened:
        sheet = _sheet_after(sheet, event)
        begun = begun or isinstance(event, events.TurnBegan | events.LevelsSettled)
        if isinstance(event, events.Answered):
            ending = with_answer(ending, event)
    if len(sheet.arc) == DATES:
        return Game(sheet, ending)
    return Game(sheet, BetweenTurns(len(sheet.arc) + 1, 1, 0, gained=True) if begun else Names())


def _sheet_after(sheet: Sheet, event: events.Event) -> Sheet:
    match event:
        case events.Wrote("compatibilities", _, added, removed):
            return _sharing(sheet, *(name for name in sheet.compatibilities if name not in removed), *added)
        case events.Wrote("genre" | "setting" | "doubts" as field, _, added):
            changes: dict[str, Any] = {field: "".join(added)}
            return replace(sheet, **changes)
        case events.Wrote("name" | "colour" | "switch" | "conflict" as field, int(who), added):
            return sheet.with_character(who, **{field: "".join(added)})
        case events.HouseRulesSet(rules):
            return replace(sheet, house_rules=rules)
        case events.AttractionCorrected(permanent, temporary):
            return replace(sheet, permanent=permanent, temporary=temporary)
        case events.TurnEnded(gain="attraction"):
            return replace(sheet, temporary=max(event.attraction - sheet.permanent, 0))
        case events.TurnEnded(gain="compatibility"):
            return _sharing(sheet, *sheet.compatibilities, event.compatibility)
        case events.LevelsSettled(date, levels):
            return replace(sheet, permanent=levels.kept, temporary=0, arc=(*sheet.arc[: date - 1], levels))
    return sheet


def _sharing(sheet: Sheet, *names: str) -> Sheet:
    return replace(sheet, compatibilities=names[:MOST_COMPATIBILITIES])
