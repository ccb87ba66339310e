"""Makes a new table of an export, with a new seed, no undo, and nobody seated but the importer."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

from bot.engine.dice import new_seed
from bot.engine.engine import Engine
from bot.engine.events import Entry, Rated, last_holders
from bot.engine.export.checking_extras import checked_details, checked_pictures, checked_portraits
from bot.engine.export.layout import Header
from bot.engine.export.parsing import at
from bot.engine.export.quota import Quota
from bot.engine.export.reading import ExportFile
from bot.engine.export.unpacking import BadFile
from bot.engine.formats import log_row, table_row
from bot.engine.history import Progress
from bot.engine.play.safety import MOST_LIMITS, check_rating
from bot.engine.story.archive import passage_row
from bot.engine.story.earlier_releases.upgrading import upgrade_story
from bot.engine.story.narration import split
from bot.engine.story.passage import MOST_PASSAGES, Passage, PassagePlace, move_of
from bot.engine.table import UNKNOWN, Actor, Body, Sitter, Table
from bot.games.protocol import Refusal, Seat
from bot.language import ENGLISH, Plural
from bot.store.errors import StorageError
from bot.store.queries.deleting import IMPORTING, delete_table
from bot.store.queries.story.pictures import BookPicture
from bot.store.queries.tables import LogRow

T = TypeVar("T")

_BATCH_BYTES = 2**18
_MOST_SIDES = 100
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


class Import:
    """Checks each part of an export as it is read, so that a long log is read only once."""

    def __init__(self, export: ExportFile, table_id: int, actor: Actor) -> None:
        header = export.header
        if not header.whole:
            raise BadFile(
                "This is a player's export, which lacks what is hidden from them and is for reading. "
                "Import the {lead}'s.",
                lead=export.rules.lead_title,
            )
        check_rating(header.rating, actor)
        _check_seats(export)
        self.export, self.actor = export, actor
        self._writers: dict[int, int | None] = {}
        body = Body(
            seed=new_seed(),
            sitters=tuple(Sitter(name=name) for name in header.seats),
            started_at=header.started_at,
            rating=header.rating,
            limits=header.limits,
            paused_by=UNKNOWN if header.paused else None,
            language=_language(header),
        )
        place = actor.guild_id, actor.channel_id
        self.table: Table[Any] = Table(table_id, export.rules, *place, body, export.state, 0, header.ended)
        """Its version and the importer's seats are set once `moves` has been read to its end."""
        if not export.rules.seats_needed(export.state) <= self.table.seats:
            raise BadFile(
                "At {place}: its parts do not fit together: it names a seat that the table lacks.",
                place="state",
            )
        if header.has_adult_words:
            self._accept_adult_words()

    def moves(self) -> Iterator[Entry]:
        holders, version = dict[Seat, int | None](), 0
        for index, entry in enumerate(self.export.log()):
            _check_rolls(entry, index)
            if any(isinstance(event, Rated) and event.rating.adult for event in entry.events):
                self._accept_adult_words()
            holders |= last_holders([entry])
            version = entry.version
            yield entry
        _check_limits(self.export, version)
        self.table = replace(self.table, version=version)
        for seat in sorted(_own_seats(self.export, holders, self.actor) & self.table.seats):
            if not self.actor.name:  # The host's command knows only the importer's id.
                self.actor = replace(self.actor, name=self.export.header.seats[seat])
            self.table = self.table.with_sitter(seat, Sitter(self.actor.user_id, self.actor.name))

    def passages(self) -> Iterator[Passage]:
        previous = 0
        for index, passage in enumerate(self.export.passages()):
            if passage.id <= previous:
                raise BadFile(
                    "At {place}: ids should rise from one passage to the next.",
                    place=at("passages", index, "id"),
                )
            if passage.after > self.table.version:
                raise BadFile("At {place}: the log has no such move.", place=at("passages", index, "after"))
            if passage.seat is not None and passage.seat >= len(self.export.header.seats):
                raise BadFile("At {place}: the table has no such seat.", place=at("passages", index, "seat"))
            if passage.in_move and move_of(passage.id)[0] != passage.after:
                raise BadFile("At {place}: it is not one of that move's.", place=at("passages", index, "id"))
            if passage.in_move and passage.thread:
                raise BadFile(
                    "At {place}: a move's narration has no thread of its own.",
                    place=at("passages", index, "thread"),
                )
            previous = passage.id
            if not (passage.in_move or passage.left_out):
                self._writers[passage.id] = passage.author_id
            if len(self._writers) > MOST_PASSAGES:
                raise BadFile(
                    Plural(
                        "At {place}: it holds more than {n:,} post.",
                        "At {place}: it holds more than {n:,} posts.",
                        MOST_PASSAGES,
                        place="passages",
                    )
                )
            is_here = passage.channel_id == self.table.channel_id and not passage.thread
            place: PassagePlace = "move" if passage.in_move else "channel" if is_here else "elsewhere"
            yield replace(passage, place=place, written=self.table.id, damaged=False)

    def pictures(self) -> Iterator[BookPicture]:
        """Once `passages` has been read to its end."""
        return checked_pictures(self.export, self._writers)

    def _accept_adult_words(self) -> None:
        """Lowering a game's Rating leaves in it what was written before."""
        if not self.actor.age_restricted:
            raise Refusal(
                "This game holds words that were written under an adult Rating, so it needs an "
                "age-restricted channel, or a thread of one."
            )
        self.table = self.table.but(has_adult_words=True)


