"""Fuzzes `/table import`. A file must be refused, or else display and play on without a crash.

    PYTHONPATH=. uv run --with atheris python fuzz/importer.py -max_total_time=300

Random bytes seldom get past the JSON parser, so most inputs are read as edits to a real export.
"""

import asyncio
import copy
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import atheris

with atheris.instrument_imports(include=["bot"]):
    from bot.app import FEATURES
    from bot.cogs.table.log import log_pages, tally_card
    from bot.cogs.table.rehearsal import rehearsed
    from bot.engine.archive import exported
    from bot.engine.change import settle
    from bot.engine.dice import TableDice, keyed_face
    from bot.engine.events import standing
    from bot.engine.formats import formats, read_table, table_row
    from bot.engine.referee import Referee
    from bot.engine.table import Actor, Sitter, Table
    from bot.games.protocol import Refusal
    from bot.ui.frame import framed

from tests.support.direct import ADA, running
from tests.support.wander import GAMES, Wanderer, some_move

PRESENTERS = {f.presenter.rules.key: f.presenter for f in FEATURES if f.presenter}
ACTOR = Actor(ADA, "Ada", channel_id=1, at=1_800_000_000, interaction_id=1, guild_id=1)
ODD: list[object] = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    6,
    12,
    13,
    20,
    50,
    100,
    10**9,
    1.5,
    "",
    "x",
    "*" * 200,
    [],
    {},
]


async def real_exports() -> list[dict[str, Any]]:
    """Both games at many stages, each with the last few moves of its log."""
    exports = []
    with tempfile.TemporaryDirectory() as folder:
        async with running(f"sqlite+aiosqlite:///{folder}/seeds.db", *GAMES.values()) as engine:
            engine.faces = lambda _, sides, purpose: keyed_face("fuzz", sides, purpose)
            for key in PRESENTERS:
                wanderer = await Wanderer.start(engine, GAMES[key], random.Random(0))
                for _ in range(60):
                    await wanderer.wander(4)
                    exports.append(exported(await wanderer.game.table(), (await wanderer.game.log())[-5:], 0))
    return exports


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """(container, key) for everything inside `value`."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from places(item)


def doctored(source: Any) -> bytes:
    data, donor = copy.deepcopy(source.PickValueInList(EXPORTS)), source.PickValueInList(EXPORTS)
    for _ in range(source.ConsumeIntInRange(1, 3)):
        container, key = source.PickValueInList(list(places(data)))
        alike = [other[name] for other, name in places(donor) if name == key]
        match source.ConsumeIntInRange(0, 4):
            case 0:
                del container[key]
            case 1 if isinstance(container, list):
                container += copy.deepcopy([container[key]] * source.ConsumeIntInRange(1, 60))
            case 2 | 3 if alike:
                container[key] = copy.deepcopy(source.PickValueInList(alike))
            case _:
                container[key] = copy.deepcopy(source.PickValueInList(ODD))
    return json.dumps(data).encode()


def play_on(table: Table[Any], log: list[Any], chance: random.Random) -> None:
    """Unlike the importer's rehearsal, this fills in forms, and goes through the referee."""
    presenter = PRESENTERS[table.rules.key]
    for seat in table.empty_seats:
        table = table.with_sitter(seat, Sitter(ADA, "Ada"))
    for number in range(0 if table.ended else 25):
        seat, move = some_move(table, chance, lambda seat, number=number: f"word {number}")
        dice = TableDice(keyed_face, "fuzz")
        try:
            effect = Referee(table, dice).decide(ACTOR, formats(table.rules).checked(move), seat)
        except Refusal:
            continue
        change = settle(table, effect, ACTOR, dice.rolls)
        table = read_table(table_row(change.table), table.rules)
        log.append(change.entry)
        presenter.records(change)
        framed(presenter, table, presenter.panel(table))
    log_pages(presenter, table, log)
    tally_card(table, log)
    presenter.keepsake(table, standing(log))
    exported(table, log, 0)


def one_input(raw: bytes) -> None:
    source = atheris.FuzzedDataProvider(raw)
    file = raw[1:] if raw[:1] == b"\0" else doctored(source)
    try:
        table, log = rehearsed(file, PRESENTERS, ACTOR)
    except Refusal:
        return
    play_on(table, list(log), random.Random(raw))


if __name__ == "__main__":
    EXPORTS = asyncio.run(real_exports())
    atheris.Setup([*sys.argv, "-len_control=0", "-max_len=64"], one_input)
    atheris.Fuzz()
