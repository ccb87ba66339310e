"""What players type between Turns, between Dates and at the ending, as it stays in the channel."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import event_text
from bot.cogs.breaking_the_ice.couple import ROSE, Couple
from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.stages import Game
from bot.language import tr
from bot.ui.message.screen import Card, Field, Screen
from bot.ui.message.text import plain, quote
from bot.ui.panel.presenter import Record, author_name


def records(change: Change[Game]) -> list[Record]:
    couple = Couple(change.table)
    saves = [event_text.save_result(e) for e in change.events if isinstance(e, events.SaveTried)]
    told = Record(Screen("\n".join(_told(couple, change))), result="".join(saves))
    return [record for record in (told, _answers(couple, change)) if record]


def _told(couple: Couple, change: Change[Game]) -> Iterator[str]:
    author = author_name(change)
    for event in change.events:
        match event:
            case events.Wrote("doubts"):
                yield tr("**At stake on the last Date**, as {name} put it:", name=author)
                yield quote(couple.sheet.doubts)
            case events.UnmovedTold(text=text):
                yield tr("{name} tells how it leaves them:", name=author)
                yield quote(text)
            case events.SaveTried():
                yield event_text.tell(couple, event)


def _answers(couple: Couple, change: Change[Game]) -> Record | None:
    fields = [
        Field(plain(wording(couple.sheet, event.question, event.who)), plain(event.text))
        for event in change.events
        if isinstance(event, events.Answered) and event.text
    ]
    text = tr("As {name} tells it:", name=author_name(change))
    return Record(Screen(text, Card(fields=fields, colour=ROSE))) if fields else None
