"""Answering a move: in the channel if it is public, and to the Narrator alone if it is not."""

from dataclasses import replace
from typing import Any

from bot.cogs.two_dice import buttons, picking, records, sheet, words
from bot.cogs.two_dice.choosing import AdventureTable, check_narrator
from bot.cogs.two_dice.narrators_list import narrators_list
from bot.engine.change import Change
from bot.engine.effect import Stale
from bot.engine.formats import formats
from bot.games.protocol import Refusal, Tagged
from bot.games.two_dice import events, moves, secrecy
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import Acting, InRound
from bot.games.two_dice.state import Adventure
from bot.ui.address import UnknownAddress, to
from bot.ui.call import Call
from bot.ui.paging import messages
from bot.ui.routes import Routes
from bot.ui.screen import PRIMARY, Button, Screen

routes = Routes()

_FROM_THE_LIST = moves.PostRound | moves.PostLine | moves.Shift | moves.Strike | moves.DropHarm


@routes.handler("adventure.do")
async def do(call: Call, values: list[Any]) -> None:
    try:
        move = formats(RULES).move_from(*values or [None])
    except Refusal:
        raise UnknownAddress from None
    if not isinstance(move, moves.Move):
        raise UnknownAddress
    try:
        await play_pressed(call, move)
    except Stale:
        table = await call.table(RULES)
        if isinstance(move, moves.PickMark):  # An undo of something else may have left it owed.
            await call.follow(to("adventure.pick", table))
            return
        if not (isinstance(move, _FROM_THE_LIST) and isinstance(table.state.stage, InRound)):
            raise
        check_narrator(table, call.actor)
        await call.reply.view(narrators_list(table, notice=words.LIST_CHANGED))


async def play_pressed(call: Call, move: moves.Move) -> None:
    """Makes `move`, if the game is still at the step for which the pressed button was drawn."""
    address = call.address

    def intent(table: AdventureTable) -> Tagged:
        if table.rules is not RULES:
            raise UnknownAddress
        if (address.undos, address.step) != (table.body.undos, RULES.step(table.state, move)):
            raise Stale("That has been done already, or the game has moved on since that button was drawn.")
        return move

    if address.table_id is None:
        raise UnknownAddress
    await show(call, await call.play(address.table_id, intent))


async def show(call: Call, change: Change[Adventure]) -> None:
    happened = [event for event in change.events if isinstance(event, events.Event)]
    private = [event for event in happened if secrecy.is_private(event)]
    # A hidden roll in a Round changes whom the panel awaits. Other private moves leave no public sign.
    in_round = any(isinstance(event, events.Acted) and event.within == "round" for event in private)
    if private == happened and private and not in_round:
        await call.reply.view(_for_the_narrator(change.table, private))
        return
    await _publish(call, change, happened)
    if private:
        await call.reply.private(_for_the_narrator(change.table, private))
    elif happened and isinstance(happened[0], events.LinePosted):
        await call.reply.private(narrators_list(change.table))  # Afresh, below what was just posted.


async def _publish(call: Call, change: Change[Adventure], happened: list[events.Event]) -> None:
    table = change.table
    if call.from_private and call.reply.can_update:
        posted = any(isinstance(event, events.RoundPosted) and not event.last for event in happened)
        await call.reply.update(Screen("-# Done.", rows=[[buttons.narrators_list(table)]] if posted else []))
    elif (
        call.reply.can_update
        and call.address.verb == "adventure.do"
        and (screen := _in_place(table, happened))
    ):
        await call.reply.update(screen)
        change = replace(change, entry=replace(change.entry, events=()))
    await call.publish(change)


def _in_place(table: AdventureTable, happened: list[events.Event]) -> Screen | None:
    """What a public prompt turns into once it is answered, which then needs no record of its own."""
    match happened:
        case [events.Marked() as marked]:
            return Screen(picking.marked(table, marked))
        case [events.Approved(who)]:
            entrance = sheet.entrance(table, [table.state.character(who.id)])
            return entrance if len(messages(entrance)) == 1 else None
    return None


def _for_the_narrator(table: AdventureTable, private: list[events.Event]) -> Screen:
    match private[0]:
        case events.HarmWeighed(harm, dropped=False):
            return picking.confirmation(table, harm)
        case events.HarmWeighed(harm):
            from_list = harm.line is not None and isinstance(table.state.stage, InRound)
            return narrators_list(table) if from_list else Screen("No harm was dealt.")
        case events.ListEdited(line):
            return narrators_list(table, chosen=line.who.id)
        case events.Acted(_, "round") if isinstance(table.state.stage, Acting):
            return narrators_list(table)
    rolls = [event for event in private if isinstance(event, events.Acted | events.Ruled)]
    screen = records.of_rolls(table, rolls)
    reveal = moves.Reveal(*rolls[0].action.key, count=len(rolls))
    row = [Button("Reveal", buttons.doing(table, reveal), PRIMARY, emoji="👁️")]
    return replace(screen, text="🙈 Hidden: only you see this.", rows=[row, *screen.rows])
