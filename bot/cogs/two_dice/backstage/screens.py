"""The Narrator's private screens: who waits offstage, and the notes."""

from collections.abc import Sequence
from itertools import groupby

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.characters.names import WHOLE_GROUP
from bot.cogs.two_dice.journal.text import on_one_line, preview
from bot.engine.engine import Engine
from bot.games.two_dice import events, moves
from bot.games.two_dice.character import Character
from bot.games.two_dice.state import Note
from bot.language import Text, tr
from bot.ui.message.address import to, to_move
from bot.ui.message.paging import one_page
from bot.ui.message.screen import DANGER, PRIMARY, Button, Card, Chooser, Field, Menu, Option, Row, Screen
from bot.ui.message.text import as_label, covered_by_line, plain

_NPCS_A_PAGE = 15
"""With an option for each group among them, they fill a menu."""
_NOTES_A_PAGE = 8
_SHORTEST_CLUE = 15
"""Characters. A shorter entry, such as "key", can be in a note by chance."""
_ONLY_YOU = Text("Only you see your notes.")

GROUP = "*"
"""Starts the value of an option that stands for everyone offstage of one NPC's name."""


def offstage(table: AdventureTable, page: int = 0, notice: str = "") -> Screen:
    everyone = sorted(table.state.offstage, key=lambda c: (c.who.name.casefold(), c.who.ordinal))
    shown, page_buttons = one_page(everyone, page, lambda n: to("adventure.offstage", table, n), _NPCS_A_PAGE)
    fields, options = [], []
    for name, alike in groupby(shown, lambda character: character.who.name):
        group = list(alike)
        fields.append(Field(markdown.names(c.who for c in group), _described(group)))
        if sum(character.who.name == name for character in everyone) > 1:
            options.append(Option(WHOLE_GROUP(name=name), f"{GROUP}{group[0].id}"))
        options += [Option(character.label, str(character.id)) for character in group]
    rows: list[Row] = []
    if shown:
        rows.append(Chooser(tr("Bring on…"), to("adventure.bring_on", table), options, len(options)))
        sheets = [
            Button(tr("{name}'s sheet", name=c.label), to("adventure.sheet", table, c.id)) for c in shown
        ]
        rows.append(Menu(tr("Open a sheet…"), sheets))
    tools = [Button(tr("Prepare NPCs"), to("adventure.create", table, True), PRIMARY)]
    if any(character.who.npc for character in table.state.characters):
        tools.append(Button(tr("Send NPCs off"), to("adventure.send_off", table)))
    tools.append(Button(tr("Notes"), to("adventure.notes", table), emoji="📝"))
    card = Card(tr("Offstage"), fields=fields, colour=words.COLOUR) if shown else None
    if shown:
        text = tr("Only you know of these NPCs, until you bring them on.")
    else:
        text = tr(
            "Nobody is offstage. NPCs whom you prepare here are known only to you until you bring them on."
        )
    return Screen(notice or f"🎭 {text}", card, [*rows, tools, *page_buttons])


def _described(alike: Sequence[Character]) -> str:
    facts = markdown.joined(markdown.dice_of(alike[0]), markdown.extras(alike), by=" · ")
    return markdown.joined(facts, preview(alike[0].looks))


async def text_of(engine: Engine, table: AdventureTable, note: Note) -> str:
    entries = await engine.log(table, note.version, note.version)
    written = (event for entry in entries for event in entry.events if isinstance(event, events.Noted))
    return next(
        (event.text for event in written), tr("(The text of this note did not come with the imported game.)")
    )


async def notes(
    engine: Engine, table: AdventureTable, page: int = 0, about: int | None = None, notice: str = ""
) -> Screen:
    """Newest first, and only those `about` one character if one is given."""
    wanted = [note for note in reversed(table.state.notes) if about in (None, note.about)]
    shown, page_buttons = one_page(
        wanted, page, lambda n: to("adventure.notes", table, n, about), _NOTES_A_PAGE
    )
    texts = [await text_of(engine, table, note) for note in shown]
    options = [
        Button(
            as_label(on_one_line(text), 80),
            to("adventure.note", table, note.version),
            hint=_subject(table, note),
        )
        for note, text in zip(shown, texts, strict=True)
    ]
    fields = [Field(_heading(table, n, text), preview(text)) for n, text in zip(shown, texts, strict=True)]
    tools = [
        Button(tr("New note"), to("adventure.write_note", table, about), PRIMARY),
        Button(tr("Offstage"), to("adventure.offstage", table), emoji="🎭"),
    ]
    rows: list[Row] = [Menu(tr("Open a note…"), options)] if shown else []
    rows += [] if table.ended else [tools]
    card = Card(tr("Your notes"), fields=fields, colour=words.COLOUR) if shown else None
    text = _ONLY_YOU() if shown else tr("There are no notes here yet. Only you will see them.")
    return Screen(notice or f"📝 {text}", card, [*rows, *page_buttons])


async def one_note(engine: Engine, table: AdventureTable, note: Note, notice: str = "") -> Screen:
    changing = [
        Button(tr("Reveal"), to("adventure.reveal_note", table, note.version), emoji="📓"),
        Button(tr("Edit"), to("adventure.write_note", table, None, note.version), emoji="✏️"),
        Button(tr("Delete"), to_move(table, moves.DropNote(note.version)), DANGER),
    ]
    back = [Button(tr("All notes"), to("adventure.notes", table), emoji="📝")]
    new = Button(tr("New note"), to("adventure.write_note", table), PRIMARY)
    text = await text_of(engine, table, note)
    card = Card(_heading(table, note, text), plain(text), colour=words.COLOUR)
    return Screen(notice or f"📝 {_ONLY_YOU}", card, [back] if table.ended else [changing, [*back, new]])


async def on_sheet(engine: Engine, table: AdventureTable, about: Sequence[Note]) -> list[Field]:
    """The start of the newest few."""
    previews = [preview(await text_of(engine, table, note)) for note in about[::-1][:3]]
    return [Field("📝 " + tr("Your notes, which only you see"), "\n\n".join(previews))] if previews else []


def _heading(table: AdventureTable, note: Note, text: str) -> str:
    text = covered_by_line(text)
    known = [entry.text for entry in table.state.journal if entry.text in text]
    is_partly_known = any(len(each) >= _SHORTEST_CLUE for each in known)
    revealed = tr("in the journal") if text in known else tr("partly in the journal") * is_partly_known
    return markdown.joined(plain(_subject(table, note)), revealed, by=" · ")


def _subject(table: AdventureTable, note: Note) -> str:
    state = table.state
    if note.about is None:
        return tr("A loose note")
    character = state.find(note.about) or state.find_offstage(note.about)
    return tr("On {name}", name=character.label) if character else tr("On someone who has left the story")
