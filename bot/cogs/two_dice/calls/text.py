"""Calls for a roll in words. Nothing here looks at the state, so the log can use it."""

from bot.cogs.two_dice import markdown
from bot.games.two_dice import events
from bot.games.two_dice.dice import TYPE_NAMES, Ruling
from bot.games.two_dice.roll_call import RollCall
from bot.language import tr
from bot.ui.message.text import bold, in_quotes, plain


def tell(event: events.Event) -> str:
    match event:
        case events.RollCalled(characters, call):
            return markdown.joined(terms(call), tr("Called: {names}.", names=markdown.names(characters)))
        case events.CallWithdrawn(characters):
            return tr("The Narrator no longer asks {names} to roll.", names=markdown.names(characters))
    return ""


def terms(call: RollCall) -> str:
    if call.type:
        asks = tr("The Narrator calls for {type}.", type=bold(TYPE_NAMES[call.type]()))
    else:
        asks = tr("The Narrator calls for a roll of any type.")
    return markdown.joined(
        markdown.joined("📣", asks, ruling(call), by=" "), call.intent and in_quotes(plain(call.intent))
    )


def ruling(call: RollCall) -> str:
    return "" if call.ruling is Ruling.AS_ROLLED else markdown.RULED[call.ruling]()
