"""Which character a command is about. Those offstage exist only for a lead seat that asks for them."""

from collections.abc import Sequence
from typing import Any

from bot.engine.play.effect import seated
from bot.engine.story.storyline import Role, Storyline
from bot.engine.table import Table
from bot.engine.visibility import table_seen, viewpoint
from bot.games.names import NameMatcher, caseless, menu_value
from bot.games.protocol import Refusal
from bot.language import Either
from bot.ui.incoming.call import Call
from bot.ui.message.text import clip, without_spoilers

_EXAMPLES = 8


def option_value(storyline: Storyline, table: Table[Any], character: int) -> str:
    """What stands for a character in a menu. It survives a change of name, and is nobody's name."""
    return menu_value(character, {caseless(role.name) for role in storyline.cast(table)})


def own(storyline: Storyline, table: Table[Any], user_id: int, *, offstage: bool = False) -> list[Role]:
    seats = table.seats_of(user_id)
    return [role for role in _known(storyline, table, user_id, offstage=offstage) if role.seat in seats]


def find(call: Call, table: Table[Any], typed: str | None, *, offstage: bool = False) -> Role:
    """The character that was named, whoever plays them. Someone with only one need not name it."""
    seated(table, call.actor)
    storyline, user_id = call.presenter(table).story, call.actor.user_id
    mine = own(storyline, table, user_id, offstage=offstage)
    found = mine
    if typed:
        known = _known(storyline, table, user_id, offstage=offstage)
        # Some clients send a suggestion as it reads.
        found = NameMatcher(known, lambda role: (role.name, without_spoilers(role.name))).find(typed)
        found = [role for role in found if role in mine] or found
    if len(found) == 1:
        return found[0]
    if found:
        names = Either(role.name for role in found[:_EXAMPLES])
        raise Refusal("Which character? Name one in the character option, such as {names}.", names=names)
    if typed:
        raise Refusal(
            "Nobody in play is called “{name}”. /character list shows who is.", name=clip(typed, 60)
        )
    raise Refusal("You have no character in play yet.")


def _known(storyline: Storyline, table: Table[Any], user_id: int, *, offstage: bool) -> Sequence[Role]:
    return storyline.cast(table_seen(table, viewpoint(table, user_id) if offstage else None))
