"""States, moves, events and Tables to and from JSON."""

from dataclasses import fields, make_dataclass
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter, ValidationError

from bot.engine.events import Entry, TableEvent
from bot.engine.moves import TableMove
from bot.engine.table import Body, Table
from bot.games.protocol import Refusal, Rules, Tagged
from bot.store.queries.tables import ENDED, OFFERED, PLAYING, LogRow, SeatRow, TableRow

FORMAT = 3
"""Rises when stored JSON gains fields, which an older release would drop. Earlier formats still load."""

AnyRules = Rules[Any, Any, Any]

_BODY = TypeAdapter(Body)


def _by_kind(union: Any) -> Any:
    return Annotated[union, Field(discriminator="kind")]


def _refusal(error: ValidationError) -> Refusal:
    """Our own reason, if a check of ours failed. Pydantic's messages cannot be translated."""
    faults = error.errors()
    for fault in faults:
        if isinstance(cause := fault.get("ctx", {}).get("error"), Refusal):
            return cause
    # The first step of the location is the move's kind, and there is none if that is the fault.
    field = next(iter(faults[0]["loc"][1:]), "kind")
    return Refusal("I cannot use that value for “{field}”, so nothing was changed.", field=field)


class Formats:
    """One game's JSON."""

    def __init__(self, rules: AnyRules) -> None:
        moves = rules.move_type | TableMove
        self.move_type: type[Tagged] = moves
        events: Any = tuple[_by_kind(rules.event_type | TableEvent), ...]  # type: ignore[misc]
        entry = make_dataclass("Entry", [("events", events)], bases=(Entry,), frozen=True)
        self.state: TypeAdapter[Any] = TypeAdapter(rules.state_type)
        self.move: TypeAdapter[Tagged] = TypeAdapter(_by_kind(moves))
        self.events: TypeAdapter[tuple[Tagged, ...]] = TypeAdapter(events)
        self.entry: TypeAdapter[Entry] = TypeAdapter(entry)
        self._entry_class = entry
        self._move_fields = {fields(m)[-1].default: [f.name for f in fields(m)] for m in get_args(moves)}

    def checked(self, move: Tagged) -> Tagged:
        """`move` with its text tidied, or a `Refusal` that names what is wrong with it."""
        return self.read_move(self.move.dump_python(move))

    def read_move(self, data: dict[str, Any]) -> Tagged:
        try:
            return self.move.validate_python(data)
        except ValidationError as error:
            raise _refusal(error) from None

    def move_from(self, kind: Any, *values: Any) -> Tagged:
        """A move from its kind and its leading fields in order, as a button holds it."""
        names = self._move_fields.get(kind, []) if isinstance(kind, str) else []
        return self.read_move(dict(zip(names, values, strict=False)) | {"kind": kind})

    def dump_entry(self, entry: Entry) -> bytes:
        return self.entry.dump_json(self._typed(entry))

    def _typed(self, entry: Entry) -> Any:
        return self._entry_class(*(getattr(entry, field.name) for field in fields(entry)))


@cache
def formats(rules: AnyRules) -> Formats:
    return Formats(rules)


def table_row(table: Table[Any]) -> TableRow:
    return TableRow(
        id=table.id,
        game=table.rules.key,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        status=ENDED if table.ended else PLAYING,
        version=table.version,
        format=FORMAT,
        panel_id=table.panel_id,
        updated_at=table.updated_at,
        body=_BODY.dump_json(table.body),
        state=formats(table.rules).state.dump_json(table.state),
    )


def read_body(row: TableRow) -> Body:
    return _BODY.validate_json(row.body)


def read_table(row: TableRow, rules: AnyRules) -> Table[Any]:
    if row.format > FORMAT:  # Loading would drop the fields that we do not know, and a move would save that.
        raise Refusal(
            "This game was saved by a newer Tableside, so I left it untouched. The host must upgrade."
        )
    return Table(
        id=row.id,
        rules=rules,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        body=read_body(row),
        state=formats(rules).state.validate_json(row.state),
        version=row.version,
        ended=row.status == ENDED,
        panel_id=row.panel_id,
        updated_at=row.updated_at,
    )


def seat_rows(table: Table[Any]) -> list[SeatRow]:
    offer = table.body.proposal.move if table.body.proposal else {}
    rows = [
        SeatRow(OFFERED, offer["user_id"] if offer.get("kind") == "table.give_seat" else None, None, None)
    ]
    for seat, sitter in enumerate(table.body.sitters):
        since, due = sitter.awaited_since, None
        if since is not None and sitter.remind_after and not table.paused:
            due = max(since, table.body.resumed_at) + sitter.remind_after
        rows.append(SeatRow(seat, sitter.user_id, since, due))
    return rows


def read_entry(rules: AnyRules, row: LogRow) -> Entry | None:
    """`None` if it is damaged."""
    try:
        return formats(rules).entry.validate_json(row.body)
    except ValidationError:
        return None


def log_row(table: Table[Any], entry: Entry, interaction_id: int | None = None) -> LogRow:
    user_id = entry.author.user_id if entry.author else None
    return LogRow(entry.version, interaction_id, user_id, formats(table.rules).dump_entry(entry))
