import pytest

from bot.engine.events import standing
from bot.engine.moves import AddLimits, GiveSeat, Pause, Resume, SetRating, Undo
from bot.engine.table import UNDO_DEPTH
from bot.games.protocol import Rating, Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.rules import RULES
from testkit.direct import ADA, BEN, CLEO, Game, running
from tests.support.tally import Tally, Throw, Write


async def test_ones_own_move_without_dice_is_taken_back_at_once(game):
    await game.play(ADA, Write("Oops"))
    change = await game.play(ADA, Undo())
    assert (change.table.state, change.taken_back) == (Tally(), (Write("Oops"),))
    assert [entry.version for entry in standing(await game.log())] == [1, 3]


@pytest.mark.parametrize(("mover", "move"), [(ADA, Throw()), (BEN, Write("Mine"))])
async def test_a_roll_or_anothers_move_needs_agreement(game, mover, move):
    made = (await game.play(mover, move)).table.state
    assert (await game.play(ADA, Undo())).table.state == made
    assert (await game.agree(BEN)).table.state == Tally()


async def test_undo_goes_twenty_deep(game):
    for number in range(25):
        await game.play(ADA, Write(str(number)))
    mottos = [(await game.play(ADA, Undo())).table.state.motto for _ in range(20)]
    assert mottos == [str(number) for number in range(23, 3, -1)]
    with pytest.raises(Refusal, match="no move left"):
        await game.play(ADA, Undo())


async def test_undo_leaves_the_rating_limits_and_seats_alone(game):
    await game.play(ADA, Write("Oops"))
    await game.play(BEN, AddLimits(("Spiders",), ("Illness",)))
    await game.agreed(ADA, SetRating(Rating.PG))
    await game.agreed(BEN, GiveSeat(1, CLEO, "Cleo"))
    table = (await game.play(ADA, Undo())).table
    assert (table.state, table.body.rating, table.users) == (Tally(), Rating.PG, {ADA, CLEO})
    assert [limit.text for limit in table.body.limits] == ["Spiders", "Illness"]


async def test_undo_neither_lifts_a_pause_nor_brings_one_back(game):
    await game.play(ADA, Write("Oops"))
    await game.play(BEN, Pause())
    with pytest.raises(Refusal, match="paused"):
        await game.play(ADA, Undo())
    await game.play(BEN, Resume())
    assert not (await game.play(ADA, Undo())).table.paused


@pytest.mark.parametrize("undoer", [BEN, ADA], ids=["a player", "the Narrator"])
async def test_long_secret_prep_neither_shortens_the_public_undo_nor_is_lost_to_it(database_url, undoer):
    async with running(database_url, RULES) as engine:
        game = await Game.start(engine, RULES, ADA, BEN)
        await game.play(BEN, moves.Create("Mira", 10, 8))
        for number in range(UNDO_DEPTH):
            await game.play(BEN, moves.Edit(1, looks=str(number)))
        for number in range(UNDO_DEPTH + 3):
            await game.play(ADA, moves.CreateNpcs(f"Wight {number}", 6, 8, offstage=True))
        for _ in range(UNDO_DEPTH if undoer == BEN else 2 * UNDO_DEPTH):
            state = (await game.play(undoer, Undo())).table.state
        assert state.character(1).looks == ""
        assert len(state.offstage) == (UNDO_DEPTH + 3 if undoer == BEN else 3)
        with pytest.raises(Refusal, match="no move left"):
            await game.play(undoer, Undo())


async def test_a_secret_below_a_move_that_is_out_of_reach_is_out_of_reach_too(database_url):
    async with running(database_url, RULES) as engine:
        game = await Game.start(engine, RULES, ADA)
        await game.play(ADA, moves.CreateNpcs("Wight", 6, 8, offstage=True))
        for number in range(UNDO_DEPTH + 1):
            await game.play(ADA, moves.OpenScene(str(number)))
        for _ in range(UNDO_DEPTH):
            await game.play(ADA, Undo())
        with pytest.raises(Refusal, match="no move left"):
            await game.play(ADA, Undo())
