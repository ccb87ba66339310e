"""A character's sheet, their entrance, and the list of the cast."""

from collections.abc import Iterator, Sequence

from bot.cogs.story import portraits
from bot.cogs.two_dice import buttons, log, markdown, words
from bot.cogs.two_dice.backstage import screens as backstage
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.journal import screens as journal_screens
from bot.cogs.two_dice.journal.text import gear
from bot.engine.table import Actor
from bot.games.two_dice import journal, moves, odds
from bot.games.two_dice.character import NARRATOR, Character, Track
from bot.games.two_dice.dice import TYPE_NAMES, ActionType, Ruling
from bot.games.two_dice.stages import InRound
from bot.language import Text, tr, trc, trn
from bot.ui.incoming.call import Call
from bot.ui.message.address import to, to_move
from bot.ui.message.paging import one_page
from bot.ui.message.screen import DANGER, SUCCESS, Button, Card, Field, Menu, Screen, rows_of
from bot.ui.message.text import bold, clip, plain, quote

_CAST_PAGE = 15
_USED_FOR = {
    ActionType.FORCE: Text("For raw strength"),
    ActionType.CONSORT: Text("For talk, charm and lies"),
    ActionType.FINESSE: Text("For speed and precision"),
    ActionType.ENGAGE: Text("For careful work with a thing"),
}
_RULED_AHEAD = {
    Ruling.EASY: Text("The next roll is ruled easy."),
    Ruling.HARD: Text("The next roll is ruled hard."),
    Ruling.AUTOMATIC: Text("The next roll is ruled automatic."),
    Ruling.FAILURE: Text("The next roll is ruled a failure."),
    Ruling.SUCCESS: Text("The next roll is ruled a success."),
    Ruling.OVERWHELMING: Text("The next roll is ruled an overwhelming success."),
}


async def private_sheet(call: Call, table: AdventureTable, character: Character) -> Screen:
    """A private sheet. The Narrator's has their notes on the character."""
    is_narrator = table.is_lead(call.actor.user_id)
    notes = [note for note in table.state.notes if is_narrator and note.about == character.id]
    fields = [
        *journal_screens.gear_field(table, character),
        *await backstage.on_sheet(call.engine, table, notes),
        chances(character),
        *([complications(character)] if character.marks else []),
    ]
    tracks = (line for track in Track for line in _track(character, track))
    body = markdown.joined(markdown.quoted(character.looks), *_status_lines(table, character), *tracks)
    row = list(_sheet_buttons(table, call.actor, character))
    if notes:
        row.append(Button(tr("Notes"), to("adventure.notes", table, 0, character.id), emoji="📝"))
    elif is_narrator and not table.ended:
        row.append(Button(tr("Add a note"), to("adventure.write_note", table, character.id), emoji="📝"))
    row.append(Button(tr("The cast"), to("adventure.cast", table), emoji="👥"))
    text = markdown.joined(bold(character.label), _about(table, character))
    rows = [*journal_screens.gear_menu(table, call.actor, character), *rows_of(row, 3)]
    screen = Screen(text, Card(body=body, fields=fields, colour=words.COLOUR), rows)
    return await portraits.added_to(screen, call, table, character.id)


def _sheet_buttons(table: AdventureTable, actor: Actor, character: Character) -> Iterator[Button]:
    seats, one = table.seats_of(actor.user_id), (character.id,)
    if NARRATOR in seats or character.who.seat in seats:
        yield Button(tr("Edit"), to("adventure.edit", table, character.id), emoji="✏️")
    if table.ended:
        return
    if table.state.find(character.id) and (NARRATOR in seats or character.who.seat in seats):
        yield Button(tr("Add gear"), to("adventure.journal_entry", table, None, character.id), emoji="🎒")
    if character.lent_by in seats:
        yield buttons.take_back(table, character)
    if NARRATOR not in seats:
        return
    if not character.approved:
        yield Button(tr("Approve"), to_move(table, moves.Approve(character.id)), SUCCESS)
    if table.state.find_offstage(character.id):
        yield Button(tr("Bring on"), to_move(table, moves.BringOn(one)), SUCCESS)
    elif character.who.npc:
        yield Button(tr("Send offstage"), to_move(table, moves.SendOff(one)))
        yield Button(tr("Take out"), to_move(table, moves.TakeOut(one)), DANGER)


def entrance(table: AdventureTable, characters: Sequence[Character], *, edited: bool = False) -> Screen:
    first, named = characters[0], markdown.names(character.who for character in characters)
    row = [Button(tr("Sheet"), to("adventure.sheet", table, first.id), emoji="🧾")]
    if not first.approved:
        row.append(Button(tr("Narrator: approve"), to_move(table, moves.Approve(first.id)), SUCCESS))
    if edited:
        heading = "✏️ " + tr("{name}, revised.", name=named)
    else:
        heading = trn("Enter {names}.", "Enter {names}.", len(characters), names=named)
    lines = [heading, _about(table, *characters)]
    if first.fresh_start and not edited:
        lines.append("💀 " + tr("They are out of another game for good, so this is a fresh start."))
    if (carried := journal.gear_of(table.state, first)) and not edited:
        lines.append("🎒 " + tr("They carry {things}.", things=gear(carried)))
    if first.brought and not (edited or first.rolls):
        lines.append("🩸 " + tr("They bring {marks}.", marks=log.harms(first.brought)))
        clear = to_move(table, moves.HealGroup((first.id,), brought=True))
        row += [] if first.approved else [Button(tr("Narrator: clear their marks"), clear)]
    return Screen(markdown.joined(*lines, quote(first.looks)), rows=[row])


