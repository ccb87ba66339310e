"""What a Turn leaves in the channel."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import dice_text, event_text, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, excerpt
from bot.engine.change import Change
from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice.stages import Game
from bot.games.breaking_the_ice.turn_state import Turn
from bot.language import Plural, tr
from bot.ui.message.screen import Card, Screen
from bot.ui.message.text import bold, quote
from bot.ui.panel.presenter import Record, author_name

_MOST_FACES = 20
"""More than this would not fit a line, and the panel has them all anyway."""


def records(change: Change[Game]) -> list[Record]:
    couple = Couple(change.table)
    told = Record(Screen("\n".join(_narration(change))), result=_roll_result(couple, change))
    return [told, *(_turn_done(couple, e) for e in change.events if isinstance(e, events.TurnEnded))]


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
            name = author_name(change)
            yield tr("{name} goes on:", name=name) if continues else tr("{name} tells it:", name=name)
            yield quote(note)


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
