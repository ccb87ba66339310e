"""What a button, menu option or form stands for, packed into its `custom_id`.

Ids are not a stored format. One that this release does not know is an `UnknownAddress`, which brings a fresh
panel. So when a verb's arguments change their meaning, give it a new name.
"""

import json
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic_core import to_json

from bot.engine.play.effect import Stale
from bot.engine.play.referee import step_of
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.language import Text

_FORMAT = "1"
_LONGEST = 100
MOVE = "do"
EDIT_AGAIN = "again"
ANYWAY = "anyway"

CharacterId = Annotated[int, "character"]
"""Marks a handler's argument, so that an old button cannot reach the next character to have that id."""


class UnknownAddress(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("I do not recognise that button or form."))


@dataclass(frozen=True)
class Address:
    verb: str
    args: tuple[Any, ...] = ()
    """JSON values. The whole id has room for 100 characters."""
    table_id: int | None = None
    undos: int = 0
    step: str = ""

    def __str__(self) -> str:
        table = "" if self.table_id is None else f"{self.table_id:x}"
        args = to_json(self.args).decode()[1:-1]
        return "|".join((_FORMAT, self.verb, table, str(self.undos), self.step, args))

    def marked(self, mark: str) -> str:
        """Its id, with as much of `mark` as there is room for. `parse` ignores the mark."""
        custom_id = str(self)
        return f"{mark}."[max(len(mark) + 1 + len(custom_id) - _LONGEST, 0) :] + custom_id

    def check_fresh(
        self, table: Table[Any], step: str, *, survives_undo: bool = False, reason: Text | None = None
    ) -> None:
        """Refuses a button or form that was drawn before an undo, or for another step than this."""
        if self.undos != table.body.undos and not survives_undo:
            raise Stale.of(reason or Text("A move has been undone since that button was drawn."))
        if self.step != step:
            raise Stale.of(
                reason
                or Text("That has been done already, or the game has moved on since that button was drawn.")
            )

    def check_same(self, table: Table[Any], character: int) -> None:
        if self.undos < table.unmade_at(character):
            raise Stale("That was for a character whose creation has been undone.")

    @classmethod
    def parse(cls, custom_id: str) -> "Address":
        try:
            version, verb, table, undos, step, args = custom_id[:_LONGEST].split("|", 5)
            address = cls(
                verb, tuple(json.loads(f"[{args}]")), int(table, 16) if table else None, int(undos), step
            )
        except ValueError:
            raise UnknownAddress from None
        version = version.rpartition(".")[2]
        if version != _FORMAT or not 0 <= (address.table_id or 0) < 2**63 or not _is_sound(address.args):
            raise UnknownAddress
        return address


def _is_sound(value: Any) -> bool:
    """JSON can hold much that no button of ours does, and that a database or an encoder chokes on."""
    if isinstance(value, list | tuple):
        return all(map(_is_sound, value))
    if isinstance(value, str):
        return not any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in value)
    return value is None or (isinstance(value, int) and abs(value) < 2**63)


def to(verb: str, table: Table[Any] | None = None, *args: Any, step: str = "") -> Address:
    """The address of a handler or form, at a table or at none."""
    return Address(verb, args, table.id, table.body.undos, step) if table else Address(verb, args)


def to_move(table: Table[Any], move: Tagged) -> Address:
    """The address that makes `move`, and only while the game is at its present step."""
    declared = fields(move)[:-1]  # type: ignore[arg-type]
    values = [getattr(move, field.name) for field in declared]
    while values and values[-1] == declared[len(values) - 1].default:
        values.pop()
    return to(MOVE, table, move.kind, *values, step=step_of(table, move))
