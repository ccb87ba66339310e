"""A call for a roll in the channel, and on the panel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from bot.cogs.two_dice import buttons, markdown, words
from bot.cogs.two_dice.calls import text
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.engine.change import Change
from bot.games.two_dice import calls, openings
from bot.games.two_dice.character import NARRATOR, Character, Who
from bot.games.two_dice.dice import TYPE_NAMES
from bot.games.two_dice.roll_call import RollCall
from bot.games.two_dice.stages import FreePlay
from bot.games.two_dice.state import Adventure
from bot.language import tr, trn
from bot.ui.message.address import to
from bot.ui.message.screen import PRIMARY, Button, Row, Screen, rows_of
from bot.ui.message.text import clip, in_quotes, plain
from bot.ui.panel.presenter import Record

_MOST_REOPENED = 3
"""Of the calls that one undo opens again, so that it cannot flood the channel."""
_MOST_NAMED = 3
_INTENT_ON_PANEL = 40


def records(change: Change[Adventure]) -> Iterator[Record]:
    """A new call, or one that an undo has opened again after its message lost its buttons."""
    table = change.table
    opened = [call for call in table.state.calls if not _is_open(call, change.before)]
    for call in opened[-_MOST_REOPENED:]:
        seats = {c.who.seat for c in table.state.named(call.characters) if not table.state.sits_out(c)}
        ping = table.users_at(frozenset(seats - {NARRATOR}))
        yield Record(
            prompt(table, call, ping), open_while=partial(_is_open, call), once_closed=text.terms(call)
        )


def _is_open(call: RollCall, table: AdventureTable) -> bool:
    return openings.call_step(table.state.find_call(call.number)) == openings.call_step(call)


def prompt(table: AdventureTable, call: RollCall, ping: frozenset[int] = frozenset()) -> Screen:
    alike: dict[str, list[Who]] = defaultdict(list)
    for character in table.state.named(call.characters):
        alike[_odds(calls.as_called(character, call), call)].append(character.who)
    is_aside = not isinstance(table.state.stage, FreePlay)
    said = markdown.joined(
        " ".join(f"<@{user}>" for user in sorted(ping)),
        text.terms(call),
        *(markdown.names_in_brief(whos) + odds for odds, whos in alike.items()),
        markdown.small(tr("A side roll, outside the Round or Contest") if is_aside else ""),
    )
    return Screen(said, rows=_rows(table, call), ping=ping)


def _odds(character: Character, call: RollCall) -> str:
    """To follow the character's name."""
    if call.type:
        return " · " + tr("{chance} to succeed", chance=buttons.chance(character, call.type))
    return "\n-# " + " · ".join(
        f"{TYPE_NAMES[each]}\N{NO-BREAK SPACE}{buttons.chance(character, each)}" for each in call.types
    )


def _rows(table: AdventureTable, call: RollCall) -> Sequence[Row]:
    step = openings.call_step(call)
    rolls = [
        Button(
            tr("Roll") if call.type else TYPE_NAMES[each](),
            to("adventure.answer", table, call.number, each, step=step),
            PRIMARY,
            words.TYPE_EMOJI[each],
        )
        for each in call.types
    ]
    by_hand = Button(
        tr("Real dice"), to("adventure.answer_form", table, call.number, call.type, True, step=step)
    )
    withdraw = Button(tr("Narrator: withdraw"), to("adventure.withdraw", table, call.number, step=step))
    return rows_of([*rolls, *([by_hand] if table.state.real_dice else []), withdraw], 3)


def on_panel(state: Adventure) -> str:
    """The newest calls, a line each. The panel of a Round or Contest has less room."""
    most = 3 if isinstance(state.stage, FreePlay) else 1
    lines = [_in_brief(state, call) for call in state.calls[-most:]]
    older = len(state.calls) - len(lines)
    more = trn("{n:,} older call is open too.", "{n:,} older calls are open too.", older) if older else ""
    is_aside = lines and not isinstance(state.stage, FreePlay)
    return markdown.joined(
        *lines, more, markdown.small(tr("Answer it under **The call**.") if is_aside else "")
    )


def _in_brief(state: Adventure, call: RollCall) -> str:
    whos = [character.who for character in state.named(call.characters)]
    is_few = len(markdown.labels(whos)) <= _MOST_NAMED
    return "📣 " + markdown.joined(
        markdown.names(whos) if is_few else trn("{n:,} character", "{n:,} characters", len(whos)),
        TYPE_NAMES[call.type]() if call.type else tr("Any type"),
        call.intent and in_quotes(plain(clip(call.intent, _INTENT_ON_PANEL))),
        text.ruling(call),
        by=" · ",
    )
