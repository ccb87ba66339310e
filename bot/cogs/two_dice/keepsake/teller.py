"""The adventure in the order in which it happened, with a chapter for each scene."""

from collections.abc import Iterator, Sequence
from functools import reduce

from bot.cogs.two_dice import markdown
from bot.cogs.two_dice.keepsake.cast import Cast
from bot.cogs.two_dice.keepsake.later_changes import LaterChanges, posts_lines
from bot.cogs.two_dice.pictures.actions import ShownAction
from bot.cogs.two_dice.story import colour_of
from bot.engine.events import Entry
from bot.engine.story.out_of_character import in_character
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.table import Table
from bot.games.protocol import Tagged
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.stages import Blow, Line
from bot.games.two_dice.state import Adventure
from bot.language import listed, tr
from bot.ui.drawing.look import Colour
from bot.ui.keepsake.blocks import Block, Chapter, Cover, Edition, Face, Prose, Section, Speaker
from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.teller import Teller
from bot.ui.message.text import bold

_MOST_ON_COVER = 4
_MOST_IN_RECAP = 10
_NEWS = (
    events.SceneOpened
    | events.Created
    | events.Entered
    | events.SentOff
    | events.Retired
    | events.Given
    | events.RoundsStarted
    | events.ContestEnded
    | events.Marked
    | events.Healed
    | events.Fell
)


