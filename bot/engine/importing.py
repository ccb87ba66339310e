"""Makes a new table of an export, with a new seed, no undo, and nobody seated but the importer."""

from typing import Any

from bot.engine.archive import Archive
from bot.engine.archive_reader import fault
from bot.engine.dice import new_seed
from bot.engine.events import last_holders
from bot.engine.safety import MOST_LIMITS, check_rating
from bot.engine.table import UNKNOWN, Actor, Body, Sitter, Table
from bot.engine.unpack import BadFile
from bot.games.protocol import Seat

_MOST_SIDES = 100


def imported(archive: Archive, table_id: int, actor: Actor) -> Table[Any]:
    header = archive.header
    if not header.whole:
        raise BadFile(
            "This is a player's export, which lacks what is hidden from them and is for reading. "
            "Import the Narrator's."
        )
    check_rating(header.rating, actor)
    _check(archive)
    own = _own_seats(archive, actor)
    body = Body(
        seed=new_seed(),
        sitters=tuple(
            Sitter(actor.user_id, actor.name) if seat in own else Sitter(name=name)
            for seat, name in enumerate(header.seats)
        ),
        started_at=header.started_at,
        rating=header.rating,
        limits=header.limits,
        paused_by=UNKNOWN if header.paused else None,
    )
    version = archive.log[-1].version
    return Table(
        table_id, archive.rules, actor.guild_id, actor.channel_id, body, archive.state, version, header.ended
    )


def _own_seats(archive: Archive, actor: Actor) -> set[Seat]:
    """The seats that the importer had, and a host's among them: someone must be able to seat the others."""
    hosts, holders = archive.rules.hosts, last_holders(archive.log)
    own = {seat for seat, user_id in holders.items() if user_id == actor.user_id}
    if own & hosts:
        return own
    names = archive.header.seats
    return own | {min(hosts, key=lambda seat: (names[seat] != actor.name, seat))}


def _check(archive: Archive) -> None:
    seats, needed = range(len(archive.header.seats)), max(archive.rules.hosts) + 1
    if len(seats) < needed or (archive.rules.joint_writing and len(seats) > needed):
        raise fault(("seats",), f"{archive.rules.name} cannot have {len(seats)} of them")
    numbers = [limit.number for limit in archive.header.limits]
    highest = (archive.log[-1].version + 1) * MOST_LIMITS
    for index, limit in enumerate(archive.header.limits):
        if not limit.text or limit.number in numbers[:index] or not 0 <= limit.number <= highest:
            raise fault(("limits", index), "each needs some text and the number that it was given")
    for index, entry in enumerate(archive.log):
        for place, roll in enumerate(entry.rolls):
            if not 1 <= roll.face <= roll.sides <= _MOST_SIDES:
                raise fault(("log", index, "rolls", place), f"no d{roll.sides} shows {roll.face}")
