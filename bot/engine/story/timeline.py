"""What a table's log says about when things were written, and by whom.

Discord's ids rise with time, so a move's interaction id places it exactly among the channel's messages.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bot.engine import events
from bot.engine.events import Entry
from bot.engine.formats import AnyRules
from bot.engine.story.narration import renarrated
from bot.engine.story.passage import Passage, id_at, move_of
from bot.engine.story.proxy_names import proxy_key
from bot.engine.story.seating import Seating
from bot.engine.story.storyline import ChapterStart, Role, Storyline
from bot.games.protocol import Tagged


class Timeline:
    def __init__(self, storyline: Storyline, rules: AnyRules) -> None:
        self.storyline, self._rules = storyline, rules
        self.names: dict[int, str] = {}
        """Of every account that has played here."""
        self.seating = Seating(rules.lead_seats)
        self.roles: defaultdict[int, list[tuple[int, Role]]] = defaultdict(list)
        """By id: how each character has stood, and from which version."""
        self.chapters: list[tuple[int, ChapterStart]] = []
        """Those that stand, each after the version that opened it."""
        self.was_adult = False
        """Whether the game has ever had an adult Rating."""
        self.last_erasure = 0
        """Its version."""
        self._called: defaultdict[str, set[int]] = defaultdict(set)  # Characters' ids, by folded name.
        self._topics: defaultdict[str, list[int]] = defaultdict(list)  # Passages' ids.
        self._undone: set[int] = set()
        self._undone_roles: defaultdict[int, list[tuple[range, Role]]] = defaultdict(list)
        """By id: how a character stood for some versions, until that was undone."""
        # One of each for every move. An imported log's versions can have gaps of any size.
        self._versions, self._ids = array("q", [0]), array("q", [0])
        self._opened = 0
        self._last_played = 0
        self._set_up_ends = array("q")
        self._pauses: list[int] = []  # The versions at which play stopped and went on, in turn.

    @property
    def version(self) -> int:
        return self._versions[-1]

    def id_of(self, version: int) -> int:
        return self._ids[bisect_right(self._versions, version) - 1]

    def version_before(self, message_id: int) -> int:
        return self._versions[max(bisect_left(self._ids, message_id) - 1, 0)]

    @property
    def opened(self) -> int:
        """The id after which this channel's messages can be this table's. An import opens it afresh."""
        return self.id_of(self._opened)

    @property
    def is_imported(self) -> bool:
        return self._opened > 1

    @property
    def last_played(self) -> int:
        return self.id_of(self._last_played)

    def in_set_up(self, version: int) -> bool:
        return self.storyline.has_set_up and not (self._set_up_ends and self._set_up_ends[0] <= version)

    def in_pause(self, version: int) -> bool:
        return bisect_left(self._pauses, version + 1) % 2 == 1

    def stands(self, passage: Passage) -> bool:
        """Narration goes with an undone move, and gives way to the next on its topic."""
        if not passage.in_move:
            return True
        is_last = not passage.topic or self._topics[passage.topic][-1:] == [passage.id]
        return is_last and passage.after not in self._undone

    def last_on(self, topics: Iterable[str]) -> list[int]:
        """The id of the passage that stands on each."""
        return [ids[-1] for topic in topics if (ids := self._topics.get(topic))]

    def called(self, name: str, version: int) -> list[Role]:
        """Those on stage who had this folded name then. If none did, the last to have had it."""
        on_stage, last = [], None
        for character in sorted(self._called.get(name, ())):
            so_far = [(since, role) for since, role in self.roles[character] if since <= version]
            so_far += [
                (span.start, role)
                for span, role in reversed(self._undone_roles[character])
                if version in span
            ]
            if named := [pair for pair in so_far if proxy_key(pair[1].name) == name]:
                (since, role), (_, now) = named[-1], so_far[-1]
                is_on_stage = now.standing == "on stage"  # Not translated: never shown.
                if role is now and is_on_stage:
                    on_stage.append(role)
                elif last is None or since > last[0]:
                    last = since, replace(now, name=role.name)
        return on_stage or ([last[1]] if last else [])

    def add(self, entry: Entry, interaction_id: int | None, public: tuple[Tagged, ...]) -> None:
        self._versions.append(entry.version)
        self._ids.append(max(self._ids[-1], interaction_id or id_at(entry.at)))
        if (by := entry.author) and by.user_id and by.seat is not None:
            self.names[by.user_id] = by.name
        self.seating.add(entry)
        if events.Erased() in entry.events:
            self.last_erasure = entry.version
        elif not any(isinstance(event, events.Reseeded | events.Corrected) for event in entry.events):
            self._last_played = entry.version
        renarrated(self._rules, entry, self._add_topic)
        for event in public:
            if isinstance(event, events.TableEvent):
                self._add_table_event(entry, event)
            else:
                self._add_game_event(entry.version, event)

    def _add_topic(self, passage_id: int, text: str, topic: str) -> str:
        if topic:
            self._topics[topic].append(passage_id)
        return text

    def _add_table_event(self, entry: Entry, event: events.TableEvent) -> None:
        match event:
            case events.Opened():
                self._opened = entry.version
            case events.Paused() | events.Resumed():
                if isinstance(event, events.Paused) != self.in_pause(entry.version):
                    self._pauses.append(entry.version)
            case events.Rated(rating):
                self.was_adult |= rating.adult
            case events.Undone(version):
                self._take_back(version, entry.version)

    def _add_game_event(self, version: int, event: Tagged) -> None:
        if self.storyline.ends_set_up(event):
            self._set_up_ends.append(version)
        if chapter := self.storyline.opens_chapter(event):
            self.chapters.append((version, chapter))
        for role in self.storyline.named(event):
            self.roles[role.id].append((version, role))
            self._called[proxy_key(role.name)].add(role.id)

    def _take_back(self, version: int, undone_at: int) -> None:
        """Undo goes back from the last move, so whatever it takes is at the end of each list."""
        self._undone.add(version)
        while self._set_up_ends and self._set_up_ends[-1] == version:
            self._set_up_ends.pop()
        while self.chapters and self.chapters[-1][0] == version:
            self.chapters.pop()
        for ids in self._topics.values():
            while ids and move_of(ids[-1])[0] == version:
                ids.pop()
        for character, roles in self.roles.items():
            while roles and roles[-1][0] == version:
                self._undone_roles[character].append((range(version, undone_at), roles.pop()[1]))
