"""`/adventure journal`, and the form that writes in it."""

import discord
from discord.app_commands import Choice

from bot.cogs.two_dice.characters import lookup, sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.journal import screens
from bot.cogs.two_dice.journal.text import on_one_line
from bot.engine.change import Change
from bot.engine.play.effect import seated
from bot.engine.table import Actor
from bot.games.names import folded, menu_value
from bot.games.protocol import Refusal
from bot.games.two_dice import events, journal, moves
from bot.games.two_dice.character import JournalEntry, Who
from bot.games.two_dice.limits import NOTE_LIMIT
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.autocomplete import table_here
from bot.ui.feature import Cog
from bot.ui.incoming import form_flow
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import CharacterId, to
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option
from bot.ui.message.text import as_label, clip, covered_by_line, labelled, without_spoilers

routes = Routes()

_LOOSE = "0"
"""No character has this id."""


async def command(call: Call, typed: str | None) -> None:
    """What was `typed` is an entry to change, or else the start of a new one."""
    if typed is None:
        await open_journal(call)
        return
    table = await call.table(RULES, ended=True)
    if entry := _named(table, call.actor.user_id, typed):
        await call.follow(to("adventure.journal_entry", table, entry.number))
    else:
        await offer_to_write(call, table, typed)


async def offer_to_write(call: Call, table: AdventureTable, text: str) -> None:
    """Opens the form with `text` in it. Nobody else sees that until the form is sent."""
    call.address = to("adventure.journal_entry", table)
    await form_flow.open_form(call, routes.by_verb[call.address.verb], {"text": text})


@routes.handler("adventure.journal")
async def open_journal(call: Call, page: int = 0) -> None:
    await call.reply.view(screens.whole(await call.table(RULES, ended=True), call.actor, page))


@routes.form("adventure.journal_entry", after_ending=True)
def entry_form(
    table: AdventureTable, actor: Actor, number: int | None = None, on_sheet: CharacterId | None = None
) -> Form:
    seated(table, actor)
    old = None if number is None else _changeable(table, actor, number)
    if table.ended and not old:
        raise Refusal("This game has ended, so the journal can be corrected, but takes nothing new.")
    carrier = (old.carrier.id if old.carrier else None) if old else on_sheet
    as_list = bool(on_sheet and not old)
    hint = tr("One thing a line.") if as_list else tr("The whole party will read all of this.")
    hint = tr("To cross it out, leave this empty.") if old else hint
    example = "" if old else tr("Three flares")
    shown = old.text if old else ""
    fields: list[Box | Pick] = [
        Box("text", tr("Entry"), shown[:NOTE_LIMIT], hint, example, NOTE_LIMIT, not old, long=True)
    ]
    if not table.ended and (carriers := _carriers(table, actor, old, carrier)):
        options = [Option(who.label, str(who.id)) for who in carriers]
        options.insert(0, Option(tr("Nobody: it is the whole party's"), _LOOSE))
        fields.append(Pick("carrier", tr("Who carries it?"), options, str(carrier or _LOOSE)))

    def move(answers: Answers) -> moves.WriteInJournal:
        """A field that was left alone keeps whatever someone else has put there meanwhile."""
        # No spoiler spans lines, since an erasure or a list can take them apart.
        text = covered_by_line(answers["text"]) if answers.changed("text") else shown
        if text and len(shown) > NOTE_LIMIT:
            raise Refusal(
                "That entry has grown too long for a form. Write a new one, and cross that one out."
            )
        chosen = answers.number("carrier") if answers.changed("carrier") else carrier
        return moves.WriteInJournal(text, chosen or None, number, as_list)

    async def show(call: Call, change: Change[Adventure]) -> None:
        await _show(call, change, on_sheet)

    return Form(tr("Change an entry") if old else tr("Write in the journal"), fields, move, then=show)


async def suggest(cog: Cog, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    table = await table_here(cog, interaction)
    offered = _suggestions(table, interaction.user.id) if table and table.rules is RULES else []
    wanted = folded(typed)
    found = [Choice(name=name, value=value) for name, value, _ in offered if wanted in folded(name)]
    return found[: limits.OPTIONS]


def _suggestions(table: AdventureTable, user_id: int) -> list[tuple[str, str, JournalEntry]]:
    """Each entry that the account may change, after what the list shows of it and what that sends."""
    entries, seats = (
        screens.changeable(table, user_id, screens.in_reading_order(table)),
        table.seats_of(user_id),
    )
    entries.sort(key=lambda entry: not (entry.carrier and entry.carrier.seat in seats))
    return [(_label(entry), menu_value(entry.number, set()), entry) for entry in entries]


def _label(entry: JournalEntry) -> str:
    text = as_label(on_one_line(entry.text), limits.OPTION)
    return (
        clip(labelled(without_spoilers(entry.carrier.label), text), limits.OPTION) if entry.carrier else text
    )


def _named(table: AdventureTable, user_id: int, typed: str) -> JournalEntry | None:
    """Some clients send a suggestion as it reads."""
    named = (entry for *names, entry in _suggestions(table, user_id) if typed in (*names, entry.text))
    return next(named, None)


def _changeable(table: AdventureTable, actor: Actor, number: int) -> JournalEntry:
    entry, seats = journal.entry(table.state, number), table.seats_of(actor.user_id)
    journal.check_changeable(
        entry, next((seat for seat in seats if journal.may_change(entry, seat)), seats[0])
    )
    return entry


def _carriers(table: AdventureTable, actor: Actor, old: JournalEntry | None, chosen: int | None) -> list[Who]:
    """With more characters than a menu holds, the others get their gear from their sheets."""
    to_anyone = table.is_lead(actor.user_id) or (old and old.carrier)
    among = table.state.characters if to_anyone else lookup.own(table, actor)
    whos = {who.id: who for who in [old and old.carrier, *(each.who for each in among)] if who}
    in_order = sorted(whos.values(), key=lambda who: (who.id != chosen, who.npc, who.ordinal > 1))
    return in_order[: limits.OPTIONS - 1]


async def _show(call: Call, change: Change[Adventure], on_sheet: int | None) -> None:
    """The private screen that the form was opened from is brought up to date."""
    table = change.table
    if call.from_private and call.reply.can_update:
        if on_sheet and (character := table.state.find(on_sheet)):
            await call.reply.view(await sheet.private_sheet(call, table, character))
        else:
            written = (event.entry.number for event in change.events if isinstance(event, events.Journaled))
            await call.reply.view(screens.whole(table, call.actor, showing=next(written, None)))
    await call.publish(change)
