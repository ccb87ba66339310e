"""Which character a command is about. Those offstage exist only for a lead seat that asks for them."""

from collections.abc import Sequence
from typing import Any

from bot.engine.play.effect import seated
from bot.engine.story.names import folded
from bot.engine.story.storyline import Role, Storyline
from bot.engine.table import Table
from bot.engine.visibility import table_seen, viewpoint
from bot.games.protocol import Refusal
from bot.language import Either
from bot.ui.incoming.call import Call
from bot.ui.message.text import clip, without_spoilers

_EXAMPLES = 8


def option_value(storyline: Storyline, table: Table[Any], character: int) -> str:
    """What stands for a character in a menu. It survives a change of name, and is nobody's name."""
    text, names = f"#{character}", {folded(role.name) for role in storyline.cast(table)}
    while text in names:
        text = f"#{text}"
    return text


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
        found = _matching(_known(storyline, table, user_id, offstage=offstage), typed)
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


def _matching(roles: Sequence[Role], typed: str) -> list[Role]:
    wanted = folded(typed)
    # With Goblin 1 gone, that name must not reach Goblin 10.
    start = f" {wanted} " if wanted[-1:].isdigit() else f" {wanted}"
    return (
        [role for role in roles if folded(role.name) == wanted]
        # Some clients send a suggestion as it reads.
        or [role for role in roles if folded(without_spoilers(role.name)) == wanted]
        or [role for role in roles if wanted[:1] == "#" and wanted.lstrip("#") == str(role.id)]
        or [role for role in roles if start in f" {folded(role.name)} "]
    )
