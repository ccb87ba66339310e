"""The log, retold as the scenes of a story."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.cogs.breaking_the_ice.pictures.dice import levels_group, turn_groups
from bot.engine.events import Entry, MomentKept
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import DateLevels
from bot.games.breaking_the_ice.stages import Game, Saves
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Seat, Tagged
from bot.ui.drawing import Group
from bot.ui.keepsake import Moment, moment_of

_EARNED = {
    "attraction": "opening the scene",
    "bonus": "for a Bonus die",
    "reroll": "a mishap, for a Re-Roll",
    "conflict": "for the Conflict dice",
    "compatibility": "for a Compatibility die",
}


@dataclass
class DateOpens:
    date: int
    kind: str = "date"


@dataclass
class TurnScene:
    number: int
    active: Seat
    moments: list[Moment] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)
    dice: Sequence[Group] = ()
    ended: events.TurnEnded | None = None
    kind: str = "turn"


@dataclass
class Parting:
    """From the goodbye until the levels settle."""

    date: int
    dice: Sequence[Group] = ()
    setbacks: list[events.SaveTried] = field(default_factory=list)
    levels: DateLevels | None = None
    kind: str = "parting"


Scene = DateOpens | TurnScene | Parting | Moment


def scenes(game: Game, entries: Sequence[Entry]) -> list[Scene]:
    told: list[Scene] = []
    current: TurnScene | Parting | None = None
    for entry in entries:
        for event in entry.events:
            match event, current:
                case events.TurnBegan(date, number, active), _:
                    current = TurnScene(number, active)
                    told += [DateOpens(date), current] if number == 1 else [current]
                case events.DateEnded(date), _:
                    told.append(current := Parting(date))
                case MomentKept() as kept, TurnScene() as scene:
                    scene.moments.append(moment_of(entry, kept))
                case MomentKept() as kept, _:
                    told.append(moment_of(entry, kept))
                case _, TurnScene() as scene:
                    _add_to_turn(scene, event)
                case _, Parting() as parting:
                    _add_to_parting(parting, event)
    _add_dice_in_play(current, game)
    return told


def _add_to_turn(scene: TurnScene, event: Tagged) -> None:
    match event:
        case events.Rolled():
            if event.note:
                scene.moments.append(Moment(event.note, _EARNED[event.sort]))
            if event.compatibility and event.compatibility not in scene.shared:
                scene.shared.append(event.compatibility)
        case events.TraitAdded():
            scene.traits.append(event.trait.text)
        case events.TurnEnded():
            scene.dice, scene.ended = turn_groups(event.turn), event


def _add_to_parting(parting: Parting, event: Tagged) -> None:
    match event:
        case events.SaveTried():
            parting.setbacks.append(event)
        case events.LevelsSettled():
            parting.dice = [levels_group(event.date, event.dice)] if event.dice else []
            parting.levels = event.levels


def _add_dice_in_play(scene: TurnScene | Parting | None, game: Game) -> None:
    if scene and isinstance(game.stage, Turn):
        scene.dice = turn_groups(game.stage)
    elif scene and isinstance(game.stage, Saves):
        scene.dice = [levels_group(game.stage.date, game.stage.dice)]
