"""The messages that a move leaves in the channel, so that it reads as the story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, log, picking, pictures, sheet, telling, words
from bot.cogs.two_dice.choosing import AdventureTable
from bot.cogs.two_dice.ideas import inspiring
from bot.engine.change import Change
from bot.engine.events import Proposed
from bot.games.two_dice import events, secrecy
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Who
from bot.games.two_dice.dice import Degree
from bot.games.two_dice.stages import Acting, Contest, Tie
from bot.games.two_dice.state import Adventure
from bot.ui.address import to
from bot.ui.presenter import Record
from bot.ui.screen import Button, Card, Screen
from bot.ui.text import plain, quote

_MOST_PROMPTS = 8
"""Picks beyond these are made from the panel, so that one move cannot flood the channel."""

_NEW_STAGE = events.RoundsStarted | events.ContestStarted | events.RolledAgain
_ROLLS = events.Acted | events.Ruled | events.Revealed
_HARM = events.Harmed | events.Marked | events.Fell


def records(change: Change[Adventure]) -> Iterator[Record]:
    table = change.table
    if Proposed() in change.events:  # The panel holds the Proposal, and may have scrolled away.
        yield Record(Screen("-# There is a proposal for the table."), closes_panel=True)
    seen = [e for e in change.events if isinstance(e, events.Event) and not secrecy.is_private(e)]
    owed = [event for event in seen if isinstance(event, events.Harmed)][:_MOST_PROMPTS]
    newly_tied = (
        seen and isinstance(table.state.stage, Tie) and not isinstance(change.before.state.stage, Tie)
    )
    if any(isinstance(event, events.LinePosted | events.RoundPosted) for event in seen):
        seen = [event for event in seen if not isinstance(event, _HARM)]  # Each line tells its own harm.
    if newly_tied or any(isinstance(event, events.ContestEnded) for event in seen):
        seen = [e for e in seen if not (isinstance(e, events.Acted) and e.within == "contest")]
    yield from _of_events(change, [event for event in seen if event not in owed])
    if newly_tied and (tied := table.state.contest):
        yield _contest(change, tied, tied.leaders, f"A tie between {telling.names(tied.leaders)}.")
    for event in owed:
        if (character := table.state.find(event.who.id)) and event.owed in character.owed:
            player = table.users_at(frozenset({event.who.seat})) - change.summoned
            yield Record(picking.prompt(table, character, event.owed, ping=player))


def _of_events(change: Change[Adventure], seen: Sequence[events.Event]) -> Iterator[Record]:
    table = change.table
    if rolls := [event for event in seen if isinstance(event, _ROLLS)]:
        yield Record(of_rolls(table, rolls))
    cards = events.Created | events.Edited | events.RoundPosted | events.LinePosted | events.ContestEnded
    if short := [event for event in seen if not isinstance(event, _ROLLS | cards)]:
        told = (picking.marked(table, e) if isinstance(e, events.Marked) else log.tell(e) for e in short)
        yield Record(Screen("\n".join(told)), any(isinstance(e, _NEW_STAGE) for e in short))
    for event in seen:
        match event:
            case events.Created(characters):
                yield Record(sheet.entrance(table, characters), closes_panel=not table.state.waiting)
            case events.Edited(character):
                yield Record(sheet.entrance(table, [character], edited=True))
            case events.LinePosted():
                yield _one_line(table, event)
            case events.RoundPosted():
                yield _summary(table, event)
            case events.ContestEnded(contest, winners):
                was_told = isinstance(change.before.state.stage, Tie)
                untold = replace(contest, actions=()) if was_told else contest
                yield _contest(change, untold, winners, log.tell(event))


def of_rolls(table: AdventureTable, rolls: Sequence[events.Acted | events.Ruled | events.Revealed]) -> Screen:
    actions, text = [event.action for event in rolls], "\n\n".join(map(log.tell, rolls))
    row = inspiring(table, rolls)
    if all(isinstance(event, events.Acted) and event.within in ("round", "contest") for event in rolls):
        # Kept short, so that the panel stays in sight for those who have yet to act.
        if isinstance(table.state.stage, Acting) and not table.state.waiting:
            row.insert(0, buttons.narrators_list(table))
        return Screen(text, rows=[row])
    first, picture = actions[0], pictures.actions_picture(actions)
    if len(actions) == 1:
        gist, rule = _gist(first), Button("Narrator: rule on it", to("adventure.rule", table, *first.key))
        card = Card(body=text, colour=words.COLOUR, picture=picture)
    else:
        gist = f"{sum(a.degree is not Degree.FAILURE for a in actions)} of {len(actions)} succeeded."
        rule = Button("Narrator: rule on a roll", to("adventure.rolls", table))
        intent, fields = telling.group(actions)
        card = Card("", telling.joined(log.preface(rolls[0]), intent), fields, "", words.COLOUR, picture)
    return Screen(gist, card, [[rule, *row]])


def _gist(action: Action) -> str:
    return f"{plain(action.who.label)}: {words.DEGREE[action.degree]}"


def _one_line(table: AdventureTable, posted: events.LinePosted) -> Record:
    line, round_ = posted.line, table.state.in_round().round
    gist = f"{plain(line.who.label)}: struck" if line.struck else _gist(line.final)
    footer = f"Round {round_.number}, action {posted.place} of {len(round_.lines)}"
    picture = None if line.struck else pictures.actions_picture([line.final])
    card = Card(body=telling.line(line), footer=footer, colour=words.COLOUR, picture=picture)
    return Record(Screen(gist, card, [inspiring(table, [posted])]))


def _contest(change: Change[Adventure], contest: Contest, winners: Sequence[Who], result: str) -> Record:
    if not contest.actions:
        return Record(Screen(result), closes_panel=True)
    table, picture = change.table, pictures.actions_picture(contest.actions, winners)
    fields = [telling.as_field(telling.action(action)) for action in contest.actions]
    card = Card("⚖️ Contest", quote(contest.stakes), fields, colour=words.COLOUR, picture=picture)
    rule = [Button("Narrator: rule on a roll", to("adventure.rolls", table))] if winners else []
    return Record(Screen(result, card, [[*rule, *inspiring(table, change.events)]]), closes_panel=True)


def _summary(table: AdventureTable, posted: events.RoundPosted) -> Record:
    fields = [telling.as_field(part) for part in telling.summary(posted)]
    gist = telling.joined(
        f"Round {posted.number} is told." * bool(posted.lines), "The Rounds are over." * posted.last, by=" "
    )
    if not fields:
        return Record(Screen(gist), closes_panel=True)
    lines = posted.lines[posted.already :]
    picture = pictures.round_picture(lines) if lines else None
    card = Card(f"⚔️ Round {posted.number}", "", fields, "Lowest initiative first", words.COLOUR, picture)
    return Record(Screen(gist, card, [inspiring(table, [posted])]), closes_panel=True)
