"""The messages that a move leaves in the channel, so that it reads as the story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.two_dice import log, markdown, pictures, words
from bot.cogs.two_dice.actions.inspire_button import inspire_row
from bot.cogs.two_dice.characters import sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.harm import screens as harm_screens
from bot.cogs.two_dice.rounds import summary
from bot.engine.change import Change
from bot.engine.events import Proposed
from bot.games.two_dice import events, secrecy
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Character, Who
from bot.games.two_dice.dice import Degree
from bot.games.two_dice.stages import Contest, Tie
from bot.games.two_dice.state import Adventure
from bot.language import tr, trn
from bot.ui.message.address import to
from bot.ui.message.screen import Button, Card, Screen
from bot.ui.message.text import labelled, plain, quote
from bot.ui.panel.presenter import Record

_MOST_PROMPTS = 8
"""Picks beyond these are made from the panel, so that one move cannot flood the channel."""

_NEW_STAGE = events.SceneOpened | events.RoundsStarted | events.ContestStarted | events.RolledAgain
_ROLLS = events.Acted | events.Ruled | events.Revealed
_HARM = events.Harmed | events.Marked | events.Fell


def records(change: Change[Adventure]) -> Iterator[Record]:
    table = change.table
    if Proposed() in change.events:  # The panel holds the Proposal, and may have scrolled away.
        yield Record(Screen("-# " + tr("There is a proposal for the table.")), closes_panel=True)
    seen = [e for e in change.events if isinstance(e, events.Event) and not secrecy.is_private(e)]
    seen = [event for event in seen if not isinstance(event, events.Offered)]  # Its command asks the taker.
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
        tie = _contest(
            change, tied, tied.leaders, tr("A tie between {names}.", names=markdown.names(tied.leaders))
        )
        yield replace(tie, result="")  # The panel says so itself.
    for event in owed:
        if character := _owing(table, event):
            asked = frozenset({event.who.seat}) - frozenset(table.state.away)
            prompt = harm_screens.prompt(
                table, character, event.owed, table.users_at(asked) - change.summoned
            )
            yield Record(prompt, open_while=partial(_is_owed, event))


def _owing(table: AdventureTable, harmed: events.Harmed) -> Character | None:
    character = table.state.find(harmed.who.id)
    return character if character and harmed.owed in character.owed else None


def _is_owed(harmed: events.Harmed, table: AdventureTable) -> bool:
    return _owing(table, harmed) is not None


def _of_events(change: Change[Adventure], seen: Sequence[events.Event]) -> Iterator[Record]:
    table = change.table
    if rolls := [event for event in seen if isinstance(event, _ROLLS)]:
        yield Record(of_rolls(table, rolls))
    cards = events.Created | events.Edited | events.RoundPosted | events.LinePosted | events.ContestEnded
    if short := [event for event in seen if not isinstance(event, _ROLLS | cards)]:
        told = "\n".join(_short_record(table, event) for event in short).strip()
        yield Record(Screen(told), any(isinstance(event, _NEW_STAGE) for event in short))
    for event in seen:
        match event:
            case events.Created(characters):
                yield replace(_entrance(table, characters), closes_panel=not table.state.waiting)
            case events.Edited(character):
                yield _entrance(table, [character], edited=True)
            case events.LinePosted():
                yield _posted_line(table, event)
            case events.RoundPosted():
                yield _summary(table, event)
            case events.ContestEnded(contest, winners):
                was_told = isinstance(change.before.state.stage, Tie)
                untold = replace(contest, actions=()) if was_told else contest
                yield _contest(change, untold, winners, log.tell(event))


def _short_record(table: AdventureTable, event: events.Event) -> str:
    match event:
        case events.Marked():
            return harm_screens.marked(table, event)
        case events.SceneOpened(number, title, opening):
            return markdown.joined(
                f"## {plain(markdown.scene(number, title))}", opening and f"{plain(opening)}\n"
            )
    return log.tell(event, table.name_at)


def _entrance(table: AdventureTable, characters: Sequence[Character], *, edited: bool = False) -> Record:
    def awaits_approval(now: AdventureTable) -> bool:
        character = now.state.find(characters[0].id)
        return character is not None and not character.approved

    screen = sheet.entrance(table, characters, edited=edited)
    return Record(screen, open_while=awaits_approval if awaits_approval(table) else None)


def of_rolls(table: AdventureTable, rolls: Sequence[events.Acted | events.Ruled | events.Revealed]) -> Screen:
    actions, text = [event.action for event in rolls], "\n\n".join(map(log.tell, rolls))
    row = inspire_row(table, rolls)
    if all(isinstance(event, events.Acted) and event.within in ("round", "contest") for event in rolls):
        # Kept short, so that the panel stays in sight for those who have yet to act.
        return Screen(text, rows=[row])
    first, picture = actions[0], pictures.actions_picture(actions)
    if len(actions) == 1:
        gist, rule = _gist(first), Button(tr("Narrator: rule on it"), to("adventure.rule", table, *first.key))
        card = Card(body=text, colour=words.COLOUR, picture=picture)
    else:
        succeeded = sum(action.degree is not Degree.FAILURE for action in actions)
        gist = trn("{n} of {total} succeeded.", "{n} of {total} succeeded.", succeeded, total=len(actions))
        rule = Button(tr("Narrator: rule on a roll"), to("adventure.rolls", table))
        intent, fields = markdown.group(actions)
        card = Card("", markdown.joined(log.preface(rolls[0]), intent), fields, "", words.COLOUR, picture)
    return Screen(gist, card, [[rule, *row]])


def _gist(action: Action) -> str:
    return labelled(plain(action.who.label), words.DEGREE[action.degree])


def _posted_line(table: AdventureTable, posted: events.LinePosted) -> Record:
    line, round_ = posted.line, table.state.in_round().round
    gist = tr("{name}: struck", name=plain(line.who.label)) if line.struck else _gist(line.final)
    footer = tr(
        "Round {number}, action {place} of {total}",
        number=round_.number,
        place=posted.place,
        total=len(round_.lines),
    )
    picture = None if line.struck else pictures.actions_picture([line.final])
    card = Card(body=summary.line(line), footer=footer, colour=words.COLOUR, picture=picture)
    return Record(Screen(gist, card, [inspire_row(table, [posted])]))


def _contest(change: Change[Adventure], contest: Contest, winners: Sequence[Who], result: str) -> Record:
    if not contest.actions:
        return Record(Screen(result), closes_panel=True)
    table, picture = change.table, pictures.actions_picture(contest.actions, winners)
    fields = [markdown.as_field(markdown.action(action)) for action in contest.actions]
    card = Card("⚖️ " + tr("Contest"), quote(contest.stakes), fields, colour=words.COLOUR, picture=picture)
    rule = [Button(tr("Narrator: rule on a roll"), to("adventure.rolls", table))] if winners else []
    screen = Screen(result, card, [[*rule, *inspire_row(table, change.events)]])
    return Record(screen, closes_panel=True, result=result)


def _summary(table: AdventureTable, posted: events.RoundPosted) -> Record:
    fields = [markdown.as_field(part) for part in summary.parts(posted)]
    told = words.ROUND_TOLD(number=posted.number) if posted.lines else ""
    gist = markdown.joined(told, tr("The Rounds are over.") if posted.last else "", by=" ")
    if not fields:
        return Record(Screen(gist), closes_panel=True)
    outcomes = summary.outcomes(posted.lines)
    winners = (markdown.result(verdict.winners) for verdict in posted.verdicts)
    gist = markdown.joined(gist, f"-# {markdown.joined(outcomes, *winners, by=' ')}")
    lines = posted.lines[posted.already :]
    picture = pictures.round_picture(lines) if lines else None
    title = "⚔️ " + tr("Round {number}", number=posted.number)
    card = Card(title, "", fields, tr("Lowest initiative first"), words.COLOUR, picture)
    result = f"-# {told} {outcomes}"
    return Record(Screen(gist, card, [inspire_row(table, [posted])]), closes_panel=True, result=result)
