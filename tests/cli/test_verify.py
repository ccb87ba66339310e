import json
import random
import re
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine.dice import seed_hash
from bot.engine.export.layout import checksum
from bot.engine.moves import AddLimits, End
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act, SetHouseRules
from testkit.direct import ADA, BEN, running
from testkit.exports import export_of, import_of
from testkit.wander import GAMES, TWO_DICE, Wanderer
from tests.support.story_rows import dress_book


@pytest.fixture
async def engine(database_url):
    async with running(database_url, *GAMES.values()) as engine:
        yield engine


async def played(engine, rules=TWO_DICE):
    wanderer = await Wanderer.start(engine, rules, random.Random(2))
    while not any(change.entry.rolls for *_, change in await wanderer.wander(20)):
        pass
    return wanderer.game


async def export(game, *, end=True):
    if end:
        await game.play(ADA, End())
    return json.loads(await export_of(game))


def verify(data):
    result = CliRunner().invoke(main, ["verify", "-"], input=json.dumps(data))
    return result.exit_code, result.output


@pytest.mark.parametrize("key", GAMES)
async def test_a_real_game_passes_and_one_changed_face_is_named(engine, key):
    data = await export(await played(engine, GAMES[key]))
    status, output = verify(data)
    assert status == 0
    assert f"Fingerprint: {seed_hash(data['seed'])}" in output
    assert f"Checked {sum(len(entry['rolls']) for entry in data['log'])} roll" in output
    entry = next(entry for entry in data["log"] if entry["rolls"])
    roll, true = entry["rolls"][0], entry["rolls"][0]["face"]
    roll["face"], entry["seed_hash"] = true % roll["sides"] + 1, "some other seed"
    status, output = verify(data)
    assert status == 1
    assert f"{roll['purpose']!r}: the file says {roll['face']}, but the seed gives {true}." in output


async def test_a_changed_copy_of_a_face_or_a_missing_move_is_noticed(engine):
    data = await export(await played(engine))
    assert "added or removed" in verify(data | {"log": data["log"][:-1]})[1]
    entry = next(entry for entry in data["log"] if entry["events"][0]["kind"] == "acted")
    die = entry["events"][0]["action"]["action_die"]
    die["face"] = die["face"] % die["sides"] + 1
    status, output = verify(data)
    assert (status, f"Move {entry['version']} has been edited" in output) == (1, True)


async def test_a_players_export_passes_and_says_what_it_cannot_show(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(2))).game
    for hidden in (True, False):
        await game.play(ADA, Act((1,), ActionType.FORCE, hidden=hidden))
    assert "cannot show" not in verify(await export(game))[1]
    status, output = verify(json.loads(await export_of(game, BEN)))
    assert status == 0
    assert "Uncheckable: 2 rolls that the file passes over as hidden" in output
    assert "It cannot show that no roll was left out" in output


async def test_respelt_numbers_and_accents_are_not_edits(engine):
    game = await played(engine)
    await game.play(ADA, AddLimits(("Déjà vu",)))
    text = json.dumps(await export(game), ensure_ascii=False)
    assert verify(json.loads(unicodedata.normalize("NFD", text), parse_int=float))[0] == 0


async def test_another_seed_does_not_pass(engine):
    status, output = verify(await export(await played(engine)) | {"seed": "0" * 64})
    assert (status, "The seed is not the one" in output) == (1, True)


async def test_a_running_game_cannot_be_checked(engine):
    status, output = verify(await export(await played(engine), end=False))
    assert (status, "still secret" in output) == (1, True)


async def test_real_dice_are_counted_apart(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(2))).game
    await game.play(ADA, SetHouseRules(real_dice=True))
    for rolled in ((5, 6), None, None):
        await game.play(BEN, Act((1,), ActionType.FORCE, rolled=rolled))
    status, output = verify(await export(game))
    assert (status, re.findall(r"(?:Hand-rolled:|Checked) (\d+)", output)) == (0, ["2", "4"])


async def test_rolls_from_before_an_import_are_uncheckable(engine):
    copy = await import_of(engine, await export(await played(engine), end=False))
    earlier = await copy.log()
    wanderer, later = Wanderer(copy, random.Random(2)), []
    while not any(change.entry.rolls for change in later):
        later += [change for *_, change in await wanderer.wander(30)]
    status, output = verify(await export(copy))
    counts = [sum(len(entry.rolls) for entry in log) for log in (earlier, [c.entry for c in later])]
    assert status == 0
    assert [int(number) for number in re.findall(r"(?:Uncheckable:|Checked) (\d+)", output)] == counts


@pytest.mark.parametrize("covers_tracks", [False, True])
async def test_forged_dice_are_not_excused_by_a_false_import(engine, covers_tracks):
    data = await export(await played(engine))
    opening = json.loads(json.dumps(data["log"][0])) | {"version": data["log"][-1]["version"] + 1}
    opening["events"][0]["imported"] = True
    for entry in data["log"]:
        for roll in entry["rolls"]:
            roll["face"] = roll["face"] % roll["sides"] + 1
        if covers_tracks:
            entry["seed_hash"] = data["log"][0]["events"][0]["seed_hash"] = "an earlier seed's"
    data["log"].append(opening)
    data["checksums"] = " ".join(map(checksum, [data["state"], *data["log"]]))
    status, output = verify(data)
    assert status == 1
    assert ("nothing to check" if covers_tracks else "but the seed gives") in output


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_earlier_releases_export_still_checks_out(release):
    file = Path(__file__).parents[1] / "released" / release / "ended_adventure-ended-with-real-dice.json"
    result = CliRunner().invoke(main, ["verify", str(file)])
    assert (result.exit_code, "every face follows" in result.output) == (0, True)


async def test_a_game_with_a_title_and_a_cover_passes(engine):
    await dress_book(game := await played(engine), ADA)
    data = await export(game)
    assert (bool(data["details"] and data["pictures"]), verify(data)[0]) == (True, 0)