class AdventureTeller(Teller):
    templates = __package__

    def __init__(self, table: Table[Adventure], story: Story, edition: Edition = "story") -> None:
        super().__init__(table, story, edition)
        self._state: Adventure = self.table.state
        self._macros = macros(self.templates)
        self._narrator = Speaker(tr("Narrator"), narrates=True)
        self._cast = Cast(self._state)
        self._later_changes = LaterChanges(self._state.contest)
        self._seats = {each.id: each.who.seat for each in self._state.characters}
        """Who plays each character: now, for a recap, or at the point that a book has reached."""
        self._in_chapter = False
        self._encounter, self._round = 1, 1

    def look_back(self, entry: Entry) -> None:
        super().look_back(entry)
        self._cast.look_back(entry)
        self._later_changes.look_back(entry)

    def cover(self) -> Cover:
        heroes = [member.character for member in self._cast.heroes]
        narrators = self.credits.of(NARRATOR)
        players = (name for hero in heroes for name in self.credits.of(hero.who.seat))
        return Cover(
            title=self._state.title or tr("An adventure"),
            kind=tr("An adventure in Two Dice"),
            authors=list(dict.fromkeys([*narrators, *players])),
            byline=tr("Narrated by {names}", names=reduce(_then, narrators)) if narrators else "",
            subtitle=listed(hero.label for hero in heroes) if len(heroes) <= 2 * _MOST_ON_COVER else "",
            faces=[self._face(hero) for hero in heroes[:_MOST_ON_COVER]],
        )

    def opening(self) -> Iterator[Block]:
        self._seats = {}
        yield Chapter(tr("The cast"))
        for hero in (member.character for member in self._cast.heroes):
            yield self._macros.hero(hero, self._face(hero), listed(self.credits.of(hero.who.seat)))
        if others := self._cast.others:
            yield Section(self._macros.along_the_way())
        for alike in others:
            faces = [self._face(npc) for npc in alike]
            yield self._macros.npc(
                alike[0], next((face for face in faces if face.portrait), faces[0]), len(alike)
            )

    def move(self, entry: Entry) -> Iterator[Block]:
        for event in entry.events:
            self._follow_cast(event)
            if not (isinstance(event, events.Harmed | events.Marked | events.Fell) and posts_lines(entry)):
                yield from self._in_a_chapter(self._tell(event, entry.version))

    def passage(self, passage: Passage) -> Iterator[Block]:
        return self._in_a_chapter(super().passage(passage))

    def ending(self) -> Iterator[Block]:
        if self._state.contest:
            yield self._macros.undecided()
        yield self._macros.last_words(self.table.ended)
        marked = [one for one in self._cast.heroes if not one.last_blow and self._has_fate(one.character)]
        fallen = [member for member in self._cast.everyone if member.last_blow]
        if marked or fallen:
            yield Chapter(tr("What became of them") if self.table.ended else tr("How they stand"))
        yield from (self._macros.fate(member) for member in marked)
        if fallen:
            yield Section(self._macros.the_fallen())
        yield from (self._macros.fallen(member) for member in fallen)

    def speaker(self, passage: Passage) -> Speaker:
        """A player's own post is their character's, if they had exactly one at the time."""
        if passage.speaker:
            return Speaker(passage.speaker, _colour(passage.character) if passage.character else None)
        if passage.seat == NARRATOR:
            return self._narrator
        played = [character for character, seat in self._seats.items() if seat == passage.seat]
        if len(played) != 1:
            return Speaker(passage.name)
        (only,) = played
        return Speaker(self._cast.members[only].character.label, _colour(only))

    def situation(self) -> Sequence[str]:
        state = self._state
        scene = [f"🎬 {bold(markdown.scene(state.scenes, state.scene))}"] if state.scenes else []
        heroes = [character for character in state.characters if not character.who.npc][:_MOST_IN_RECAP]
        lines = [
            " · ".join([bold(hero.label), *(markdown.harm_tallies(hero) or [tr("unharmed")])])
            for hero in heroes
        ]
        npcs = [character.who for character in state.characters if character.who.npc][-_MOST_IN_RECAP:]
        if npcs:
            lines.append(tr("Also on stage: {names}.", names=markdown.names(npcs)))
        return [*scene, *lines]

    def is_news(self, event: Tagged) -> bool:
        return isinstance(event, _NEWS)

    def _tell(self, event: Tagged, version: int) -> Iterator[Block]:
        later = self._later_changes
        match event:
            case events.SceneOpened(number, title, opening):
                scene = tr("Scene {number}", number=number)
                yield Chapter(title, scene) if title else Chapter(scene)
                yield from self._narration(opening)
            case events.Acted(action, "free" | "aside" | "contest") | events.Revealed(action):
                yield self._macros.action(ShownAction(later.as_ruled(action)))
            case events.ContestStarted(contest) if later.was_rolled(contest):
                yield self._macros.contest(contest)
            case events.RolledAgain(contest):
                yield self._macros.again(contest.leaders)
            case events.ContestEnded(contest, winners) if later.is_verdict(contest, version):
                yield self._macros.contest_ended(winners)
            case events.RoundsStarted() | events.LinePosted() | events.RoundPosted():
                yield from self._tell_rounds(event, version)
            case _:
                yield from self._tell_harm(event, version)

    def _tell_rounds(self, event: Tagged, version: int) -> Iterator[Block]:
        """A Round is set where it was posted, between what the players tried and what came of it."""
        match event:
            case events.RoundsStarted(encounter):
                self._encounter, self._round = encounter, 1
            case events.LinePosted(line, place):
                if place == 1:
                    yield self._macros.round(self._encounter, self._round)
                yield from self._line(line, version)
            case events.RoundPosted():
                if event.lines and not event.already:
                    yield self._macros.round(event.encounter, event.number)
                for line in event.lines[event.already :]:
                    yield from self._line(line, version)
                yield from (self._macros.opposed(verdict) for verdict in event.verdicts)
                self._round = event.number + 1

    def _tell_harm(self, event: Tagged, version: int) -> Iterator[Block]:
        match event:
            case events.Harmed(who, owed):
                yield self._macros.blow(
                    self._later_changes.numbered(Blow(who, owed.track, owed.cause), version)
                )
            case events.Marked(who, mark) if not self._later_changes.is_pick(event, version):
                yield self._macros.blow(Blow(who, mark.track, mark.cause, mark.number))
            case events.Fell(_, blow):
                yield self._macros.blow(blow)
            case events.Healed() if event.marks:
                yield self._macros.healed(event)

    def _line(self, line: Line, version: int) -> Iterator[Block]:
        yield self._macros.action(ShownAction(line.final, struck=line.struck is not None))
        yield from self._narration(line.narration)
        yield from (self._macros.blow(self._later_changes.numbered(blow, version)) for blow in line.blows)

    def _narration(self, text: str) -> Iterator[Block]:
        if text := in_character(text):
            yield Prose(self._narrator, text)

    def _in_a_chapter(self, blocks: Iterator[Block]) -> Iterator[Block]:
        for block in blocks:
            if not (self._in_chapter or isinstance(block, Chapter)):
                yield Chapter(tr("Prologue") if self._later_changes.has_scenes else tr("The tale"))
            self._in_chapter = True
            yield block

    def _follow_cast(self, event: Tagged) -> None:
        match event:
            case events.Created(characters):
                self._seats |= {each.id: each.who.seat for each in characters}
            case events.Given(character):
                self._seats[character.id] = character.who.seat
            case events.Retired(leaving):
                for who in leaving:
                    self._seats.pop(who.id, None)
            case events.Fell(character):
                self._seats.pop(character.id, None)

    def _has_fate(self, hero: Character) -> bool:
        return bool(hero.marks) or not self._cast.members[hero.id].in_play

    def _face(self, character: Character) -> Face:
        id_ = character.id
        return Face(id_, character.label, _colour(id_), self.story.portraits.get(id_))


def _then(earlier: str, later: str) -> str:
    return tr("{earlier}, then {later}", earlier=earlier, later=later)


def _colour(character: int) -> Colour:
    red, green, blue = colour_of(character).to_bytes(3)
    return red, green, blue
