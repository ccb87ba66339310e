"""What holds in any state of either real game, checked along seeded random play."""

import gzip
import random
from contextlib import suppress

import pytest

from bot.engine.moves import AddLimits, End, Undo
from bot.engine.play.undo import is_secret
from bot.games.protocol import Refusal
from testkit.direct import ADA, BEN
from testkit.exports import export_of, import_of
from testkit.wander import GAMES, Wanderer


@pytest.fixture(params=[(key, seed) for key in GAMES for seed in range(2)], ids=str)
async def wanderer(engine, request):
    key, seed = request.param
    faces = engine.faces
    engine.faces = lambda _, sides, purpose: faces(str(seed), sides, purpose)
    return await Wanderer.start(engine, GAMES[key], random.Random(seed))


def without_glimpses(state):
    """Two Dice remembers that an undone roll has been seen. That is all that may differ."""
    return {name: getattr(state, name) for name in state.__slots__ if name != "glimpses"}


async def test_a_move_and_its_undo_restore_the_game(wanderer):
    for _ in range(40):
        before = await wanderer.game.table()
        *_, change = await wanderer.step()
        undoer = (
            ADA if is_secret(change.table, change.events) else BEN
        )  # A player's undo passes over secrets.
        after = (await wanderer.game.agreed(undoer, Undo())).table
        assert without_glimpses(after.state) == without_glimpses(before.state)
        await wanderer.step()


async def test_no_order_of_undo_and_redo_changes_a_die(wanderer):
    await wanderer.wander(25)
    repeats = 0
    for tried in range(40):
        if repeats and tried >= 10:  # Ten runs of aimless moves may hold no roll.
            break
        made = await wanderer.wander(wanderer.chance.randint(1, 5))
        for _ in made:
            await wanderer.game.agreed(ADA, Undo())
        for user, move, seat, first in made:
            again = await wanderer.game.agreed(user, move, seat)
            assert again.entry.rolls == first.entry.rolls
            repeats += len(first.entry.rolls)
        for _ in made:
            await wanderer.game.agreed(ADA, Undo())
        for user, move, seat, _ in wanderer.chance.sample(made, len(made)):
            with suppress(Refusal):
                await wanderer.game.agreed(user, move, seat)
    rolls = [roll for entry in await wanderer.game.log() for roll in entry.rolls]
    assert repeats
    assert len({(r.purpose, r.sides) for r in rolls}) == len({(r.purpose, r.sides, r.face) for r in rolls})


async def test_an_export_and_its_import_restore_the_game(wanderer, engine):
    await wanderer.game.play(BEN, AddLimits(("Spiders",), ("Illness",)))
    for _ in range(6):
        await wanderer.wander(15)
        table, log = await wanderer.game.table(), await wanderer.game.log()
        raw = await export_of(wanderer.game)
        copy = await import_of(engine, wanderer.chance.choice([raw, gzip.compress(raw)]))
        twin = await copy.table()
        assert (twin.state, (await copy.log())[:-1]) == (table.state, log)
        assert (twin.body.rating, twin.body.limits) == (table.body.rating, table.body.limits)
        assert (twin.users, twin.body.undo_points) == ({ADA}, ())
        assert twin.body.seed != table.body.seed
        assert table.body.seed.encode() not in raw
    await wanderer.game.play(ADA, End())
    assert table.body.seed.encode() in await export_of(wanderer.game)