@asynccontextmanager
async def staged_import(
    engine: Engine,
    job: Import,
    check_move: Callable[[int, Entry], None],
    progress: Progress,
    *,
    limited: bool,
) -> AsyncIterator[None]:
    """Stores the game's past a batch at a time. It is hidden until the block ends with `Engine.create`.

    If the file or the block fails, it is all deleted again, and uses none of the quota.
    """
    story, table_id, length = engine.archive, job.table.id, job.export.lists["log"].length
    quota = Quota(engine.database, table_id, job.actor, limited=limited)
    has_prose_in_log = job.export.header.version < 3

    def log_rows() -> Iterator[LogRow]:
        for index, entry in enumerate(job.moves()):
            check_move(index, entry)
            progress(index, length)
            for passage in split(job.table.rules, entry)[1] if has_prose_in_log else ():
                quota.count(passage_row(replace(passage, text="")).body)  # Its words are counted in the move.
            yield log_row(job.table, entry)

    first_row = table_row(replace(job.table, updated_at=job.actor.at))
    quota.count(first_row.body + first_row.state)
    await engine.store.begin_import(first_row)
    try:
        await quota.reserve(expected=job.export.characters)
        async for rows in _batches(log_rows(), lambda row: row.body, quota):
            await engine.store.append(table_id, rows)
        async for passages in _batches(map(passage_row, job.passages()), lambda row: row.body, quota):
            await engine.database.write(story.rows.writes(table_id, passages))
        async for portraits in _batches(checked_portraits(job.export), lambda each: each.image, quota):
            await story.portraits.save(table_id, portraits)
        async for details in _batches(checked_details(job.export), lambda each: each.text.encode(), quota):
            await story.details.save(table_id, details)
        async for pictures in _batches(job.pictures(), lambda each: each.image, quota):
            await story.pictures.save(table_id, pictures)
        await quota.settle()
        if has_prose_in_log:
            await story.stories.set(table_id, prose_in_log=True)
            await upgrade_story(engine, job.table, first_release=job.export.header.version == 1)
        yield
    except Exception as error:
        with suppress(StorageError):  # Then it stays hidden until the hourly purge.
            await quota.give_back()
            row = await engine.store.by_id(table_id)
            await delete_table(engine.database, table_id)
            if isinstance(error, StorageError) and not (row and row.status == IMPORTING):
                raise Refusal(
                    "One of this game's players had their data deleted while I was importing it, "
                    "so I stopped."
                ) from None
        raise


async def _batches(items: Iterator[T], content: Callable[[T], bytes], quota: Quota) -> AsyncIterator[list[T]]:
    """Takes the items off the event loop, since making them is the slow part."""

    def take() -> list[T]:
        batch, size = [], 0
        for item in items:
            batch.append(item)
            if (size := size + quota.count(content(item))) >= _BATCH_BYTES:
                break
        return batch

    while batch := await asyncio.to_thread(take):
        await quota.reserve()
        yield batch


def _language(header: Header) -> str:
    """A code that this release lacks is kept, for a release that has it. Until then English is spoken."""
    return header.language if header.version >= 3 and _LANGUAGE_CODE.fullmatch(header.language) else ENGLISH


def _own_seats(export: ExportFile, holders: dict[Seat, int | None], actor: Actor) -> set[Seat]:
    """The seats that the importer had, and a lead seat among them: someone has to seat the others."""
    leads = export.rules.lead_seats
    own = {seat for seat, user_id in holders.items() if user_id == actor.user_id}
    if own & leads:
        return own
    names = export.header.seats
    return own | {min(leads, key=lambda seat: (names[seat] != actor.name, seat))}


def _check_seats(export: ExportFile) -> None:
    seats, needed = len(export.header.seats), max(export.rules.lead_seats) + 1
    if seats < needed or (export.rules.joint_writing and seats > needed):
        raise BadFile(
            "At {place}: {game} cannot have {seats} of them.",
            place="seats",
            game=export.rules.name,
            seats=seats,
        )


def _check_limits(export: ExportFile, version: int) -> None:
    numbers = [limit.number for limit in export.header.limits]
    for index, limit in enumerate(export.header.limits):
        if (
            not limit.text
            or limit.number in numbers[:index]
            or not 0 <= limit.number <= (version + 1) * MOST_LIMITS
        ):
            raise BadFile(
                "At {place}: each needs some text and the number that it was given.",
                place=at("limits", index),
            )


def _check_rolls(entry: Entry, index: int) -> None:
    for place, roll in enumerate(entry.rolls):
        if not 1 <= roll.face <= roll.sides <= _MOST_SIDES:
            raise BadFile(
                "At {place}: no {die} shows {face}.",
                place=at("log", index, "rolls", place),
                die=f"d{roll.sides}",
                face=roll.face,
            )
