"""What only the maker of a move is shown of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, markdown, records
from bot.cogs.two_dice.actions.inspire_button import inspire_row
from bot.cogs.two_dice.backstage import screens as backstage
from bot.cogs.two_dice.characters import sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.harm import screens as harm_screens
from bot.cogs.two_dice.rounds.narrators_list import narrators_list
from bot.games.two_dice import events, moves
from bot.games.two_dice.stages import Acting, InRound
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to_move
from bot.ui.message.screen import PRIMARY, Button, Screen


async def after_secret_move(call: Call, table: AdventureTable, private: Sequence[events.Event]) -> Screen:
    """The answer to a move of which the table is told nothing."""
    state = table.state
    match private[0]:
        case events.HarmWeighed(harm, dropped=False):
            return harm_screens.confirmation(table, harm)
        case events.HarmWeighed(harm):
            from_list = harm.line is not None and isinstance(state.stage, InRound)
            return narrators_list(table) if from_list else Screen(tr("No harm was dealt."))
        case events.ListEdited(line):
            return narrators_list(table, chosen=line.who.id if len(private) == 1 else None)
        case events.Prepared([character]) if call.address.verb == "adventure.edit":
            return await sheet.private_sheet(call, table, character)
        case events.Prepared(characters):
            names = markdown.names(c.who for c in characters)
            notice = tr("Ready offstage, and nobody was told: {names}.", names=names)
            return backstage.offstage(table, notice=f"🎭 {notice}")
        case events.Scrapped(whos):
            notice = tr("Retired while offstage, and nobody was told: {names}.", names=markdown.names(whos))
            return backstage.offstage(table, notice=f"🎭 {notice}")
        case events.Noted():
            (note,) = (each for each in state.notes if each.version == table.version)
            notice = tr("The note is saved, and only you see it.")
            return await backstage.one_note(call.engine, table, note, f"📝 {notice}")
        case events.NoteDropped():
            notice = tr("The note is deleted. `/table undo` brings it back.")
            return await backstage.notes(call.engine, table, notice=f"📝 {notice}")
        case events.Acted(action, "round") if isinstance(state.stage, Acting) and not action.by_player:
            return narrators_list(table)
    return _hidden_rolls(call, table, [e for e in private if isinstance(e, events.Acted | events.Ruled)])


async def show_in_private_thread(call: Call, table: AdventureTable, happened: Sequence[events.Event]) -> None:
    rolls = [event for event in happened if isinstance(event, events.Acted)]
    if any(roll.within == "round" for roll in rolls):
        notice = tr("Secret for now: everyone sees this when the Narrator posts the Round.")
    else:
        notice = tr("Secret: only this thread and the Narrator see this.")
    if call.from_private and call.reply.can_update:
        await call.reply.update(Screen("-# " + tr("Done.")))
    screen = records.of_rolls(table, rolls)
    await call.reply.public(replace(screen, text=f"{screen.text}\n-# 🙈 {notice}"))


async def after_public_move(call: Call, table: AdventureTable, happened: Sequence[events.Event]) -> Screen:
    """What a private card turns into after a public move was made from it."""
    match happened:
        case [events.Edited(character) | events.Given(character), *_]:
            return await sheet.private_sheet(call, table, character)
        case [events.Healed(who)] | [events.Approved(who)]:
            return await sheet.private_sheet(call, table, table.state.character(who.id))
        case [events.Entered() | events.SentOff(), *_]:
            return backstage.offstage(table)
        case [events.Fell(_, blow), *_] if blow.outright and isinstance(table.state.stage, InRound):
            return narrators_list(table)
        case [events.RoundPosted(last=False), *_]:
            return Screen("-# " + tr("Done."), rows=[[buttons.narrators_list(table)]])
    return Screen("-# " + tr("Done."))


def _hidden_rolls(call: Call, table: AdventureTable, rolls: Sequence[events.Acted | events.Ruled]) -> Screen:
    screen, first = records.of_rolls(table, rolls), rolls[0].action
    if not table.is_lead(call.actor.user_id):
        if any(isinstance(roll, events.Acted) and roll.within == "round" for roll in rolls):
            notice = tr(
                "Secret for now: everyone sees this when the Narrator posts the Round. "
                "A side roll with `aside` and `hidden` stays secret."
            )
        else:
            notice = tr("Secret: only you and the Narrator see this.")
        return replace(screen, text=f"🙈 {notice}\n{screen.text}", rows=[inspire_row(table, rolls)])
    reveal = Button(tr("Reveal"), to_move(table, moves.Reveal(*first.key, count=len(rolls))), PRIMARY, "👁️")
    notice = (
        tr("Secret: only you and its player see this.")
        if first.by_player
        else tr("Hidden: only you see this.")
    )
    return replace(screen, text=f"🙈 {notice}\n{screen.text}", rows=[[reveal], *screen.rows])
