"""A character's sheet, their entrance, and the list of the cast."""

from collections.abc import Sequence

from bot.cogs.two_dice import buttons, pictures, telling, words
from bot.cogs.two_dice.choosing import AdventureTable
from bot.games.two_dice import moves, odds
from bot.games.two_dice.character import Character, Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.stages import InRound
from bot.ui.address import to
from bot.ui.screen import SUCCESS, Button, Card, Field, Menu, Screen
from bot.ui.text import bold, clip, plain

_CAST_PAGE = 15


def sheet(table: AdventureTable, character: Character, *, editable: bool) -> Screen:
    fields = [*(_track(character, track) for track in Track), chances(character), complications(character)]
    card = Card(
        plain(character.label),
        _about(table, character),
        fields,
        colour=words.COLOUR,
        picture=pictures.character_picture(character),
    )
    row = [Button("Edit", to("adventure.edit", table, character.id), emoji="✏️")] if editable else []
    row.append(Button("The cast", to("adventure.cast", table), emoji="👥"))
    return Screen(f"{bold(character.label)} · {telling.dice_of(character)}", card, [row])


def entrance(table: AdventureTable, characters: Sequence[Character], *, edited: bool = False) -> Screen:
    first, named = characters[0], telling.names(character.who for character in characters)
    row = [Button("Sheet", to("adventure.sheet", table, first.id), emoji="🧾")]
    if not first.approved:
        row.append(Button("Narrator: approve", buttons.doing(table, moves.Approve(first.id)), SUCCESS))
    card = Card(body=_about(table, first), colour=words.COLOUR)
    return Screen(f"✏️ {named}, revised." if edited else f"Enter {named}.", card, [row])


def chances(character: Character) -> Field:
    lines = []
    for each in ActionType:
        chance = odds.of_action(character.action_die, character.approach_die, each)
        both = f"{telling.exact(chance.success_or_better)} · 🌟 {telling.exact(chance.overwhelming)}"
        lines.append(f"**{each.title()}** {both}")
    return Field("Success or better · 🌟 overwhelming", "\n".join(lines))


def type_odds(character: Character, action_type: ActionType) -> str:
    label, chance = buttons.type_label(action_type), buttons.chance(character, action_type)
    return (
        f"{words.TYPE_EMOJI[action_type]} **{label}** · {chance} to succeed\nFor {words.MEANING[action_type]}"
    )


def complications(character: Character) -> Field:
    chance = odds.of_complication(character)
    severe = f", severe {telling.exact(chance.severe)}" if chance.severe else ""
    return Field("Chance of a complication", f"{telling.exact(chance.any)} a roll{severe}")


def cast(table: AdventureTable, page: int) -> Screen:
    everyone = sorted(table.state.characters, key=lambda character: character.who.npc)
    if not everyone:
        return Screen("Nobody is in play yet. `/character create` makes a character.")
    shown, turner = buttons.one_page(everyone, page, lambda n: to("adventure.cast", table, n), _CAST_PAGE)
    sheets = [Button(c.label, to("adventure.sheet", table, c.id), hint=telling.dice_of(c)) for c in shown]
    card = Card("The cast", "\n".join(_cast_line(table, c) for c in shown), colour=words.COLOUR)
    return Screen(f"{len(everyone)} in play.", card, [Menu("Open a sheet…", sheets), *turner])


def _player(table: AdventureTable, character: Character) -> str:
    return "NPC" if character.who.npc else f"Played by {plain(clip(table.name_at(character.who.seat), 32))}"


def _about(table: AdventureTable, character: Character) -> str:
    ruled = character.ruling is not Ruling.AS_ROLLED
    return telling.joined(
        f"**Action d{character.action_die}** · {words.ACTION_DIE[character.action_die]}",
        f"**Approach d{character.approach_die}** · {words.APPROACH_DIE[character.approach_die]}",
        telling.quoted(character.looks),
        words.NEVER_ENGAGES if character.action_die == character.approach_die == 6 else "",
        f"⚖️ The next roll is ruled {telling.ruled(character.ruling)}." if ruled else "",
        f"{_player(table, character)}"
        + ("" if character.approved else " · awaiting the Narrator's approval"),
    )


def _track(character: Character, track: Track) -> Field:
    marks = sorted((mark for mark in character.marks if mark.track is track), key=lambda mark: mark.number)
    lines = [f"**{mark.number}** · {plain(mark.cause) or 'marked'}" for mark in marks]
    lines += [
        f"**To pick** · {plain(owed.cause) or 'owed'}" for owed in character.owed if owed.track is track
    ]
    name = f"{words.TRACK_EMOJI[track]} {telling.filled(character, track)}"
    return Field(name, "\n".join(lines) or "No marks")


def _cast_line(table: AdventureTable, character: Character) -> str:
    state = table.state
    facts = [_player(table, character), *telling.hurt(character)]
    if character.id in state.on_stage and (state.contest or isinstance(state.stage, InRound)):
        facts.append("⏳ awaited" if character in state.waiting else "not awaited")
    facts += ["owes a pick"] * bool(character.owed) + ["to approve"] * (not character.approved)
    return f"{bold(character.label)} · {telling.dice_of(character)}\n{' · '.join(facts)}"
