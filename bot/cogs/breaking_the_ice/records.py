"""What stays behind in the channel, so that it reads as the story."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text, event_text
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.dates import narration_records
from bot.cogs.breaking_the_ice.setup import records as setup_records
from bot.cogs.breaking_the_ice.turn import records as turn_records
from bot.engine.change import Change
from bot.engine.events import Undone
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.stages import Game
from bot.language import tr
from bot.ui.message.screen import Screen
from bot.ui.panel.presenter import Record, author_name

_ANNOUNCED = events.TraitAdded | events.AttractionCorrected | events.HouseRulesSet


def records(change: Change[Game]) -> list[Record]:
    if any(isinstance(event, Undone) for event in change.events):
        return []
    couple = Couple(change.table)
    lines = _announcements(couple, change)
    coin = [event_text.tell(couple, e) for e in change.events if isinstance(e, events.CoinFlipped)]
    return [
        Record(Screen("\n".join(lines)), result="".join(coin)),
        *narration_records.records(change),
        *setup_records.steps_done(change),
        *turn_records.records(change),
        *(_date_done(couple, e) for e in change.events if isinstance(e, events.LevelsSettled)),
        *(_heading(e) for e in change.events if isinstance(e, events.TurnBegan) and e.number == 1),
    ]


def _announcements(couple: Couple, change: Change[Game]) -> Iterator[str]:
    for event in change.events:
        match event:
            case events.Wrote("doubts"):
                pass  # They are quoted, like narration.
            case events.Wrote() if not setup_records.is_first_writing(change, event):
                edited = tr("{name} edited the sheet.", name=author_name(change))
                yield f"✏️ {edited} {event_text.tell(couple, event)}"
            case _ if isinstance(event, _ANNOUNCED):
                yield event_text.tell(couple, event)


def _date_done(couple: Couple, event: events.LevelsSettled) -> Record:
    faces = dice_text.faces(event.dice)
    if not event.dice:
        over = tr("Date {date} is over.", date=event.date)
    elif event.date == DATES:
        over = tr("Final Levels: {faces}", faces=faces)
    else:
        over = tr("After Date {date}: {faces}", date=event.date, faces=faces)
    return Record(Screen(f"-# 🌙 {over}\n-# {event_text.tell(couple, event)}"), closes_panel=True)


def _heading(event: events.TurnBegan) -> Record:
    return Record(Screen("## " + tr("Date {date}", date=event.date)), closes_panel=True)
