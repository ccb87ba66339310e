"""Setting up. Each stage gives way to the next as soon as the sheet has what it asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.games import blank
from bot.games.breaking_the_ice import events, moves, stages
from bot.games.breaking_the_ice.sheet import (
    CATEGORY_NAMES,
    MOST_TRAITS,
    PLAYERS,
    Category,
    Character,
    Sheet,
    Trait,
    newly_repeated,
)
from bot.games.breaking_the_ice.stages import Game, Names, Stage, Tone, Traits, Webs
from bot.games.protocol import Outcome, Refusal, Seat
from bot.games.text import required
from bot.language import Either, Plural, Text

STARTING_TRAITS = range(4, 7)


_REQUIRED_FIELD: dict[str, Callable[[Character], str | tuple[Trait, ...]]] = {
    "names": lambda character: character.colour,
    "traits": lambda character: character.traits,
    "conflicts": lambda character: character.conflict,
}


def set_tone(game: Game, move: moves.SetTone) -> Outcome[Game]:
    game.at(Tone)
    old = game.sheet
    sheet = replace(
        old,
        genre=required(move.genre, blank.GENRE),
        setting=move.setting or old.setting,
    )
    written = [
        events.Wrote("genre", None, (move.genre,)),
        *wrote("setting", None, [old.setting], [sheet.setting]),
    ]
    return Outcome(Game(sheet, Names(move.pace)), written, rating=move.rating)


def describe(game: Game, move: moves.Describe) -> Outcome[Game]:
    game.from_stage(Names if move.conflict is None else stages.Conflicts)
    return edited(game, *_described(game.sheet, move, needs_name=game.has_reached(stages.Conflicts)))


def _described(sheet: Sheet, move: moves.Describe, *, needs_name: bool) -> tuple[Sheet, list[events.Wrote]]:
    old = sheet.characters[move.who]
    new = {
        "name": kept(move.name, old.name),
        "colour": required(kept(move.colour, old.colour), blank.COLOUR),
        "switch": kept(move.switch, old.switch),
        "conflict": old.conflict
        if move.conflict is None
        else required(move.conflict, Text("The Conflict is blank. Write something there.")),
    }
    if needs_name or old.traits:
        required(new["name"], blank.NAME)
    after = sheet.with_character(move.who, **new)
    if name := newly_repeated(*([character.name for character in s.characters] for s in (sheet, after))):
        raise Refusal(
            "That would make two characters called “{name}”. Choose a name that tells them apart.", name=name
        )
    fields: tuple[events.SheetField, ...] = ("name", "colour", "switch", "conflict")
    return after, [e for field in fields for e in wrote(field, move.who, [getattr(old, field)], [new[field]])]


def set_traits(game: Game, move: moves.SetTraits) -> Outcome[Game]:
    game.from_stage(Traits)
    for trait in move.traits:
        required(trait.text, Text("A Trait is blank. Write something there."))
    if not game.has_reached(stages.Opening):
        _check_starting(move.traits)
    if len(move.traits) > MOST_TRAITS:
        raise Refusal(
            Plural(
                "That makes {n} Trait, and a sheet has room for {most}.",
                "That makes {n} Traits, and a sheet has room for {most}.",
                len(move.traits),
                most=MOST_TRAITS,
            )
        )
    besides = moves.Describe(move.who, name=move.name, conflict=move.conflict)
    sheet, described = _described(game.sheet, besides, needs_name=True)
    old = game.sheet.characters[move.who].traits
    written = wrote("traits", move.who, [trait.text for trait in old], [trait.text for trait in move.traits])
    if not written and set(old) != set(move.traits):
        written = [events.Wrote("traits", move.who, tuple(t.text for t in move.traits if t not in old))]
    return edited(game, sheet.with_character(move.who, traits=move.traits), [*written, *described])


def _check_starting(traits: Sequence[Trait]) -> None:
    empty = [category for category in Category if all(trait.category != category for trait in traits)]
    if empty:
        raise Refusal(
            "There is no Trait under {categories}. Self, Work and Play each need one.",
            categories=Either(map(CATEGORY_NAMES.get, empty)),
        )


def starts_unusually(game: Game, move: moves.SetTraits) -> bool:
    """Such a number of Traits takes both players, once."""
    usual = (*STARTING_TRAITS, len(game.sheet.characters[move.who].traits))
    return not game.has_reached(stages.Opening) and len(move.traits) not in usual


def may_set_setting(game: Game) -> None:
    if game.has_reached(stages.Opening):
        raise Refusal("The Setting has been agreed. /date edit rewords it.")


def set_setting(game: Game, move: moves.SetSetting) -> Outcome[Game]:
    may_set_setting(game)
    sheet = replace(game.sheet, setting=required(move.setting, blank.SETTING))
    return Outcome(advanced(replace(game, sheet=sheet)), [events.Wrote("setting", None, (move.setting,))])


def unfinished(game: Game) -> tuple[Seat, ...]:
    """The characters who lack what this stage of setting up asks for."""
    if isinstance(game.stage, Webs):
        return game.stage.to_paste
    has = _REQUIRED_FIELD.get(game.stage.kind)
    return tuple(who for who in PLAYERS if has and not has(game.sheet.characters[who]))


def edited(game: Game, sheet: Sheet, written: Sequence[events.Event]) -> Outcome[Game]:
    if not written:
        raise Refusal("Nothing was different, so the sheet is as it was.")
    return Outcome(advanced(replace(game, sheet=sheet)), written)


def advanced(game: Game) -> Game:
    """The game at the first stage that still asks for something. A couple may have answered ahead."""
    while not unfinished(game) and (stage := _next_stage(game)):
        game = replace(game, stage=stage)
    return game


def _next_stage(game: Game) -> Stage | None:
    match game.stage:
        case Names("one" | "three" as pace):
            return Webs(1 if pace == "one" else 3)
        case Names(pace):
            missing = tuple(who for who in PLAYERS if not game.sheet.characters[who].web)
            return Webs(to_paste=missing) if pace == "pasted" and missing else Traits()
        case Traits():
            return stages.Conflicts()
        case stages.Conflicts():
            return stages.Setting()
        case stages.Setting() if game.sheet.setting:
            return stages.Opening()
    return None


def kept(new: str | None, old: str) -> str:
    return old if new is None else new


def wrote(
    field: events.SheetField, who: Seat | None, old: Sequence[str], new: Sequence[str]
) -> list[events.Wrote]:
    """The event for a field that went from `old` to `new`, if it changed."""
    if sorted(old) == sorted(new):
        return []
    added, removed = [t for t in new if t and t not in old], [t for t in old if t and t not in new]
    return [events.Wrote(field, who, tuple(added), tuple(removed))]
