"""What was tried and how it went."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.keepsake.later_changes import LaterChanges, posts_lines
from bot.engine.events import Entry
from bot.games.protocol import Tagged
from bot.games.two_dice import events
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Who
from bot.games.two_dice.dice import TYPE_NAMES, Degree
from bot.games.two_dice.stages import Line, Telling
from bot.games.two_dice.state import Adventure
from bot.language import tr, trn
from bot.ui.keepsake.news import Item, News, RecentMoves
from bot.ui.message.paging import chunks
from bot.ui.message.text import clip, labelled, plain

_ROOM = 2000
_ROUND_ROOM = 700
_INTENT_SHOWN = 100
_EARLIER_ROUND, _COMING_OR_GOING = 1, 2
"""Ranks. A long fight gives up all but its last Round before anything else of note is left out."""


def news(state: Adventure, moves: RecentMoves, later: LaterChanges) -> News:
    items = list(_by_scene(moves, later))
    if isinstance(stage := state.stage, Telling):
        items += _round(stage.round.number, stage.round.lines[: stage.posted])
    return News("🎲 " + tr("What happened"), items, _ROOM, tr("`/table log` has the rest."))


def _by_scene(moves: RecentMoves, later: LaterChanges) -> Iterator[Item]:
    heading, rolls = "", list[Action]()
    happened = (_told(moves, later, entry, event) for entry in moves.entries for event in entry.events)
    for told in chain.from_iterable(happened):
        if isinstance(told, Action):
            rolls.append(told)
            continue
        yield from (Item(line, heading=heading) for line in _rolls(rolls))
        rolls = []
        if isinstance(told, Item):
            yield replace(told, heading=told.heading or heading)
        else:
            heading = "🎬 " + plain(markdown.scene(told.number, told.title))
    yield from (Item(line, heading=heading) for line in _rolls(rolls))


def _told(
    moves: RecentMoves, later: LaterChanges, entry: Entry, event: Tagged
) -> Iterator[Item | Action | events.SceneOpened]:
    match event:
        case events.SceneOpened():
            yield event
        case events.Acted(action, "free" | "aside" | "contest") | events.Revealed(action):
            yield later.as_ruled(action)
        case events.ContestEnded(contest, winners) if winners and later.is_verdict(contest, entry.version):
            yield Item(_verdict(contest.stakes, winners))
        case events.RoundPosted():
            is_latest = later.last_rounds[event.encounter] == event.number
            yield from _round(event.number, event.lines, event.verdicts, 0 if is_latest else _EARLIER_ROUND)
        case events.Fell(character) if not posts_lines(entry):
            yield Item(moves.line(entry, event), _COMING_OR_GOING if character.who.in_a_group else 0)
        case events.RoundsStarted() | events.Retired() | events.Given():
            yield Item(moves.line(entry, event))
        case events.Entered() | events.SentOff() | events.Healed():
            yield Item(moves.line(entry, event), _COMING_OR_GOING)


def _round(
    number: int, lines: Sequence[Line], verdicts: Sequence[events.Verdict] = (), rank: int = 0
) -> Iterator[Item]:
    """It is kept or left out whole, apart from the fall of anyone who has a name of their own."""
    done = [line for line in lines if not line.struck]
    fatal = [blow for line in done for blow in line.blows if blow.fatal]
    told = list(_rolls(line.final for line in done))
    told += (_verdict(each.opposition.stakes, each.winners) for each in verdicts)
    if extras := sorted((blow.who for blow in fatal if blow.who.in_a_group), key=_in_order):
        told.append("💀 " + tr("Out of the game: {names}.", names=markdown.names_in_brief(extras)))
    heading = "⚔️ " + tr("Round {number}", number=number)
    if told:
        shown, *rest = chunks("\n".join(told), _ROUND_ROOM)
        yield Item(f"{shown}\n…" if rest else shown, rank, heading)
    yield from (Item(markdown.blow(blow), heading=heading) for blow in fatal if not blow.who.in_a_group)


def _verdict(stakes: str, winners: Sequence[Who]) -> str:
    contest = markdown.with_note(tr("Contest"), clip(stakes, _INTENT_SHOWN))
    return labelled(contest, clip(markdown.result(winners), _ROUND_ROOM // 2))


def _rolls(actions: Iterable[Action]) -> Iterator[str]:
    """Those who tried the same thing share a line, and a second try has a line of its own."""
    groups, tries = defaultdict[object, list[Action]](list), Counter[object]()
    for action in actions:
        attempt = action.who.npc, action.intent or (action.who.name, action.type)
        tries[attempt, action.who.id] += 1
        groups[attempt, tries[attempt, action.who.id]].append(action)
    for group in groups.values():
        complications = group[0].complications if len(group) == 1 else ()
        yield markdown.joined(
            " · ".join(_roll(group)), markdown.small(*map(markdown.complication, complications))
        )


def _roll(group: Sequence[Action]) -> Iterator[str]:
    first = group[0]
    intent = markdown.intent(replace(first, intent=clip(first.intent, _INTENT_SHOWN)))
    tried = intent or TYPE_NAMES[first.type]()
    if len(group) == 1:
        yield from (_names(group), tried, _outcome(first.degree))
    elif first.who.npc:
        succeeded = sum(each.degree is not Degree.FAILURE for each in group)
        yield from (_names(group), tried)
        yield trn("{n} of {total} succeeded", "{n} of {total} succeeded", succeeded, total=len(group))
    else:
        yield tried
        for degree in reversed(Degree):
            if alike := [each for each in group if each.degree is degree]:
                yield labelled(_outcome(degree), _names(alike))
    if by_hand := [each for each in group if each.by_hand]:
        mark = words.HAND_ROLLED()
        yield mark if len(by_hand) == len(group) else labelled(mark, _names(by_hand))


def _names(actions: Iterable[Action]) -> str:
    return markdown.names_in_brief(sorted((each.who for each in actions), key=_in_order))


def _in_order(who: Who) -> tuple[int, str, int]:
    return who.seat, who.name, who.ordinal


def _outcome(degree: Degree) -> str:
    return f"{words.DEGREE_EMOJI[degree]}\N{NO-BREAK SPACE}{words.DEGREE[degree]}"
