"""Two Dice as the story sees it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.two_dice import words
from bot.engine.story.storyline import ChapterStart, Role, Storyline
from bot.engine.table import Table
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Who
from bot.games.two_dice.state import Adventure
from bot.language import tr

_COLOURS = (0x3F8FD2, 0x4FA464, 0xC9566B, 0x8E6BCB, 0x2FA5A0, 0xB8932F, 0xC765B0, 0x7A8B99)
_SHEETS = (
    events.Created
    | events.Edited
    | events.Approved
    | events.Retired
    | events.Offered
    | events.OfferDropped
    | events.Given
)
_JOURNAL = events.Journaled | events.CrossedOut | events.GearBrought
_HOUSE_RULES = events.RollableFirstSet | events.ApprovalFirstSet | events.RealDiceSet


def colour_of(character: int) -> int:
    """Characters that are made one after another get colours that differ."""
    return _COLOURS[(character - 1) % len(_COLOURS)]


class AdventureStoryline(Storyline):
    has_set_up = True

    def cast(self, table: Table[Adventure]) -> Sequence[Role]:
        return [_role(character.who) for character in (*table.state.characters, *table.state.offstage)]

    def colour(self, table: Table[Adventure], character: int | None) -> int:
        return words.COLOUR if character is None else colour_of(character)

    def named(self, event: Tagged) -> Sequence[Role]:
        match event:
            case events.Created() | events.Entered():
                return [_role(character.who) for character in event.characters]
            case events.Edited() | events.Given():
                return [_role(event.character.who)]
            case events.SentOff():
                return [replace(_role(each.who), standing="offstage") for each in event.characters]
            case events.Fell():
                return [replace(_role(event.character.who), standing="gone")]
            case events.Retired():
                return [replace(_role(who), standing="gone") for who in event.characters]
        return ()

    def ends_set_up(self, event: Tagged) -> bool:
        """A Narrator starts telling as soon as there is someone to tell of, and well before any roll."""
        if isinstance(event, events.Created):
            return any(not character.who.npc for character in event.characters)
        return isinstance(
            event, events.SceneOpened | events.Acted | events.RoundsStarted | events.ContestStarted
        )

    def is_paperwork(self, event: Tagged) -> bool:
        return isinstance(event, _SHEETS | _JOURNAL | _HOUSE_RULES | events.AwaySet)

    def opens_chapter(self, event: Tagged) -> ChapterStart | None:
        return ChapterStart(event.number, event.title) if isinstance(event, events.SceneOpened) else None

    def chapter_label(self, number: int) -> str:
        return tr("Scene {number}", number=number) if number else tr("Prologue")

    def speaks_for_the_world(self, seat: Seat) -> bool:
        return seat == NARRATOR


def _role(who: Who) -> Role:
    return Role(who.id, who.label, who.seat)
