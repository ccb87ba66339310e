"""Answering a move: in the channel if it is public, and to its maker alone if it is not."""

from bot.cogs.two_dice import private_replies
from bot.cogs.two_dice.actions import secret_rolls
from bot.cogs.two_dice.characters import sheet
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.cogs.two_dice.harm import screens as harm_screens
from bot.cogs.two_dice.rounds.narrators_list import narrators_list
from bot.engine.change import Change
from bot.games.protocol import Tagged
from bot.games.two_dice import events, moves, secrecy
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import InRound
from bot.games.two_dice.state import Adventure
from bot.language import tr
from bot.ui.incoming.call import Call, MoveReplies
from bot.ui.message.address import MOVE, to
from bot.ui.message.paging import messages
from bot.ui.message.screen import Screen

_LIST_MOVES = moves.PostRound | moves.PostLine | moves.Shift | moves.Strike | moves.DropHarm


class AdventureReplies(MoveReplies):
    async def to_move(self, call: Call, change: Change[Adventure]) -> None:
        table, happened = change.table, [e for e in change.events if isinstance(e, events.Event)]
        private = [event for event in happened if secrecy.is_private(event)]
        if change.made_secret:  # Whoever is in the private thread is meant to see it.
            await private_replies.show_in_private_thread(call, table, happened)
        elif private:
            # It goes first, since anyone can read the options of a command that is answered publicly.
            await call.reply.view(await private_replies.after_secret_move(call, table, private))
        elif call.from_private and call.reply.can_update:
            await call.reply.view(await private_replies.after_public_move(call, table, happened))
        elif _is_from_prompt(call, change) and (screen := _answered_prompt(table, happened)):
            await call.reply.update(screen)
            change = change.without_record()
        if private and not table.is_lead(call.actor.user_id):
            await secret_rolls.publish(call, change)
        else:
            await call.publish(change)
        if any(isinstance(event, events.LinePosted) for event in happened):
            await call.reply.private(narrators_list(table))  # Afresh, below what was just posted.

    async def to_stale_press(self, call: Call, move: Tagged) -> bool:
        table = await call.table(RULES)
        if isinstance(move, moves.PickMark):  # An undo of something else may have left it owed.
            await call.follow(to("adventure.pick", table))
            return True
        if not (isinstance(move, _LIST_MOVES) and isinstance(table.state.stage, InRound)):
            return False
        check_narrator(table, call.actor)
        notice = tr("The list changed before that press, so nothing was done. Here it is as it stands.")
        await call.reply.view(narrators_list(table, notice=notice))
        return True


def _is_from_prompt(call: Call, change: Change[Adventure]) -> bool:
    is_press = call.reply.can_update and call.address.verb == MOVE
    return is_press and change.before.panel_id not in (None, call.source_id)


def _answered_prompt(table: AdventureTable, happened: list[events.Event]) -> Screen | None:
    """What a public prompt turns into once it is answered, which then needs no record of its own."""
    match happened:
        case [events.Marked() as marked]:
            return Screen(harm_screens.marked(table, marked))
        case [events.Approved(who)]:
            entrance = sheet.entrance(table, [table.state.character(who.id)])
            return entrance if len(messages(entrance)) == 1 else None
    return None
