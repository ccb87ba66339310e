"""Everything that is stored about one account, as a file."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from bot.engine.damage import UNREADABLE, DamagedGame, reading
from bot.engine.engine import Engine
from bot.engine.events import Agreed, Dropped, Entry, last_holders
from bot.engine.export.extras import Extras
from bot.engine.export.writing import Pieces, exported, list_member
from bot.engine.formats import formats
from bot.engine.history import Progress, ignore_progress
from bot.engine.story.earlier_releases.upgrading import upgrade_story
from bot.engine.story.passage import PASSAGE, Passage, time_of
from bot.engine.story.service import Stories
from bot.engine.table import Table
from bot.engine.view import View
from bot.engine.visibility import log_seen, viewpoint
from bot.games.protocol import Seat
from bot.store.queries.invitations import InvitationStore
from bot.store.queries.people import PeopleStore
from bot.store.queries.story.writers import Writer

T = TypeVar("T")


@dataclass
class PersonalData:
    engine: Engine
    stories: Stories
    user_id: int
    view: Callable[[Table[Any]], Awaitable[View]]
    progress: Progress = ignore_progress
    with_games: bool = True
    """Whether to add the export of each game at which they sit, with the others' part in it."""
    with_pictures: bool = True
    """Whether to add their pictures and covers from the games' books."""
    damaged: set[int] = field(default_factory=set)
    """The games that are left out."""
    is_cut_short: bool = False
    games: int = 0
    free_rolls: int = 0

    async def written(self, write: Callable[[Pieces], Awaitable[T]]) -> T:
        """A damaged game cannot be taken out of a half-written file, so `write` starts again without it."""
        while True:
            self.games, self.free_rolls, self.is_cut_short = 0, 0, False
            try:
                return await write(self._pieces())
            except DamagedGame as game:
                self.damaged.add(game.table_id)

    async def _pieces(self) -> Pieces:
        yield f'{{\n  "user_id": "{self.user_id}",\n  "tables": ['.encode()
        for table_id in await PeopleStore(self.engine.database).known_at(self.user_id):
            if table_id not in self.damaged and (table := await self.engine.load(table_id)):
                yield b",\n" if self.games else b"\n"
                self.games += 1
                async for piece in self._at_table(table):
                    yield piece
        yield b"\n  ]"
        async for piece in list_member("free_rolls", self._free_rolls()):
            yield piece
        async for piece in list_member("invitations", self._invitations()):
            yield piece
        yield b"\n}\n"

    async def _at_table(self, table: Table[Any]) -> Pieces:
        """What they wrote there and, if they have a seat, the game as they may see it."""
        await upgrade_story(self.engine, table)
        story, seat = self.engine.archive, viewpoint(table, self.user_id)
        view = await self.view(table)
        with reading(table):
            writer = (await story.writers.at(table.id)).get(self.user_id, Writer())
            posted = 0 if seat is None else table.body.sitters[seat].posted
            facts = {
                "server_id": _id(table.guild_id),
                "channel_id": _id(table.channel_id),
                "game": table.rules.key,
                "remind_after": None if seat is None else table.body.sitters[seat].remind_after,
                "secret_roll_dms": seat is not None and table.body.sitters[seat].takes_dms,
                "last_post_at": time_of(posted) if posted else None,
                "keep_my_posts": writer.keep,
                "proxy_names": [claim.name for claim in writer.claims],
            }
            yield json.dumps(facts, ensure_ascii=False, indent=2).removesuffix("\n}").encode()

            def is_theirs(passage: Passage) -> bool:
                return not passage.damaged and view.may_manage(passage, self.user_id)

            own = story.passages(table.id, user_id=self.user_id)
            extras = await Extras.added_by(story, table.id, self.user_id)
            lists = {
                "passages": (
                    [PASSAGE.dump_json(each) for each in batch if is_theirs(each)] async for batch in own
                ),
                **(extras if self.with_pictures else replace(extras, pictures=None)).lists(),
            }
            if seat is None or view.is_cut_short or not self.with_games:
                lists["moves"] = self._moves(table)
            for key, lines in lists.items():
                async for piece in list_member(key, lines):
                    yield piece
        if seat is not None and self.with_games:
            self.is_cut_short |= view.is_cut_short
            yield b',\n  "export": '
            words = Extras(details=await self.stories.details.seen_by(view))
            async for piece in exported(self.engine, view, words, self.progress):
                yield piece
        yield b"}"

    async def _moves(self, table: Table[Any]) -> AsyncIterator[list[bytes]]:
        """Their own, and those of their Proposals that someone else's move dropped."""
        holders = dict[Seat, int | None]()
        async for batch in self.engine.log_batches(table, last=table.version):
            own = []
            for entry in batch:
                dropped = [e for e in entry.events if isinstance(e, Dropped)]
                if entry.author and entry.author.user_id == self.user_id:
                    own += log_seen(table, [_without_anothers_thread(entry)], entry.author.seat)
                elif dropped and holders.get(dropped[0].seat) == self.user_id:
                    own.append(Entry(entry.version, entry.at, None, tuple(dropped)))
                holders |= last_holders([entry])
            yield list(map(formats(table.rules).dump_entry, own))

    async def _free_rolls(self) -> AsyncIterator[list[bytes]]:
        async for roll in PeopleStore(self.engine.database).free_rolls(self.user_id):
            try:
                body = json.loads(roll.body)
            except UNREADABLE:
                body = "damaged"
            self.free_rolls += 1
            data = {"at": roll.created_at, "server_id": _id(roll.guild_id), "roll": body}
            yield [json.dumps(data, ensure_ascii=False).encode()]

    async def _invitations(self) -> AsyncIterator[list[bytes]]:
        store = InvitationStore(self.engine.database)
        for each in await store.made_by(self.user_id) + await store.answered_by(self.user_id):
            place = {"server_id": _id(each.guild_id), "channel_id": _id(each.channel_id)}
            made = {"name": each.name, "pitch": each.pitch}
            theirs = made if each.user_id == self.user_id else {"answered_as": each.guest_name}
            data = {"at": each.created_at, **place, "game": each.game, **theirs}
            yield [json.dumps(data, ensure_ascii=False).encode()]


def _without_anothers_thread(entry: Entry) -> Entry:
    """A Proposal is logged where the last person agreed to it, which its maker may not be able to see."""
    return replace(entry, thread=None) if any(isinstance(e, Agreed) for e in entry.events) else entry


def _id(number: int | None) -> str | None:
    return None if number is None else str(number)
