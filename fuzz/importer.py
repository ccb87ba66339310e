"""Fuzzes `/table import`. A file must be refused, or else display and play on without a crash.

One with a large number in it is also stored and used in every way, which must take little time and memory.
Chance seldom hits the few numbers that matter, so each sort of number is tried first.

    PYTHONPATH=. uv run --with atheris python fuzz/importer.py -max_total_time=600

Random bytes seldom get past the JSON parser, so most inputs are read as edits to a real export.
"""

import asyncio
import io
import json
import logging
import random
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import getitem
from typing import Any

import atheris
from PIL import Image

from bot.engine.change import settle
from bot.engine.dice import TableDice, keyed_face
from bot.engine.events import Entry
from bot.engine.formats import formats, log_row, read_table, table_row
from bot.engine.play.referee import Referee
from bot.engine.story.images.picture import picture_from
from bot.engine.story.narration import joined
from bot.engine.story.passage import Passage
from bot.engine.story.story import Story
from bot.engine.table import Actor, Sitter, Table
from bot.games.protocol import Refusal, Seat, Tagged
from bot.store.queries.story.book_details import Detail
from bot.store.queries.story.pictures import BookPicture
from bot.ui.keepsake.blocks import Edition
from bot.ui.keepsake.typesetting import Typesetter
from bot.ui.panel.controls import with_controls

# Instrumented code is several times slower. The order of imports confines it to the reader and the rules.
with atheris.instrument_imports(include=["bot"]):
    import bot.games.breaking_the_ice.rules
    import bot.games.two_dice.rules  # noqa: F401
    from bot.engine.export.checking_extras import checked_details
    from bot.engine.export.importing import Import
    from bot.engine.export.reading import read_export

from bot.cogs.table.data import import_check
from bot.cogs.table.log.move_text import told
from bot.cogs.table.log.tally import Tally
from testkit.cost import LARGE, MOST_BYTES, peak_bytes
from testkit.direct import ADA, running
from testkit.exports import PRESENTERS, export_of, import_of
from testkit.pictures import saved
from testkit.wander import GAMES, Wanderer, some_move

Path = tuple[str | int, ...]

ACTOR = Actor(ADA, "Ada", channel_id=1, at=1_800_000_000, interaction_id=1, guild_id=1)
NUMBERS = [-1, 0, 1, 2, 3, 6, 12, 13, 20, 50, 100, LARGE, 10**9]
ODD: list[object] = [*NUMBERS, None, True, 1.5, "", "x", "*" * 200, [], {}]
DETAILS = [
    Detail("title", 0, ADA, "Salt"),
    Detail("language", 0, ADA, "fr"),
    Detail("chapter", 1, ADA, "The toll"),
    Detail("pen_name", ADA, ADA, "A. Quill"),
]
MOVES_PLAYED = 8
MOVES_AHEAD = 40
MOST_TRIED = 12
MOST_DICE = 5000
MOST_SECONDS = 20
HAS_LARGE = re.compile(rb"[ \[]%d\b" % LARGE)


async def real_exports() -> list[dict[str, Any]]:
    """Both games at many stages, each with a little story and the last few moves of its log."""
    exports, image = [], picture_from(saved(Image.new("RGB", (8, 8)), "PNG"))
    with tempfile.TemporaryDirectory() as folder:
        async with running(f"sqlite+aiosqlite:///{folder}/seeds.db", *GAMES.values()) as engine:
            engine.faces = lambda _, sides, purpose: keyed_face("fuzz", sides, purpose)
            for rules in GAMES.values():
                wanderer = await Wanderer.start(engine, rules, random.Random(0))
                passage = Passage(1, 1, ADA, "Ada", 0, 1, "She *waits*.", "said", "Mira", 1)
                await engine.archive.save(wanderer.game.id, [(None, passage)])
                await engine.archive.details.save(wanderer.game.id, DETAILS)
                await engine.archive.pictures.save(wanderer.game.id, [BookPicture(2, 1, ADA, "a.jpg", image)])
                for _ in range(40):
                    await wanderer.wander(4)
                    data = json.loads(await export_of(wanderer.game))
                    exports.append(data | {"log": data["log"][-3:]})
    return exports


