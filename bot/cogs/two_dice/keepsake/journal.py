"""The journal, at the back of the book."""

from collections.abc import Iterator
from itertools import groupby

from bot.cogs.two_dice.keepsake.cast import Cast
from bot.games.two_dice.character import JournalEntry
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.keepsake.blocks import Block, Chapter, Section
from bot.ui.keepsake.markup import macros


def journal_chapter(state: Adventure, cast: Cast, *, ended: bool) -> Iterator[Block]:
    """Each entry is a block, so that a long journal can run on into another volume."""
    parts = macros(__package__)
    yield Chapter(tr("The journal"))
    whos = {entry.carrier.id: entry.carrier for entry in state.journal if entry.carrier}
    whos |= {member.character.id: member.character.who for member in cast.everyone}
    order = {member.character.id: place for place, member in enumerate(cast.everyone)}

    def section(entry: JournalEntry) -> tuple[int, ...]:
        """The party's, then each hero's and each NPC's in order of appearance."""
        who = entry.carrier and whos[entry.carrier.id]
        return (who.npc, order.get(who.id, 0), who.id) if who else ()

    entries = sorted(state.journal, key=lambda entry: (section(entry), entry.number))
    for key, kept in groupby(entries, section):
        who = whos[key[-1]] if key else None
        yield Section(parts.journal_section(who, is_past=ended or bool(who and not state.find(who.id))))
        yield from (parts.journal_entry(entry.text) for entry in kept)