def chances(character: Character) -> Field:
    lines = []
    for each in ActionType:
        chance = odds.of_action(character.action_die, character.approach_die, each)
        some, both = map(markdown.exact_chance, (chance.success_or_better, chance.overwhelming))
        lines.append(f"**{TYPE_NAMES[each]}** {some} · 🌟 {both}")
    return Field(tr("Success or better · 🌟 overwhelming"), "\n".join(lines))


def type_odds(character: Character, action_type: ActionType) -> str:
    label, chance = buttons.type_label(action_type), buttons.chance(character, action_type)
    return markdown.joined(
        f"{words.TYPE_EMOJI[action_type]} **{label}** · " + tr("{chance} to succeed", chance=chance),
        _USED_FOR[action_type](),
        ruling(character),
    )


def ruling(character: Character) -> str:
    is_ruled = character.ruling is not Ruling.AS_ROLLED
    return f"⚖️ {_RULED_AHEAD[character.ruling]}" if is_ruled else ""


def complications(character: Character) -> Field:
    chance = odds.of_complication(character)
    text = Text("{chance} a roll, severe {severe}") if chance.severe else Text("{chance} a roll")
    return Field(
        tr("Chance of a complication"),
        text(chance=markdown.exact_chance(chance.any), severe=markdown.exact_chance(chance.severe)),
    )


def cast(table: AdventureTable, actor: Actor, page: int) -> Screen:
    everyone = sorted(table.state.characters, key=lambda character: character.who.npc)
    waiting = () if table.ended else lookup.offstage(table, actor)
    hidden = (
        [[Button(tr("Offstage: {count}", count=len(waiting)), to("adventure.offstage", table), emoji="🎭")]]
        if waiting
        else []
    )
    if not everyone:
        return Screen(tr("Nobody is in play yet. `/character create` makes a character."), rows=hidden)
    shown, page_buttons = one_page(everyone, page, lambda n: to("adventure.cast", table, n), _CAST_PAGE)
    sheets = [Button(c.label, to("adventure.sheet", table, c.id), hint=markdown.dice_of(c)) for c in shown]
    card = Card(tr("The cast"), "\n".join(_cast_line(table, c) for c in shown), colour=words.COLOUR)
    gist = trn("{n} in play.", "{n} in play.", len(everyone))
    return Screen(gist, card, [Menu(tr("Open a sheet…"), sheets), *hidden, *page_buttons])


def _player(table: AdventureTable, character: Character) -> str:
    if character.who.npc:
        return tr("NPC")
    return tr("Played by {player}", player=plain(clip(table.name_at(character.who.seat), 32)))


def _about(table: AdventureTable, *alike: Character) -> str:
    character = alike[0]
    action, approach = character.action_die, character.approach_die
    return markdown.small(
        tr("**Action d{sides}** · {nature}", sides=action, nature=words.ACTION_DIE[action]),
        tr("**Approach d{sides}** · {nature}", sides=approach, nature=words.APPROACH_DIE[approach]),
        "🚫 " + words.NEVER_ENGAGES() if action == approach == 6 else "",
        markdown.extras(alike) or _player(table, character),
    )


def _status_lines(table: AdventureTable, character: Character) -> Iterator[str]:
    yield ruling(character)
    if not (character.approved or table.ended):
        yield tr("They are awaiting the Narrator's approval.")
    if character.who.seat in table.state.away:
        yield "💤 " + tr("Their player is away.")
    if table.state.find_offstage(character.id):
        yield "🎭 " + tr("They are offstage.")


def _track(character: Character, track: Track) -> list[str]:
    marks = sorted((mark for mark in character.marks if mark.track is track), key=lambda mark: mark.number)
    lines = [
        f"**{mark.number}** · " + (plain(mark.cause) or trc("a number on a track", "marked"))
        for mark in marks
    ]
    lines += [
        tr("**To pick** · {cause}", cause=plain(owed.cause)) if owed.cause else tr("**To pick** · owed")
        for owed in character.owed
        if owed.track is track
    ]
    return [f"{words.TRACK_EMOJI[track]} **{markdown.track_tally(character, track)}**", *lines]


def _cast_line(table: AdventureTable, character: Character) -> str:
    state = table.state
    facts = [_player(table, character), *markdown.harm_tallies(character)]
    if character.id in state.on_stage and (state.contest or isinstance(state.stage, InRound)):
        facts.append(
            "⏳ " + trc("a character", "awaited")
            if character in state.waiting
            else trc("a character", "not awaited")
        )
    facts += ["💤 " + trc("a character", "away")] * (character.who.seat in state.away)
    facts += [tr("owes a pick")] * bool(character.owed) + [trc("a character", "to approve")] * (
        not (character.approved or table.ended)
    )
    return f"{bold(character.label)} · {markdown.dice_of(character)}\n{' · '.join(facts)}"
