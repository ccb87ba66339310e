"""The log, retold as the scenes of a story."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.engine.events import Entry, MomentKept
from bot.games.protocol import Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Who
from bot.games.two_dice.stages import Contest, Telling
from bot.games.two_dice.state import Adventure
from bot.ui.keepsake import Moment, moment_of


@dataclass
class Deed:
    """An action outside any Contest or Round."""

    action: Action
    kind: str = "deed"


@dataclass
class Rivalry:
    bouts: dict[int, Contest] = field(default_factory=dict)
    winners: tuple[Who, ...] | None = None
    """`None` while it is undecided."""
    kind: str = "rivalry"


Scene = Deed | Rivalry | Moment | events.RoundPosted | events.Marked | events.Healed | events.Fell


def scenes(state: Adventure, entries: Sequence[Entry]) -> list[Scene]:
    """Keyed while they are gathered, since a later ruling changes a scene where it stands."""
    told: dict[object, Scene] = {}
    for entry in entries:
        # A Round's summary tells the harm that its lines dealt, so that is not told a second time.
        posts = any(isinstance(event, events.LinePosted | events.RoundPosted) for event in entry.events)
        for event in entry.events:
            if isinstance(event, MomentKept):
                told[len(told)] = moment_of(entry, event)
            elif not (posts and isinstance(event, events.Marked | events.Fell)):
                _tell(told, event)
    if state.contest:
        _rivalry(told, state.contest).winners = None
    if isinstance(stage := state.stage, Telling) and (so_far := stage.round.lines[: stage.posted]):
        told[len(told)] = events.RoundPosted(stage.round.encounter, stage.round.number, so_far)
    return list(told.values())


def _tell(told: dict[object, Scene], event: Tagged) -> None:
    match event:
        # A keepsake is made to be shared, so even the Narrator's leaves out what was never revealed.
        case events.Acted(action, "free" | "aside") | events.Revealed(action) if not action.hidden:
            told[action.key] = Deed(action)
        case events.Ruled(action) if action.key in told:
            told[action.key] = Deed(action)
        case events.RolledAgain(contest):
            _rivalry(told, contest)
        case events.ContestEnded(contest, winners) if winners or contest.actions or contest.bout > 1:
            _rivalry(told, contest).winners = winners
        case events.RoundPosted() if event.lines:
            told[len(told)] = event
        case events.Marked() | events.Healed() | events.Fell():
            told[len(told)] = event


def _rivalry(told: dict[object, Scene], contest: Contest) -> Rivalry:
    rivalry = told.setdefault(f"Contest {contest.number}", Rivalry())
    assert isinstance(rivalry, Rivalry)
    rivalry.bouts[contest.bout] = contest
    return rivalry
