import asyncio
from dataclasses import replace

import pytest

from bot.engine.engine import AlreadyPlayed, ChannelBusy
from bot.engine.formats import formats
from bot.engine.moves import End
from bot.engine.play.effect import NoSuchTable
from bot.engine.table import Sitter
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.protocol import Refusal
from testkit.direct import ADA, BEN, CLEO, Game
from tests.support.tally import RULES, Tally, Throw, Write


async def test_a_move_is_saved_and_logged_with_its_author_and_dice(game):
    change = await game.play(ADA, Throw())
    entry = (await game.log())[-1]
    assert await game.table() == change.table
    assert (entry.version, entry.author.user_id, entry.events) == (2, ADA, (Throw(),))
    assert tuple(roll.face for roll in entry.rolls) == change.table.state.faces


@pytest.mark.parametrize(("user", "move"), [(BEN, Throw()), (CLEO, Write("Hi")), (ADA, Write("x" * 201))])
async def test_a_refusal_changes_nothing(game, user, move):
    before = await game.table()
    with pytest.raises(Refusal):
        await game.play(user, move)
    assert await game.table() == before
    assert len(await game.log()) == 1


def test_a_check_of_ours_gives_its_own_reason_whichever_shape_the_value_has():
    webs = {"kind": "set_web", "who": 0, "words": [{"text": "x" * 51, "parent": None, "by": 0}]}
    with pytest.raises(Refusal, match=r"^“x+…” is 51 characters long"):
        formats(ROMANCE).read_move({"kind": "introduce", "character": {"who": 0}, "webs": webs})


@pytest.mark.parametrize(
    ("move", "field"),
    [({"kind": "describe", "who": 2}, "who"), ({"kind": "describe"}, "who"), ({"kind": "dance"}, "kind")],
)
def test_any_other_fault_in_a_move_is_named_by_its_field(move, field):
    with pytest.raises(Refusal) as refused:
        formats(ROMANCE).read_move(move)
    assert str(refused.value) == f"I cannot use that value for “{field}”, so nothing was changed."


async def test_an_interaction_delivered_twice_is_one_move(game):
    await game.play(ADA, Write("Once"), interaction_id=5)
    with pytest.raises(AlreadyPlayed):
        await game.play(ADA, Write("Once"), interaction_id=5)
    assert len(await game.log()) == 2


async def test_two_processes_racing_at_one_table_lose_no_move(game, other_process):
    twin = Game(other_process, game.id)
    for round_ in range(5):
        await asyncio.gather(game.play(ADA, Write(f"A{round_}")), twin.play(BEN, Write(f"B{round_}")))
    assert [entry.version for entry in await game.log()] == list(range(1, 12))
    assert len({entry.events for entry in await game.log()}) == 11


async def test_a_process_is_not_misled_by_its_copy_of_a_table_that_another_has_moved_on(game, other_process):
    await game.play(ADA, Throw())
    await Game(other_process, game.id).play(BEN, Throw())
    assert len((await game.play(ADA, Throw())).table.state.faces) == 3


async def test_a_table_answers_only_in_its_own_channel(game):
    with pytest.raises(NoSuchTable):
        await game.engine.play(game.id, replace(game.actor(ADA), channel_id=1), Throw())


async def test_a_channel_holds_one_running_game(game):
    async def another():
        await game.engine.open(1, RULES, game.actor(ADA), [Sitter(ADA, "Ada")] * 2, Tally())

    with pytest.raises(ChannelBusy):
        await another()
    await game.play(BEN, End())
    await another()
    assert (await game.engine.at(game.id)).id == 1


async def test_ending_is_final(game):
    await game.play(ADA, End())
    with pytest.raises(Refusal, match="has ended"):
        await game.play(ADA, Throw())


async def test_a_player_who_becomes_awaited_is_called_only_if_they_have_been_away(game):
    assert (await game.play(ADA, Throw())).summoned == {BEN}
    game.now += 89
    assert not (await game.play(BEN, Throw())).summoned
    game.now += 90
    assert (await game.play(ADA, Throw())).summoned == {BEN}
