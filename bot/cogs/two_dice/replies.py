"""Answering a move: in the channel if it is public, and to its maker alone if it is not."""

from typing import Any

from bot.cogs.two_dice import private_replies, words
from bot.cogs.two_dice.actions import secret_rolls
from bot.cogs.two_dice.characters import sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.cogs.two_dice.harm import screens as harm_screens
from bot.cogs.two_dice.rounds.narrators_list import narrators_list
from bot.engine.change import Change
from bot.engine.formats import formats
from bot.engine.play.effect import Stale
from bot.games.protocol import Refusal, Tagged
from bot.games.two_dice import events, moves, secrecy
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import InRound
from bot.games.two_dice.state import Adventure
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import UnknownAddress, to
from bot.ui.message.paging import messages
from bot.ui.message.screen import Screen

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
        address.check_fresh(table, RULES.step(table.state, move))
        return move

    if address.table_id is None:
        raise UnknownAddress
    await show(call, await call.play(address.table_id, intent))


async def show(call: Call, change: Change[Adventure]) -> None:
    table, happened = change.table, [event for event in change.events if isinstance(event, events.Event)]
    private = [event for event in happened if secrecy.is_private(event)]
    if private:  # It goes first, since anyone can read the options of a command that is answered publicly.
        await call.reply.view(await private_replies.to_secret(call, table, private))
    elif call.from_private and call.reply.can_update:
        await call.reply.view(await private_replies.in_place_of_card(call, table, happened))
    elif (
        call.reply.can_update
        and call.address.verb == "adventure.do"
        and (screen := _answered(table, happened))
    ):
        await call.reply.update(screen)
        change = change.untold()
    if private and not table.is_lead(call.actor.user_id):
        await secret_rolls.publish(call, change)
    else:
        await call.publish(change)
    if any(isinstance(event, events.LinePosted) for event in happened):
        await call.reply.private(narrators_list(table))  # Afresh, below what was just posted.


def _answered(table: AdventureTable, happened: list[events.Event]) -> Screen | None:
    """What a public prompt turns into once it is answered, which then needs no record of its own."""
    match happened:
        case [events.Marked() as marked]:
            return Screen(harm_screens.marked(table, marked))
        case [events.Approved(who)]:
            entrance = sheet.entrance(table, [table.state.character(who.id)])
            return entrance if len(messages(entrance)) == 1 else None
    return None