def places(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from places(item, (*path, key))


class Seeds:
    """Indexed once, so that an input costs no walk through a file."""

    def __init__(self, exports: list[dict[str, Any]]) -> None:
        self.files = [(json.dumps(data), [path for path, _ in places(data)]) for data in exports]
        alike = defaultdict[Path, dict[str, None]](dict)
        for path, value in (place for data in exports for place in places(data)):
            alike[role(path)][json.dumps(value)] = None
        self.alike = {key: list(values) for key, values in alike.items()}

    def with_a_large_number(self) -> Iterator[bytes]:
        """For each sort of number, a file in which the last of them is large."""
        last: dict[Path, tuple[str, Path]] = {}
        for text, _ in self.files:
            last |= {
                role(path): (text, path) for path, value in places(json.loads(text)) if type(value) is int
            }
        for text, (*steps, key) in last.values():
            data = json.loads(text)
            reduce(getitem, steps, data)[key] = LARGE
            yield json.dumps(data).encode()

    def doctored(self, source: Any) -> bytes:
        text, paths = source.PickValueInList(self.files)
        data = json.loads(text)
        # The deepest go first, so that no edit takes away the place of a later one.
        chosen = {source.PickValueInList(paths) for _ in range(source.ConsumeIntInRange(1, 3))}
        for path in sorted(chosen, key=lambda path: (len(path), str(path[-1]).zfill(9)), reverse=True):
            container, key = reduce(getitem, path[:-1], data), path[-1]
            match source.ConsumeIntInRange(0, 5):
                case 0:
                    del container[key]
                case 1 if isinstance(container, list):
                    container += [container[key]] * source.ConsumeIntInRange(1, 60)
                case 2 | 3:
                    container[key] = json.loads(source.PickValueInList(self.alike[role(path)]))
                case 4 if type(container[key]) is int:
                    container[key] = source.PickValueInList(NUMBERS)
                case _:
                    container[key] = source.PickValueInList(ODD)
        return json.dumps(data).encode()


def role(path: Path) -> Path:
    return tuple(step for step in path if isinstance(step, str))[-2:]


def try_file(file: bytes, chance: random.Random) -> None:
    """An import without its database. Only the import may refuse the file: play must then go on."""
    job = Import(read_export(io.BytesIO(file), GAMES), 1, ACTOR)
    presenter = PRESENTERS[job.table.rules.key]
    import_check.check_state(presenter, job.table)
    entries, passages = list(job.moves()), list(job.passages())
    list(chain(checked_details(job.export), job.pictures()))
    table = job.table
    for index, entry in enumerate(entries):
        import_check.check_move(presenter, table, index, entry)
        log_row(table, entry)
    with import_check.checking_book():
        make_book(table, entries, Story())
    try:
        tally = Tally(presenter, table)
        tally.add(entries)
        tally.card()
        texts = {passage.id: passage.text for passage in passages if passage.in_move}
        narrated = [joined(table.rules, entry, texts) for entry in entries]
        story = Story([passage for passage in passages if not passage.in_move])
        make_book(table, narrated, story)
        make_book(table, narrated, story, "story")
        try_open_moves(table, chance)
        play_on(table, chance)
    except Refusal as error:
        raise AssertionError("The game imported, and cannot be used.") from error


def make_book(table: Table[Any], entries: list[Entry], story: Story, edition: Edition = "dice") -> None:
    typesetter = Typesetter(PRESENTERS[table.rules.key].teller(table, story, edition))
    typesetter.look_back(entries[::-1])
    list(chain(typesetter.add(entries), typesetter.finish()))


def try_open_moves(table: Table[Any], chance: random.Random) -> None:
    """Straight on the rules, it tries many of the moves that are open at each step, and goes on from one."""
    presenter, rules = PRESENTERS[table.rules.key], table.rules
    seats, state = sorted(table.seats)[:MOST_TRIED], formats(rules).state
    for _ in range(MOVES_AHEAD):
        with_controls(presenter, table, presenter.panel(table))
        if table.ended:
            return
        assert rules.awaited(table.state) <= table.seats, "It waits for a seat that the table lacks."
        moves = [(seat, move) for seat in seats for move in rules.open_moves(table.state, seat)]
        tried = chance.sample(moves, min(len(moves), MOST_TRIED))
        results = [after for seat, move in tried if (after := after_move(table, seat, move, chance))]
        if not results:
            return
        table = results[0]
        state.validate_json(state.dump_json(table.state))  # What is saved must load again.


def after_move(table: Table[Any], seat: Seat, move: Tagged, chance: random.Random) -> Table[Any] | None:
    dice = TableDice(keyed_face, str(chance.random()))
    try:
        table.rules.step(table.state, move)
        outcome = table.rules.apply(table.state, seat, move, dice)
    except Refusal:
        return None
    assert len(dice.rolls) <= MOST_DICE, "It rolls more dice than any game does."
    after = replace(table, state=outcome.state, ended=outcome.ends)
    for event in outcome.events:
        PRESENTERS[table.rules.key].tell(after, event)
    return after


def play_on(table: Table[Any], chance: random.Random) -> None:
    """Unlike `try_open_moves`, this fills in forms, and goes through the referee."""
    presenter = PRESENTERS[table.rules.key]
    for seat in table.empty_seats:
        table = table.with_sitter(seat, Sitter(ADA, "Ada"))
    with_controls(presenter, table, presenter.panel(table))
    for number in range(0 if table.ended else MOVES_PLAYED):
        seat, move = some_move(table, chance, lambda seat, number=number: f"word {number}")
        dice = TableDice(keyed_face, "fuzz")
        try:
            effect = Referee(table, dice).decide(ACTOR, formats(table.rules).checked(move), seat)
        except Refusal:
            continue
        change = settle(table, effect, ACTOR, dice.rolls)
        table = read_table(table_row(change.table), table.rules)
        presenter.records(change)
        told(presenter, table, change.entry)
        with_controls(presenter, table, presenter.panel(table))


async def check_cost(file: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with running(f"sqlite+aiosqlite:///{folder}/cost.db", *GAMES.values()) as engine:
            peak = await peak_bytes(await import_of(engine, file))
    assert peak < MOST_BYTES, f"A file of {len(file):,} bytes took {peak:,}."


def one_input(raw: bytes) -> None:
    file = raw[1:] if raw[:1] == b"\0" else SEEDS.doctored(atheris.FuzzedDataProvider(raw))
    with suppress(Refusal):
        try_file(file, random.Random(raw))
        if HAS_LARGE.search(file):
            asyncio.run(check_cost(file))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    SEEDS = Seeds(asyncio.run(real_exports()))
    for large in SEEDS.with_a_large_number():
        one_input(b"\0" + large)
    atheris.Setup([*sys.argv, "-len_control=0", "-max_len=64", f"-timeout={MOST_SECONDS}"], one_input)
    atheris.Fuzz()
