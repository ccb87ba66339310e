"""What stays behind in the channel, so that it reads as the story."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text, event_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, excerpt
from bot.cogs.breaking_the_ice.dates.questions import wording
from bot.cogs.breaking_the_ice.setup import records as setup_records
from bot.engine.change import Change
from bot.engine.events import Undone
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.sheet import DATES
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.games.protocol import Tagged
from bot.language import Plural, tr
from bot.ui.message.screen import Card, Field, Screen
from bot.ui.message.text import bold, plain, quote
from bot.ui.panel.presenter import Record

_MOST_FACES = 20
"""More than this would not fit a line, and the panel has them all anyway."""
_ANNOUNCED = events.TraitAdded | events.AttractionCorrected | events.HouseRulesSet


def records(change: Change[Game]) -> list[Record]:
    if any(isinstance(event, Undone) for event in change.events):
        return []
    couple = Couple(change.table)
    lines = [*setup_records.proposals(change), *_narration(change), *_announcements(couple, change)]
    saves = [event for event in change.events if isinstance(event, events.SaveTried)]
    lines += [event_text.tell(couple, save) for save in saves]
    closing = [
        *setup_records.steps_done(change),
        *(_closing_record(couple, event) for event in change.events),
    ]
    result = next(filter(None, (_result(couple, event) for event in change.events)), "")
    result = result or _roll_result(couple, change)
    found = [Record(Screen("\n".join(lines)), result=result)] if lines or result else []
    return found + [record for record in (_answers(couple, change), *closing) if record]


def _answers(couple: Couple, change: Change[Game]) -> Record | None:
    fields = [
        Field(plain(wording(couple.sheet, event.question, event.who)), plain(event.text))
        for event in change.events
        if isinstance(event, events.Answered) and event.text
    ]
    text = tr("As {name} tells it:", name=_author(change))
    return Record(Screen(text, Card(fields=fields, colour=ROSE))) if fields else None


def _author(change: Change[Game]) -> str:
    return bold(change.entry.author.name) if change.entry.author else tr("Someone")


def _narration(change: Change[Game]) -> Iterator[str]:
    """What was typed with an Ask or an award. It is posted at once, to stand above the partner's answer."""
    turn = change.table.state.stage
    for event in change.events:
        note = event.note if isinstance(event, events.Rolled) else ""
        continues = False
        if isinstance(event, events.Asked) and isinstance(turn, Turn):
            note = event.request.note
            continues = not turn.request or turn.request.note != note
        if note:
            name = _author(change)
            yield tr("{name} goes on:", name=name) if continues else tr("{name} tells it:", name=name)
            yield quote(note)


def _announcements(couple: Couple, change: Change[Game]) -> Iterator[str]:
    author = _author(change)
    for event in change.events:
        match event:
            case events.Wrote("doubts"):
                yield tr("**At stake on the last Date**, as {name} put it:", name=author)
                yield quote(couple.sheet.doubts)
            case events.Wrote() if not setup_records.is_first_writing(change, event):
                edited = tr("{name} edited the sheet.", name=author)
                yield f"✏️ {edited} {event_text.tell(couple, event)}"
            case events.UnmovedTold(text=text):
                yield tr("{name} tells how it leaves them:", name=author)
                yield quote(text)
            case _ if isinstance(event, _ANNOUNCED):
                yield event_text.tell(couple, event)


def _result(couple: Couple, event: Tagged) -> str:
    match event:
        case events.SaveTried():
            return event_text.save_result(event)
        case events.CoinFlipped():
            return event_text.tell(couple, event)
    return ""


def _roll_result(couple: Couple, change: Change[Game]) -> str:
    """The Guide's answer and the dice that a move rolled, for the panel's first line."""
    before, after = change.before.state.stage, couple.game.stage
    if not isinstance(before, Turn) or not isinstance(after, Turn):
        return ""
    guide = bold(couple.player(before.guide))
    if events.Declined() in change.events:
        return tr("{guide} declined the request. It can be made again.", guide=guide)
    dice = [die for event in change.events if isinstance(event, events.Rolled) for die in event.dice]
    lines = []
    if 0 < len(dice) <= _MOST_FACES:
        lines.append("🎲 " + tr("Just rolled: {faces}", faces=dice_text.faces(dice)))
    author = change.entry.author
    if dice and before.request and not after.request and author and author.seat == before.guide:
        lines.insert(0, tr("{guide} answered the request.", guide=guide))
    return " ".join(lines)


def _closing_record(couple: Couple, event: Tagged) -> Record | None:
    if isinstance(event, events.TurnEnded):
        return _turn_done(couple, event)
    if not isinstance(event, events.LevelsSettled):
        return None
    over = "🌙 " + tr("Date {date} is over.", date=event.date)
    rolled = tr("Rolled {faces}", faces=dice_text.faces(event.dice)) + "\n" if event.dice else ""
    title = tr("Final Levels") if event.date == DATES else tr("After Date {date}", date=event.date)
    card = Card(title, colour=ROSE, picture=pictures.levels_picture(event.date, event.dice))
    settled = event_text.tell(couple, event)
    screen = Screen(f"{over}\n{rolled}{settled}", card if event.dice else None)
    return Record(screen, closes_panel=True, result=f"{over} {settled}")


def _turn_done(couple: Couple, event: events.TurnEnded) -> Record:
    turn = event.turn
    title = tr("{character}'s scene", character=excerpt(couple.character(turn.active), 50))
    card = Card(title, dice_text.faces_by_kind(turn), colour=ROSE, picture=pictures.turn_picture(turn))
    text = f"{_turn_heading(event)} {event_text.gain(event)}" if event.gain else _turn_heading(event)
    return Record(Screen(text, card if turn.dice else None), closes_panel=True, result=_turn_result(event))


def _turn_heading(event: events.TurnEnded) -> str:
    successes = event.turn.successes
    if event.gain == "attraction":
        heading = Plural(
            "Date {date}, Turn {turn}: {n} Success, Attraction rises.",
            "Date {date}, Turn {turn}: {n} Successes, Attraction rises.",
            successes,
        )
    elif event.gain:
        heading = Plural(
            "Date {date}, Turn {turn}: {n} Success, a new Compatibility.",
            "Date {date}, Turn {turn}: {n} Successes, a new Compatibility.",
            successes,
        )
    else:
        heading = Plural(
            "Date {date}, Turn {turn}: {n} Success, no gain.",
            "Date {date}, Turn {turn}: {n} Successes, no gain.",
            successes,
        )
    return heading(date=event.turn.date, turn=event.turn.number)


def _turn_result(event: events.TurnEnded) -> str:
    turn = event.turn.number
    if event.gain == "attraction":
        return "🌹 " + tr("Turn {turn} raised Attraction to **{level}**.", turn=turn, level=event.attraction)
    if event.gain:
        name = excerpt(event.compatibility, 60)
        return "💞 " + tr("Turn {turn} made a Compatibility: **{name}**", turn=turn, name=name)
    return "🍂 " + tr("Turn {turn} ended with no gain.", turn=turn)
