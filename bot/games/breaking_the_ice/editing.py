"""Edits to the middle of the sheet, which stays open for the whole game."""

from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from bot.games import blank
from bot.games.breaking_the_ice import dates, events, moves
from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.setup import edited, kept, wrote
from bot.games.breaking_the_ice.sheet import MOST_BY_HAND, MOST_COMPATIBILITIES, Sheet, newly_repeated
from bot.games.breaking_the_ice.stages import Ending, EndOfDate, FinalLevels, Game, Names, Opening, Saves
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Outcome, Refusal
from bot.games.text import required
from bot.language import Plural, Text


def retell(game: Game, move: moves.Retell) -> Outcome[Game]:
    old = game.sheet
    game.from_stage(Names if move.setting is None or old.setting else Opening)
    if move.doubts is not None and len(old.arc) < 2:
        raise Refusal("Doubts are named before Date 3.")
    new = replace(
        old,
        genre=required(kept(move.genre, old.genre), blank.GENRE),
        setting=old.setting if move.setting is None else required(move.setting, blank.SETTING),
        doubts=old.doubts
        if move.doubts is None
        else required(move.doubts, Text("What is unresolved is blank. Write something there.")),
    )
    written = [
        *wrote("genre", None, [old.genre], [new.genre]),
        *wrote("setting", None, [old.setting], [new.setting]),
        *wrote("doubts", None, [old.doubts], [new.doubts]),
    ]
    return edited(game, new, written)


def correct(game: Game, move: moves.Correct) -> Outcome[Game]:
    game.from_stage(Opening)
    old, new = game.sheet, corrected(game.sheet, move)
    if changes_numbers(old, move) and not _may_correct(game):
        raise Refusal(
            "Attraction and the number of Compatibilities are corrected only between Turns, when no "
            "level is being saved. A Compatibility can be reworded at any time."
        )
    if len(new.compatibilities) > MOST_COMPATIBILITIES:
        raise Refusal(
            Plural(
                "The sheet has room for {n} Compatibility.",
                "The sheet has room for {n} Compatibilities.",
                MOST_COMPATIBILITIES,
            )
        )
    for name in new.compatibilities:
        required(name, Text("A Compatibility is blank. Write something there."))
    if repeated := newly_repeated(old.compatibilities, new.compatibilities):
        raise Refusal("“{name}” is there twice. Give each Compatibility a name of its own.", name=repeated)
    written: list[events.Event] = [*wrote("compatibilities", None, old.compatibilities, new.compatibilities)]
    if (new.permanent, new.temporary) != (old.permanent, old.temporary):
        _check_levels(game, new)
        written.append(events.AttractionCorrected(new.permanent, new.temporary))
    if isinstance(game.stage, EndOfDate | FinalLevels) and not new.temporary:
        return dates.nothing_to_roll(replace(game, sheet=new), written)
    return edited(game, new, written)


def set_house_rules(game: Game, move: moves.SetHouseRules) -> Outcome[Game]:
    if not is_between_turns(game):
        raise Refusal("House rules change only between Turns. Propose them when this Turn is over.")
    old = game.sheet.house_rules
    attraction = move.for_attraction or old.for_attraction
    compatibility = move.for_compatibility or old.for_compatibility
    if compatibility < attraction:
        raise Refusal(
            Plural(
                "That is {n} Success for Attraction and {other} for a Compatibility. "
                "A Compatibility must take at least as many as Attraction.",
                "That is {n} Successes for Attraction and {other} for a Compatibility. "
                "A Compatibility must take at least as many as Attraction.",
                attraction,
                other=compatibility,
            )
        )
    new = HouseRules(attraction, compatibility, old.on_trust if move.on_trust is None else move.on_trust)
    return edited(
        game, replace(game.sheet, house_rules=new), [events.HouseRulesSet(new)] if new != old else []
    )


def subject(sheet: Sheet, move: moves.Move) -> str:
    match move:
        case moves.SetTone() | moves.SetSetting():
            return f"setting.{_digest([sheet.setting])}"
        case moves.SetTraits(who):
            return f"traits{who}.{_digest(trait.text for trait in sheet.characters[who].traits)}"
        case moves.Correct(compatibilities=tuple()):
            return f"compatibilities.{_digest(sheet.compatibilities)}"
    return move.kind


def _digest(texts: Iterable[str]) -> int:
    return crc32("\n".join(texts).encode())


def only_rewords(game: Game, move: moves.Move) -> bool:
    """While the sheet is still being set up, writing on it moves the game on."""
    match move:
        case moves.SetTraits(who, traits) if len(traits) != len(game.sheet.characters[who].traits):
            raise Refusal("This game has ended, so a Trait can be reworded, but none added or removed.")
        case moves.Correct() if changes_numbers(game.sheet, move):
            raise Refusal(
                "This game has ended, so Attraction and the number of Compatibilities stay as they are. "
                "A Compatibility can be reworded."
            )
    edits = moves.Describe | moves.RewordWeb | moves.SetTraits | moves.Retell | moves.Correct
    return isinstance(move, edits) and game.has_reached(Opening)


def _may_correct(game: Game) -> bool:
    return is_between_turns(game) and not isinstance(game.stage, Saves)


def is_between_turns(game: Game) -> bool:
    if isinstance(stage := game.stage, Turn):
        # Date 2 opens straight into its first Turn, so its start stands in for the gap between the Dates.
        return (stage.date, stage.number) == (2, 1) and not stage.dice
    return True


def changes_numbers(sheet: Sheet, move: moves.Correct) -> bool:
    """Such a correction takes both players. Rewording a Compatibility takes one."""
    before, after = (
        (s.permanent, s.temporary, len(s.compatibilities)) for s in (sheet, corrected(sheet, move))
    )
    return before != after


def corrected(sheet: Sheet, move: moves.Correct) -> Sheet:
    return replace(
        sheet,
        permanent=sheet.permanent if move.permanent is None else move.permanent,
        temporary=sheet.temporary if move.temporary is None else move.temporary,
        compatibilities=sheet.compatibilities if move.compatibilities is None else move.compatibilities,
    )


def _check_levels(game: Game, sheet: Sheet) -> None:
    if sheet.permanent < 1 or sheet.temporary < 0:
        raise Refusal("The first level of Attraction is permanent, and temporary levels cannot go below 0.")
    if sheet.attraction > MOST_BY_HAND:
        raise Refusal("By hand, Attraction goes up to {most}.", most=MOST_BY_HAND)
    if sheet.temporary and isinstance(game.stage, Ending):
        raise Refusal("After Final Levels no level is temporary.")
