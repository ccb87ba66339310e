"""Breaking the Ice as the story sees it."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.event_text import how_it_leaves_them, question_put
from bot.cogs.breaking_the_ice.pictures.couple import colour_of
from bot.engine.story.storyline import ChapterStart, Role, Storyline
from bot.engine.table import Table
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.narration import QUESTIONS, TURNS
from bot.games.breaking_the_ice.sheet import DATES, PLAYERS
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Tagged
from bot.language import Text

_CHAPTERS = (Text("Prologue"), Text("The first Date"), Text("The second Date"), Text("The third Date"))


class DateStoryline(Storyline):
    has_set_up = True

    def cast(self, table: Table[Game]) -> Sequence[Role]:
        characters = table.state.sheet.characters
        return [Role(who, characters[who].name, who) for who in PLAYERS if characters[who].name]

    def colour(self, table: Table[Game], character: int | None) -> int:
        if character is None or character not in PLAYERS:
            return ROSE
        return int.from_bytes(bytes(colour_of(table.state.sheet, character)))

    def named(self, event: Tagged) -> Iterator[Role]:
        if isinstance(event, events.Wrote) and event.field == "name" and event.who is not None:
            yield from (Role(event.who, name, event.who) for name in event.added)

    def ends_set_up(self, event: Tagged) -> bool:
        return isinstance(event, events.TurnBegan)

    def is_paperwork(self, event: Tagged) -> bool:
        set_up = events.WordsAdded | events.WebsPaced | events.WebsSkipped | events.CoinFlipped
        return isinstance(event, set_up | events.Wrote | events.AttractionCorrected | events.HouseRulesSet)

    def opens_chapter(self, event: Tagged) -> ChapterStart | None:
        return ChapterStart(event.date) if isinstance(event, events.TurnBegan) and event.number == 1 else None

    def chapter_label(self, number: int) -> str:
        return _CHAPTERS[number]()

    def caption(self, table: Table[Game], topic: str) -> str:
        if topic in QUESTIONS:
            return question_put(Couple(table), *QUESTIONS[topic])
        return how_it_leaves_them(*TURNS[topic]) if topic in TURNS else ""

    def topics_on_panel(self, table: Table[Game]) -> Iterable[str]:
        return QUESTIONS

    def part(self, table: Table[Game]) -> int:
        """The Date that is being played, or that comes next."""
        game = table.state
        return min(len(game.sheet.arc) + 1, DATES) if game.has_reached(Turn) else 0
