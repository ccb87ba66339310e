import gzip
import io
import json
import random
import tracemalloc

import pytest
from sqlalchemy import select

from bot.engine.export import unpacking
from bot.engine.export.reading import read_export
from bot.engine.export.unpacking import MIB, BadFile
from bot.engine.moves import AddLimits
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act
from bot.store.schema import tables
from testkit.direct import BEN
from testkit.exports import export_of, import_of
from testkit.wander import GAMES, TWO_DICE, Wanderer

GONE = object()


def read(raw):
    export = read_export(io.BytesIO(raw), GAMES)
    return export.header, export.state, list(export.log())


@pytest.fixture
async def game(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game
    await game.play(BEN, Act((1,), ActionType.FORCE, "Déjà vu, 竜 🐉"))
    await game.play(BEN, AddLimits(("Spiders",)))
    return game


@pytest.fixture
async def data(game):
    return json.loads(await export_of(game))


async def test_a_file_that_went_through_an_editor_reads_the_same(data):
    text = json.dumps(data, ensure_ascii=False, indent=2)
    saved = [
        *(text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")),
        text.replace("\n", "\r\n").encode(),
        f"\ufeff{text}".encode("utf-8-sig"),
        json.dumps(data, sort_keys=True, separators=(",", ":")).encode(),
        gzip.compress(text.encode("utf-16")),
        gzip.compress(text[:500].encode()) + gzip.compress(text[500:].encode()),
    ]
    assert [read(raw) for raw in saved] == [read(text.encode())] * len(saved)


@pytest.mark.parametrize("size", [4, 7, 61])
async def test_a_file_reads_the_same_wherever_its_chunks_end(data, monkeypatch, size):
    raw = json.dumps(data, ensure_ascii=False, indent=1).encode()
    whole = read(raw)
    monkeypatch.setattr(unpacking, "_CHUNK", size)
    assert read(raw) == whole


async def test_a_doctored_value_is_named_by_its_place(game, data):
    faults = [
        (["version"], 4, "At version: this Tableside reads versions up to 3"),
        (["game"], "chess", "At game: this Tableside plays only"),
        (["state"], GONE, "At state: it is missing"),
        (["state", "titel"], "x", "At state.titel: no export has this key"),
        (["state", "title"], "x" * 201, "At state.title: “xxx"),
        (["state", "title"], "\ud83d", "At state.title: the text holds half of a character"),
        (["state", "characters", 1, "action_die"], 7, "At state.characters[1].action_die: it should be 6,"),
        (["state", "created"], float("nan"), "Line 1 is not valid JSON, in or just after state.created"),
        (["state", "created"], 2**41, "At state.created: the number is out of range"),
        (["state", "created"], -1, "At state.created: the number is out of range"),
        (["state", "created"], 1.5, "At state.created: it should be a whole number"),
        (["state", "title"], 5, "At state.title: it should be text"),
        (["state", "stage"], [], "At state.stage: it should be an object"),
        (["ended"], "perhaps", "At ended: it should be true or false."),
        (["rating"], "X", "At rating: it should be 'G', 'PG', 'PG-13', 'R' or 'NC-17'."),
        (["seats"], "Ada", "At seats: it should be a list"),
        (["language"], ["fr"], "At language: it should be text"),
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
            await import_of(game.engine, copy)
        assert str(refusal.value).startswith(message)
    assert len(await game.engine.database.read(select(tables))) == 1


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b" \n", "The file is empty"),
        (b'{\n"format": "tableside",\n}', "is not valid JSON"),
        (b'{\n"format": "table', "The file stops at line 2, in the middle"),
        (
            b'{"log": [\n{},\n\n{"at": 1 "version": 2}]}',
            r"Line 4 is not valid JSON, in or just after log\[1\]",
        ),
        (b"{}\n{}", "Line 2 is not valid JSON"),
        (b'{} "unclosed', "in the middle of its JSON"),
        (b'{"log": [{"at": 1, "at": 2}]}', "'at' appears twice"),
        ('{\n"é": 1}'.encode("cp1252"), "Line 2 is not UTF-8"),
        (b'{"seed": 1, "seed": 2}', "'seed' appears twice"),
        (b"[1, 2]", "not a game from /table export"),
        (b'{"seed":' + b"9" * 5000, "out of range"),
        (b'{"seed":' + b"9" * 5000 + b"}", "Line 1 holds a number that is out of range"),
        (b'{"seed": 18446744073709551616}', "Line 1 holds a number that is out of range"),
        (b'{"seed": 1e99999999999999999999}', "Line 1 holds a number that is out of range"),
        (gzip.compress(b"{}")[:-8] + bytes(8), "damaged"),
        (b"[" * 10_000 + b"]" * 10_000, "nested|not a game"),
        (b'{"a":' * 100_000, "nested"),
    ],
    ids=range(17),
)
def test_a_broken_file_is_refused_with_its_cause(raw, message):
    with pytest.raises(BadFile, match=message):
        read(raw)


def test_a_file_past_the_limits_is_refused_without_being_unpacked_whole():
    def packed(start, filler, mebibytes):
        return gzip.compress(start) + gzip.compress(filler * (MIB // len(filler)), 1) * mebibytes

    files = [
        ("more than 256 MiB", packed(b'{"log": [', b" " * (MIB - 2) + b"0,", 300)),
        ("At state: the value is larger", packed('{"state": "🐉'.encode(), b"a", 60)),
    ]
    tracemalloc.start()
    try:
        for message, raw in files:
            with pytest.raises(BadFile, match=message):
                read(raw)
        assert tracemalloc.get_traced_memory()[1] < 100 * MIB
    finally:
        tracemalloc.stop()


def test_millions_of_tiny_values_are_refused_before_they_are_parsed():
    with pytest.raises(BadFile, match="larger than any in an export"):
        read(b'{"state": [' + (b"[" + b"[]," * 2000 + b"[]],") * 1000 + b"[]]}")
    with pytest.raises(BadFile, match="At state: it holds more than 5,000 items"):
        read(b'{"state": [' + b"[]," * 2_000_000 + b"[]]}")


@pytest.mark.parametrize("size", [4, 7, 2**17])
@pytest.mark.parametrize(
    "half", [r"\ud83d", r"\uD83Dx", r"\ud83d\u0041", r"\ud83d\ud83d", r"\udc09", r"\\\ud83d"]
)
def test_half_of_a_character_is_never_read_as_another(monkeypatch, half, size):
    monkeypatch.setattr(unpacking, "_CHUNK", size)
    with pytest.raises(BadFile, match=r"At log\[0\].text: the text holds half of a character"):
        read(b'{"log": [{"text": "%s"}]}' % half.encode())


@pytest.mark.parametrize("size", [4, 7, 2**17])
async def test_escapes_read_as_they_were_written(data, monkeypatch, size):
    monkeypatch.setattr(unpacking, "_CHUNK", size)
    data["state"]["title"] = title = r"🐉🐉 \ud83d \🐉 é"
    assert read(json.dumps(data).encode())[1].title == title


async def test_a_whole_number_may_be_written_with_a_point(data):
    pointed = json.loads(json.dumps(data), parse_int=float)
    exports = [read_export(io.BytesIO(json.dumps(each).encode()), GAMES) for each in (data, pointed)]
    assert exports[0].state_checksum == exports[1].state_checksum
    assert list(exports[0].log()) == list(exports[1].log())
