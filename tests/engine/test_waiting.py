"""Who is awaited once people have posted. Ada is the Active Player or the Narrator."""

import asyncio
from itertools import count
from unittest.mock import patch

import pytest

from bot.engine.erasure.account import erase_account
from bot.engine.moves import AddLimits, End, Leave, Pause, Resume, SetReminder, Undo
from bot.engine.story.passage import id_at
from bot.games.breaking_the_ice import moves as date
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.turn_state import Awards, Request, Turn
from bot.games.two_dice import moves as adventure
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.store.queries.reminders import ReminderStore
from testkit.direct import ADA, BEN, CLEO, DAN, Game
from testkit.romance import CONFLICT, game_at
from testkit.wander import BREAKING_THE_ICE, TWO_DICE

TURN, BETWEEN = Turn(1, 1, active=0), at.BetweenTurns(1, 1, next_active=1, gained=False)
WREN, OSK = 1, 2
_serials = count()


class ByPost(Game):
    """Each move and post comes a second after the last."""

    def __init__(self, engine, table_id=None):
        super().__init__(engine, table_id, new_id=self.moment)

    def moment(self):
        self.now += 1
        return id_at(self.now) + next(_serials)

    async def post(self, user, moment=None):
        await self.engine.note_post(self.id, user, moment or self.moment(), self.now)
        return await self.awaited()

    async def awaited(self):
        return (await self.table()).awaited_users

    async def reminded(self, later):
        self.now += later
        store = ReminderStore(self.engine.database)
        return [due.user_id for due in await store.due(self.now) if await store.claim(due, self.now)]


def romance_at(engine, stage, partner=BEN):
    return ByPost.start(engine, BREAKING_THE_ICE, ADA, partner, state=game_at(stage))


@pytest.fixture
async def romance(engine):
    return await romance_at(engine, TURN)


@pytest.fixture
async def party(engine):
    game = await ByPost.start(engine, TWO_DICE, ADA)
    await game.play(BEN, adventure.Create("Wren", 10, 8))
    await game.play(CLEO, adventure.Create("Osk", 6, 6))
    return game


async def test_a_post_hands_over_where_a_post_is_all_that_is_owed(engine):
    asked = Turn(1, 1, 0, request=Request(Awards(bonus=1)), with_guide=True)
    for stage in (TURN, BETWEEN, at.Saves(1, 0, ()), at.Doubts(0), at.FinalLevels()):
        game = await romance_at(engine, stage)
        assert [await game.post(user) for user in (ADA, BEN, DAN)] == [{BEN}, {ADA}, {ADA}], stage
    for stage in (asked, at.Tone(), at.Webs(), at.Setting(), at.Opening(), at.Ending()):
        game = await romance_at(engine, stage)
        owing = await game.awaited()
        assert [await game.post(user) for user in (ADA, BEN)] == [owing, owing], stage


async def test_a_post_is_no_move_and_undo_leaves_it_alone(romance):
    await romance.play(ADA, date.RollAttraction())
    before, log = await romance.table(), await romance.log()
    await romance.post(ADA)
    after = await romance.table()
    assert (after.version, after.updated_at, await romance.log()) == (before.version, before.updated_at, log)
    await romance.play(BEN, date.AwardBonus())
    assert await romance.awaited() == {ADA}
    for _ in range(2):
        await romance.agreed(BEN, Undo())
        assert await romance.awaited() == {BEN}


async def test_moves_beside_the_play_do_not_hand_the_wait_back(romance):
    await romance.post(ADA)
    for move in (
        SetReminder(100),
        AddLimits(("Spiders",)),
        date.Describe(0, switch="Shy"),
        Pause(),
        Resume(),
    ):
        assert not (await romance.play(ADA, move)).summoned
        assert await romance.awaited() == {BEN}, move


async def test_the_active_players_own_dice_leave_their_post_to_be_rewarded(engine):
    game = game_at(TURN, compatibilities=("Jazz",))
    romance = await ByPost.start(engine, BREAKING_THE_ICE, ADA, BEN, state=game)
    await romance.post(ADA)
    for move in (date.RollAttraction(), date.ShowCompatibility(0)):
        await romance.play(ADA, move)
        assert await romance.awaited() == {BEN}
    await romance.play(BEN, date.AwardBonus())
    assert await romance.awaited() == {ADA}


async def test_posts_in_a_pause_or_after_the_end_change_nothing(romance):
    await romance.play(BEN, Pause())
    heard_late = romance.moment()
    assert await romance.post(ADA) == {ADA}
    await romance.play(BEN, Resume())
    assert await romance.post(ADA, heard_late) == {ADA}
    await romance.play(BEN, End())
    assert await romance.post(ADA) == set()


