import gzip
import json
import random
import tracemalloc

import pytest

from bot.engine.archive import exported
from bot.engine.archive_reader import read_archive
from bot.engine.importing import imported
from bot.engine.moves import AddLimits
from bot.engine.unpack import MIB, BadFile
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act
from tests.support.direct import ADA, BEN
from tests.support.wander import GAMES, TWO_DICE, Wanderer

GONE = object()


@pytest.fixture
async def game(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game
    await game.play(BEN, Act((1,), ActionType.FORCE, "Déjà vu, 竜 🐉"))
    await game.play(BEN, AddLimits(("Spiders",)))
    return game


@pytest.fixture
async def data(game):
    return exported(await game.table(), await game.log(), 0)


async def test_a_file_that_went_through_an_editor_reads_the_same(data):
    text = json.dumps(data, ensure_ascii=False, indent=2)
    saved = [
        *(text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")),
        text.replace("\n", "\r\n").encode(),
        json.dumps(data, sort_keys=True, separators=(",", ":")).encode(),
        gzip.compress(text.encode("utf-16")),
    ]
    assert [read_archive(raw, GAMES) for raw in saved] == [read_archive(text.encode(), GAMES)] * len(saved)


async def test_a_doctored_value_is_named_by_its_place(game, data):
    faults = [
        (["version"], 2, "At version: this Tableside reads version 1"),
        (["game"], "chess", "At game: this Tableside plays only"),
        (["state"], GONE, "At state: it is missing"),
        (["state", "titel"], "x", "At state.titel: no export has this key"),
        (["state", "title"], "x" * 201, "At state.title: “xxx"),
        (["state", "title"], "\ud83d", "At state.title: the text holds half of a character"),
        (["state", "characters", 1, "action_die"], 7, "At state.characters[1].action_die: it should be 6,"),
        (["state", "created"], float("nan"), "At state.created: the number is out of range"),
        (["state", "created"], 0, "At state: A character's id is above"),
        (["seats"], [], "At seats: Two Dice cannot have 0"),
        (["limits", 0, "text"], " ", "At limits[0]: each needs some text"),
        (["log"], [], "At log: it should be a list of one or more"),
        (["log", 2, "version"], 1, "At log[2].version: versions should rise"),
        (["log", 2, "at"], -5, "At log[2].at: it should be a time"),
        (["log", 3, "events", 0, "kind"], "cheated", "At log[3].events[0]: its kind is not one"),
        (["log", 3, "events", 0, "action", "who"], GONE, "At log[3].events[0].action.who: it is missing"),
        (["log", 3, "rolls", 0, "face"], 9, "At log[3].rolls[0]: no d8 shows 9"),
        (["log", 4, "events", 0], {"kind": "table.undone", "version": 9}, "At log[4]: it undoes a move that"),
    ]
    for (*path, key), value, message in faults:
        part = copy = json.loads(json.dumps(data))
        for step in path:
            part = part[step]
        part[key] = value
        if value is GONE:
            del part[key]
        with pytest.raises(BadFile) as refusal:
            imported(read_archive(json.dumps(copy).encode(), GAMES), 1, game.actor(ADA))
        assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b" \n", "The file is empty"),
        (b'{\n"format": "tableside",\n}', "is not valid JSON"),
        (b'{\n"format": "table', "Line 2, column 11 is not valid JSON: Unterminated string."),
        ('{\n"é": 1}'.encode("cp1252"), "Line 2 is not UTF-8"),
        (b'{"seed": 1, "seed": 2}', "'seed' appears twice"),
        (b"[1, 2]", "not a game from /table export"),
        (b"9" * 5000, "thousands of digits"),
        (gzip.compress(b"{}")[:-8] + bytes(8), "damaged"),
        (b"[" * 10_000 + b"]" * 10_000, "nested|not a game"),
        (b'{"a":' * 100_000, "nested"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_refused_with_its_cause(raw, message):
    with pytest.raises(BadFile, match=message):
        read_archive(raw, GAMES)


def test_a_file_past_the_limits_is_refused_without_being_unpacked():
    bomb = gzip.compress(bytes(64 * MIB + 1), 1)
    files = {
        "over 8 MiB": bytes(8 * MIB + 1),
        "more than 64 MiB": bomb,
        "damaged": bomb[:-4] + (100).to_bytes(4, "little"),
    }
    tracemalloc.start()
    try:
        for message, raw in files.items():
            with pytest.raises(BadFile, match=message):
                read_archive(raw, GAMES)
        assert tracemalloc.get_traced_memory()[1] < MIB
    finally:
        tracemalloc.stop()


def test_millions_of_tiny_values_are_refused_before_they_are_parsed():
    with pytest.raises(BadFile, match="3,000,000 values"):
        read_archive(b"[" + b"[]," * 2_000_000 + b"[]]", GAMES)
