"""What players type between Turns, between Dates and at the ending, as it stays in the channel."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import event_text
from bot.cogs.breaking_the_ice.couple import Couple
from bot.cogs.breaking_the_ice.dates import questions
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.stages import BetweenTurns, Game
from bot.games.protocol import Tagged
from bot.language import tr
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold, quote_from
from bot.ui.panel.presenter import Record, author_name


def records(change: Change[Game]) -> list[Record]:
    result = next(filter(None, (_result(change, event) for event in change.events)), "")
    return [Record(Screen("\n".join(_told(change))), result=result)]


def _told(change: Change[Game]) -> Iterator[str]:
    couple, author = Couple(change.table), author_name(change)
    for event in change.events:
        match event:
            case events.Wrote("doubts"):
                added = couple.sheet.doubts.removeprefix(f"{change.before.state.sheet.doubts}\n")
                yield quote_from(tr("{name}, on what is at stake", name=author), added)
            case events.UnmovedTold(date, number, _, text):
                stage = couple.game.stage
                is_late = not (
                    isinstance(stage, BetweenTurns) and (stage.date, stage.played) == (date, number)
                )
                after = tr("{name}, after Date {date}, Turn {turn}", name=author, date=date, turn=number)
                yield quote_from(after if is_late else author, text)
            case events.SaveTried() | events.LateSetback():
                yield event_text.setback(couple, event)
                if event.narration:
                    yield quote_from(author, event.narration)
            case events.Answered(question, text, who) if questions.is_long(text):
                yield bold(questions.wording(couple.sheet, question, who))
                yield quote_from(author, text)


def _result(change: Change[Game], event: Tagged) -> str:
    if any(isinstance(each, events.LevelsSettled) for each in change.events):
        return ""  # The Date's record has the last setback's die.
    if isinstance(event, events.SaveTried | events.LateSetback):
        return event_text.save_result(event)
    return tr("{name} answered.", name=author_name(change)) if isinstance(event, events.Answered) else ""
