"""Setting up. Each stage gives way to the next as soon as the sheet has what it asks for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice.sheet import MOST_TRAITS, PLAYERS, Category, Sheet, Trait
from bot.games.breaking_the_ice.stages import (
    Conflicts,
    Game,
    Names,
    Opening,
    Setting,
    Stage,
    Tone,
    Traits,
    Webs,
)
from bot.games.protocol import Outcome, Refusal, Seat
from bot.games.text import required

STARTING_TRAITS = range(4, 7)


def set_tone(game: Game, move: moves.SetTone) -> Outcome[Game]:
    game.at(Tone)
    sheet = replace(game.sheet, genre=required(move.genre, "The Genre"))
    return Outcome(Game(sheet, Names()), [events.Wrote("genre", None, (move.genre,))], rating=move.rating)


def describe(game: Game, move: moves.Describe) -> Outcome[Game]:
    game.from_stage(Names if move.conflict is None else Conflicts)
    old = game.sheet.characters[move.who]
    new = replace(
        old,
        name=required(kept(move.name, old.name), "The name"),
        colour=required(kept(move.colour, old.colour), "The favourite colour"),
        switch=kept(move.switch, old.switch),
        conflict=old.conflict if move.conflict is None else required(move.conflict, "The Conflict"),
    )
    written = [
        *wrote("name", move.who, [old.name], [new.name]),
        *wrote("colour", move.who, [old.colour], [new.colour]),
        *wrote("switch", move.who, [old.switch], [new.switch]),
        *wrote("conflict", move.who, [old.conflict], [new.conflict]),
    ]
    sheet = game.sheet.with_character(
        move.who, name=new.name, colour=new.colour, switch=new.switch, conflict=new.conflict
    )
    return edited(game, sheet, written)


def set_traits(game: Game, move: moves.SetTraits) -> Outcome[Game]:
    game.from_stage(Traits)
    for trait in move.traits:
        required(trait.text, "A Trait")
    if not game.has_reached(Opening):
        _check_starting(move.traits)
    if len(move.traits) > MOST_TRAITS:
        raise Refusal(f"That makes {len(move.traits)} Traits, and a sheet has room for {MOST_TRAITS}.")
    old = game.sheet.characters[move.who].traits
    written = wrote("traits", move.who, [trait.text for trait in old], [trait.text for trait in move.traits])
    if not written and set(old) != set(move.traits):
        written = [events.Wrote("traits", move.who, tuple(t.text for t in move.traits if t not in old))]
    return edited(game, game.sheet.with_character(move.who, traits=move.traits), written)


def _check_starting(traits: Sequence[Trait]) -> None:
    empty = [category for category in Category if all(trait.category != category for trait in traits)]
    if empty:
        raise Refusal(f"There is no Trait under {' or '.join(empty)}. Self, Work and Play each need one.")
    if len(traits) not in STARTING_TRAITS:
        raise Refusal(f"That is {len(traits)} Traits. A character starts with 4 to 6, one on each line.")


def set_setting(game: Game, move: moves.SetSetting) -> Outcome[Game]:
    game.at(Setting)
    sheet = replace(game.sheet, setting=required(move.setting, "The Setting"))
    return Outcome(Game(sheet, Opening()), [events.Wrote("setting", None, (move.setting,))])


def unfinished(game: Game) -> tuple[Seat, ...]:
    """The characters who lack what this stage of setting up asks for."""
    field = {"names": "name", "traits": "traits", "conflicts": "conflict"}.get(game.stage.kind)
    return tuple(who for who in PLAYERS if field and not getattr(game.sheet.characters[who], field))


def edited(game: Game, sheet: Sheet, written: Sequence[events.Event]) -> Outcome[Game]:
    if not written:
        raise Refusal("Nothing was different, so the sheet is as it was.")
    after = replace(game, sheet=sheet)
    following: dict[str, Stage] = {"names": Webs(), "traits": Conflicts(), "conflicts": Setting()}
    if not unfinished(after):
        after = replace(after, stage=following.get(game.stage.kind, game.stage))
    return Outcome(after, written)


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
