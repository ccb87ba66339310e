"""What later moves changed about earlier ones, so that each thing is told once, where it happened."""

from collections import defaultdict
from dataclasses import replace

from bot.engine.events import Entry
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Track
from bot.games.two_dice.stages import Blow, Contest

_Harm = tuple[int, Track, str]
"""Whom it struck, its track and its cause. Two that match in these need not be told apart."""


def posts_lines(entry: Entry) -> bool:
    """If so, the lines themselves tell all the harm that the entry holds."""
    return any(isinstance(event, events.LinePosted | events.RoundPosted) for event in entry.events)


class LaterChanges:
    """Read from the log backwards."""

    def __init__(self, open_contest: Contest | None) -> None:
        self.has_scenes = False
        self.last_rounds: dict[int, int] = {}
        """By encounter, the last Round to be told."""
        self._rulings: dict[tuple[int, int], Action] = {}
        self._verdicts: dict[int, int | None] = {open_contest.number: None} if open_contest else {}
        self._never_rolled: set[int] = set()
        self._later_marks: defaultdict[_Harm, list[tuple[int, int]]] = defaultdict(list)
        self._numbers: defaultdict[tuple[int, _Harm], list[int]] = defaultdict(list)
        self._picks: set[tuple[int, int]] = set()

    def look_back(self, entry: Entry) -> None:
        for event in reversed(entry.events):
            match event:
                case events.SceneOpened():
                    self.has_scenes = True
                case events.RoundPosted(encounter, number):
                    self.last_rounds.setdefault(encounter, number)
                case events.Ruled(action):
                    self._rulings.setdefault(action.key, action)
                case events.ContestEnded(contest, winners) if contest.number not in self._verdicts:
                    self._verdicts[contest.number] = entry.version
                    if not (winners or contest.actions or contest.bout > 1):
                        self._never_rolled.add(contest.number)
                case events.Marked(who, mark) if not posts_lines(entry):
                    self._later_marks[who.id, mark.track, mark.cause].append((entry.version, mark.number))
                case events.Harmed(who, owed) if self._later_marks[harm := (who.id, owed.track, owed.cause)]:
                    picked_at, number = self._later_marks[harm].pop()
                    self._numbers[entry.version, harm].append(number)
                    self._picks.add((picked_at, who.id))

    def as_ruled(self, action: Action) -> Action:
        return self._rulings.get(action.key, action)

    def was_rolled(self, contest: Contest) -> bool:
        return contest.number not in self._never_rolled

    def is_verdict(self, contest: Contest, version: int) -> bool:
        """A ruling can end one Contest again, and only the last ending stands."""
        return self._verdicts.get(contest.number) == version and self.was_rolled(contest)

    def numbered(self, blow: Blow, version: int) -> Blow:
        """With the number that its player went on to pick."""
        numbers = self._numbers.get((version, (blow.who.id, blow.track, blow.cause)))
        return replace(blow, number=numbers.pop()) if numbers and not (blow.number or blow.fatal) else blow

    def is_pick(self, marked: events.Marked, version: int) -> bool:
        return (version, marked.who.id) in self._picks
