import pytest

from bot.engine.moves import AddLimits, Leave, Pause, RemoveLimit, Resume, SetRating, TakeSeat, Undo, Withdraw
from bot.games.breaking_the_ice.moves import Correct
from bot.games.breaking_the_ice.stages import Opening
from bot.games.protocol import Rating, Refusal
from bot.games.two_dice.moves import Create
from testkit.direct import ADA, BEN, CLEO, DAN, Game
from testkit.romance import game_at
from testkit.wander import BREAKING_THE_ICE, TWO_DICE
from tests.support.tally import RULES, Finish, Throw, Write


async def test_a_proposal_is_made_only_when_the_other_agrees(game):
    assert not (await game.play(ADA, Finish())).table.ended
    for user, reason in ((ADA, "your own"), (CLEO, "not waiting for you")):
        with pytest.raises(Refusal, match=reason):
            await game.agree(user)
    assert (await game.agree(BEN)).table.ended


async def test_asking_for_the_same_thing_is_agreeing(game):
    await game.play(ADA, Finish())
    assert (await game.play(BEN, Finish())).table.ended


async def test_one_account_in_both_seats_needs_nobody(engine):
    solo = await Game.start(engine, RULES, ADA, ADA)
    assert (await solo.play(ADA, Finish())).table.ended


@pytest.mark.parametrize(("user", "moderator"), [(ADA, False), (BEN, False), (CLEO, True)])
async def test_either_side_or_a_moderator_closes_a_proposal(game, user, moderator):
    number = (await game.play(ADA, Finish())).table.version
    with pytest.raises(Refusal, match="not waiting for you"):
        await game.play(DAN, Withdraw(number))
    assert (await game.play(user, Withdraw(number), moderator=moderator)).table.body.proposal is None


async def test_a_proposal_lapses_when_play_moves_past_it_and_not_before(game):
    await game.play(ADA, Finish())
    assert (await game.play(BEN, Write("Still here"))).table.body.proposal
    assert not (await game.play(ADA, Throw())).table.body.proposal


async def test_a_proposal_to_undo_never_takes_back_a_later_move(game):
    await game.play(ADA, Throw())
    await game.play(ADA, Undo())
    assert not (await game.play(BEN, Write("Later"))).table.body.proposal


async def test_a_proposal_rests_through_a_pause(game):
    await game.play(ADA, Finish())
    await game.play(ADA, Pause())
    with pytest.raises(Refusal, match="paused"):
        await game.agree(BEN)
    await game.play(ADA, Resume())
    assert (await game.agree(BEN)).table.ended


async def test_a_partner_who_has_left_has_not_agreed_to_anything(game):
    [line] = (await game.play(BEN, AddLimits(("Spiders",)))).table.body.limits
    await game.play(ADA, Throw())
    await game.play(BEN, Leave())
    for move in (Finish(), RemoveLimit(line.number), Undo()):
        with pytest.raises(Refusal, match="seat that is empty"):
            await game.play(ADA, move)


async def test_asking_for_a_seat_that_another_has_asked_for_does_not_give_it_to_them(game):
    await game.play(BEN, Leave())
    await game.play(CLEO, TakeSeat(1))
    assert (await game.play(ADA, TakeSeat(1))).table.users == {ADA}


async def test_someone_who_joins_while_everyone_is_asked_is_asked_too(engine):
    game = await Game.start(engine, TWO_DICE, ADA)
    await game.play(BEN, Create("Brannoch", 6, 6))
    [line] = (await game.play(BEN, AddLimits(("Spiders",)))).table.body.limits
    await game.play(ADA, RemoveLimit(line.number))
    await game.play(CLEO, Create("Corvin", 8, 8))
    assert (await game.agree(BEN)).table.body.limits == (line,)
    assert (await game.agree(CLEO)).table.body.limits == ()


async def test_a_proposal_outlives_the_undoing_of_something_else(game):
    await game.play(ADA, Write("Oops"))
    await game.play(BEN, SetRating(Rating.G))
    await game.play(ADA, Undo())
    assert (await game.agree(ADA)).table.body.rating == Rating.G


async def test_a_proposed_list_of_compatibilities_cannot_overwrite_a_later_rewording(engine):
    game = await Game.start(
        engine, BREAKING_THE_ICE, ADA, BEN, state=game_at(Opening(), compatibilities=("Jaz",))
    )
    assert (await game.play(ADA, Correct(compatibilities=("Jaz", "Dogs")))).table.body.proposal
    assert not (await game.play(BEN, Correct(compatibilities=("Jazz",)))).table.body.proposal


async def test_the_dice_of_a_move_that_is_only_proposed_are_not_logged(game, monkeypatch):
    monkeypatch.setattr(RULES, "must_agree", lambda *_: frozenset({0, 1}))
    assert not (await game.play(ADA, Throw())).entry.rolls
    assert (await game.agree(BEN)).entry.rolls
