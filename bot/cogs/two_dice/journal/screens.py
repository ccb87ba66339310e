"""The journal as a private screen, and a character's part of it on their sheet."""

from collections.abc import Sequence
from itertools import groupby

from bot.cogs.two_dice import words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.journal.text import lines_of, on_one_line, preview
from bot.engine.table import Actor
from bot.games.two_dice import journal
from bot.games.two_dice.character import Character, JournalEntry, Who
from bot.language import tr, trn
from bot.ui.message.address import to
from bot.ui.message.paging import clamped, page_turner
from bot.ui.message.screen import PRIMARY, Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import as_label, plain

_ENTRIES_A_PAGE = 15
_PAGE_ROOM = 1200
"""Characters. A longer entry has a page to itself."""
_ON_A_SHEET = 15
_SHEET_LINE = 80


def whole(table: AdventureTable, actor: Actor, page: int = 0, showing: int | None = None) -> Screen:
    """One page: that with the entry which it is `showing`, if there is such an entry."""
    pages = _pages(in_reading_order(table))
    holding = (n for n, entries in enumerate(pages) if showing in [entry.number for entry in entries])
    page = next(holding, clamped(page, len(pages)))
    fields = [
        Field(_heading(table, carrier), "\n".join(map(_bulleted, theirs)))
        for carrier, theirs in groupby(pages[page], lambda entry: entry.carrier)
    ]
    rows = _change_menu(table, actor, pages[page])
    if actor.user_id in table.users and not table.ended:
        rows.append([Button(tr("New entry"), to("adventure.journal_entry", table), PRIMARY)])
    if len(pages) > 1:
        rows.append(page_turner(page, len(pages), lambda number: to("adventure.journal", table, number)))
    if not fields:
        text = tr("The journal is empty. It is for clues, debts and gear, and the whole party reads it.")
        return Screen(f"📓 {text}", rows=rows)
    return Screen("📓 " + tr("The party's journal."), Card(fields=fields, colour=words.COLOUR), rows)


def in_reading_order(table: AdventureTable) -> list[JournalEntry]:
    """What is known, newest first, and then what each carries, with the party's gear before the rest."""
    entries, in_play = journal.entries(table.state), {each.id for each in table.state.characters}
    carried = [(entry.carrier, entry) for entry in entries if entry.carrier]
    carried.sort(key=lambda pair: (pair[0].id not in in_play, pair[0].npc, pair[0].id))
    return [*(entry for entry in reversed(entries) if not entry.carrier), *(entry for _, entry in carried)]


def changeable(table: AdventureTable, user_id: int, among: Sequence[JournalEntry]) -> list[JournalEntry]:
    seats = table.seats_of(user_id)
    return [entry for entry in among if any(journal.may_change(entry, seat) for seat in seats)]


def gear_field(table: AdventureTable, character: Character) -> list[Field]:
    gear = [line for text in journal.gear_of(table.state, character) for line in lines_of(text)]
    lines = [f"• {preview(text, _SHEET_LINE)}" for text in gear[:_ON_A_SHEET]]
    if more := len(gear[_ON_A_SHEET:]):
        lines.append(trn("The journal has {n} more.", "The journal has {n} more.", more))
    return [Field("🎒 " + tr("Gear"), "\n".join(lines))] if lines else []


def gear_menu(table: AdventureTable, actor: Actor, character: Character) -> list[Row]:
    return _change_menu(
        table, actor, journal.carried_by(table.state, character.id)[:_ON_A_SHEET], character.id
    )


def _change_menu(
    table: AdventureTable, actor: Actor, shown: Sequence[JournalEntry], sheet: int | None = None
) -> list[Row]:
    options = [
        Button(
            as_label(on_one_line(entry.text), 60),
            to("adventure.journal_entry", table, entry.number, sheet),
            hint=entry.carrier.label if entry.carrier and sheet is None else "",
        )
        for entry in changeable(table, actor.user_id, shown)
    ]
    return [Menu(tr("Change or cross out…"), options)] if options else []


def _pages(entries: Sequence[JournalEntry]) -> list[list[JournalEntry]]:
    pages: list[list[JournalEntry]] = [[]]
    for entry in entries:
        length = sum(len(each.text) for each in (*pages[-1], entry))
        if pages[-1] and (length > _PAGE_ROOM or len(pages[-1]) == _ENTRIES_A_PAGE):
            pages.append([])
        pages[-1].append(entry)
    return pages


def _bulleted(entry: JournalEntry) -> str:
    return "\n".join(f"• {plain(text)}" for text in (lines_of(entry.text) if entry.carrier else [entry.text]))


def _heading(table: AdventureTable, carrier: Who | None) -> str:
    if carrier is None:
        return tr("What the party knows")
    if table.state.find(carrier.id):
        return "🎒 " + tr("What {name} carries", name=plain(carrier.label))
    return "🎒 " + tr("What {name} carried", name=plain(carrier.label))
