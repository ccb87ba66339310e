import json
import random

import pytest

from bot.engine.dice import keyed_face, seed_hash
from bot.engine.export.layout import checksum
from testkit.direct import running
from testkit.exports import import_of
from testkit.wander import GAMES, Wanderer
from tests.cli.test_verify import export, played, verify
from tests.support.restoring import reseed


async def roll_on(game):
    wanderer = Wanderer(game, random.Random(2))
    while not any(change.entry.rolls for *_, change in await wanderer.wander(5)):
        pass


@pytest.fixture
async def game(database_url):
    """Restored twice, with rolls from each of its three seeds."""
    async with running(database_url, *GAMES.values()) as engine:
        game = await played(engine)
        for _ in range(2):
            await reseed(game)
            await roll_on(game)
        yield game


def restores(data):
    return [entry for entry in data["log"] if entry["events"][0]["kind"] == "table.reseeded"]


def fault(data):
    """What is said of a forgery whose checksums were worked out again."""
    status, output = verify(data | {"checksums": " ".join(map(checksum, [data["state"], *data["log"]]))})
    assert status == 1
    return output


async def test_rolls_from_before_and_after_each_restore_are_checked(game):
    data = await export(game)
    status, output = verify(data)
    assert status == 0
    assert f"Fingerprint: {seed_hash(data['earlier_seeds'][0])}" in output
    assert all(f"backup: {seed_hash(seed)}" in output for seed in (data["earlier_seeds"][1], data["seed"]))
    assert f"Checked {sum(len(entry['rolls']) for entry in data['log'])} roll" in output


async def test_a_face_from_another_of_the_games_seeds_does_not_pass(game):
    data = await export(game)
    for seed in (data["earlier_seeds"][0], data["seed"]):
        forged = json.loads(json.dumps(data))
        for entry in forged["log"]:
            entry["seed_hash"] = seed_hash(seed)
            for roll in entry["rolls"]:
                roll["face"] = keyed_face(seed, roll["sides"], roll["purpose"])
        assert "but the seed gives" in fault(forged)


async def test_the_seeds_must_be_those_that_the_log_names_and_in_its_order(game):
    data = await export(game)
    first, second = data["earlier_seeds"]
    for seeds in ([], [second, first]):
        assert "The seed is not the one" in fault(data | {"earlier_seeds": seeds})
    for seeds in ([first], [first, "0" * 64], [first, second, "0" * 64]):
        assert "The later seeds are not" in fault(data | {"earlier_seeds": seeds})
    assert "The later seeds are not" in fault(
        data | {"log": [e for e in data["log"] if e not in restores(data)]}
    )
    restores(data)[-1]["events"][0]["seed_hash"] = seed_hash(first)
    assert "goes back to an earlier one" in fault(data | {"seed": first})


async def test_a_false_import_does_not_excuse_rolls_from_before_a_restore(game):
    data = await export(game)
    restores(data)[0]["events"] = [data["log"][0]["events"][0] | {"imported": True}]
    next(entry for entry in data["log"] if entry["rolls"])["rolls"][0]["face"] = 0
    assert "Uncheckable" not in fault(data)


async def test_no_seed_is_shown_before_the_ending_and_an_import_has_no_earlier_ones(game):
    body, data = (await game.table()).body, await export(game, end=False)
    seeds, ended = (*body.earlier_seeds, body.seed), await export(game)
    assert not any(seed in json.dumps(data) for seed in seeds)
    assert all(seed in json.dumps(ended) for seed in seeds)
    assert (await (await import_of(game.engine, ended)).table()).body.earlier_seeds == ()
    copy = await import_of(game.engine, data)
    await roll_on(copy)
    await reseed(copy)
    await roll_on(copy)
    status, output = verify(await export(copy))
    assert (status, output.count("restored from a backup"), "Uncheckable" in output) == (0, 1, True)