async def test_a_proposal_still_waits_on_whoever_must_answer_it(engine):
    game = await romance_at(engine, BETWEEN)
    await game.play(BEN, SetReminder(100))
    await game.play(ADA, date.EndDate())
    game.now += 80
    assert BEN in await game.post(BEN)
    assert await game.reminded(20) == [BEN]


async def test_the_reminder_runs_from_the_post_and_comes_once_for_each_wait(romance):
    for user in (ADA, BEN):
        await romance.play(user, SetReminder(100))
    romance.now += 90
    await romance.post(ADA)
    assert [await romance.reminded(later) for later in (99, 1)] == [[], [BEN]]
    await romance.post(ADA)
    assert await romance.reminded(1000) == []
    for poster, partner in ((BEN, ADA), (ADA, BEN)):
        await romance.post(poster)
        assert await romance.reminded(100) == [partner]


async def test_one_account_in_both_seats_puts_off_its_own_reminder(engine):
    game = await romance_at(engine, TURN, partner=ADA)
    await game.play(ADA, SetReminder(100))
    for _ in range(2):
        assert await game.reminded(90) == []
        await game.post(ADA)
    assert ((await game.table()).awaited, await game.reminded(100)) == ({0}, [ADA])


async def test_posts_count_in_the_order_of_writing_however_they_are_heard(romance):
    first, second, third = (romance.moment() for _ in range(3))
    for user, moment in ((ADA, first), (ADA, third), (BEN, second), (BEN, second), (ADA, first)):
        assert await romance.post(user, moment) == {BEN}
    before_the_move = romance.moment()
    await romance.play(BEN, CONFLICT)
    assert await romance.post(ADA, before_the_move) == {ADA}


@pytest.mark.parametrize("order", [1, -1])
async def test_a_post_that_races_the_move_before_it_still_counts(romance, order):
    pressed, posted = romance.moment(), romance.moment()
    racing = [romance.play(BEN, CONFLICT, interaction_id=pressed), romance.post(ADA, posted)]
    await asyncio.gather(*racing[::order])
    assert await romance.awaited() == {BEN}


async def test_another_process_sees_a_post_despite_its_cache(romance, other_process):
    elsewhere = ByPost(other_process, romance.id)
    await elsewhere.play(BEN, SetReminder(100))
    await romance.post(ADA)
    assert await elsewhere.awaited() == {BEN}
    await elsewhere.play(ADA, SetReminder(100))
    assert await romance.reminded(200) == [BEN]


async def test_a_busy_channel_is_saved_only_when_the_wait_changes(romance):
    await romance.play(ADA, SetReminder(100))
    store = romance.engine.store
    with patch.object(store, "save_waits", wraps=store.save_waits) as saves:
        for user in [BEN, DAN] * 3 + [ADA, DAN] * 3:
            await romance.post(user)
    assert saves.call_count == 1


async def test_a_channel_without_a_game_is_looked_up_once_until_one_starts(engine):
    with patch.object(engine.archive.threads, "games_in", wraps=engine.archive.threads.games_in) as reads:
        assert [await engine.running_at(5) for _ in range(3)] == [None] * 3
    assert reads.call_count == 1
    await Game.start(engine, TWO_DICE, ADA, table_id=5)
    assert await engine.running_at(5)


async def test_in_free_play_the_narrator_and_the_players_answer_each_other(party):
    awaited = [await party.post(user) for user in (ADA, BEN, CLEO, ADA)]
    assert awaited == [{BEN, CLEO}, {ADA, CLEO}, {ADA}, {BEN, CLEO}]
    await party.play(CLEO, adventure.SetAway(OSK))
    await party.play(ADA, adventure.OpenScene("The quay"))
    await party.play(BEN, adventure.Act((WREN,), ActionType.FORCE, hidden=True))
    assert await party.awaited() == {BEN}
    await party.play(BEN, adventure.Act((WREN,), ActionType.FORCE))
    assert await party.awaited() == {ADA}


async def test_a_round_a_contest_or_an_owed_pick_still_waits_on_whoever_must_roll(party):
    for move, owing in (
        (adventure.StartRounds((WREN, OSK)), {BEN, CLEO}),
        (adventure.StartContest((WREN, OSK)), {BEN, CLEO}),
        (adventure.Harm((WREN,), Track.WOUND), {BEN}),
    ):
        await party.play(ADA, move)
        assert [await party.post(user) for user in (BEN, ADA)] == [owing, owing], move
        undone = await party.agreed(ADA, Undo())
        assert (await party.awaited(), undone.summoned) == ({BEN, CLEO}, set())


async def test_when_someone_posted_goes_with_their_seat_or_their_erasure(party):
    for user in (ADA, BEN, CLEO):
        await party.post(user)
    await party.play(BEN, Leave())
    await erase_account(party.engine, party.actor(CLEO))
    assert [bool(sitter.posted) for sitter in (await party.table()).body.sitters] == [True, False, False]
