import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.formats import formats
from bot.games.protocol import Refusal
from bot.games.two_dice import events, moves
from bot.games.two_dice.character import NARRATOR, Track
from bot.games.two_dice.dice import ActionType, Degree, Ruling
from bot.games.two_dice.rules import RULES
from tests.support.adventure import Adventure


@pytest.fixture
def game(game):
    game.narrate(moves.StartRounds(game.EVERYONE))
    return game


def all_act(game):
    """In the order Mira, Oskar, Goblin 1, Goblin 2."""
    for initiative, character in enumerate(game.EVERYONE, 1):
        game.act(character, 4, initiative)


@given(st.permutations(Adventure.EVERYONE), st.lists(st.integers(1, 3), min_size=8, max_size=8))
def test_the_list_goes_by_initiative_then_action_face_then_who_rolled_first(arrivals, faces):
    game = Adventure()
    game.narrate(moves.StartRounds(game.EVERYONE))
    rolled = {character: faces[2 * i : 2 * i + 2] for i, character in enumerate(arrivals)}
    for character, pair in rolled.items():
        game.act(character, *pair)
    assert game.order == sorted(arrivals, key=lambda character: rolled[character][::-1])


def test_the_narrator_reorders_ties_only_and_later_rolls_leave_that_be(game):
    game.act(game.MIRA, 1, 3)
    game.act(game.OSKAR, 2, 3)
    game.narrate(moves.Shift(game.OSKAR, -1))
    game.act(game.GOBLIN_1, 1, 4)
    assert game.order == [game.OSKAR, game.MIRA, game.GOBLIN_1]
    with pytest.raises(Refusal, match="same initiative"):
        game.narrate(moves.Shift(game.MIRA, 1))


def test_each_takes_one_action_and_a_side_roll_is_not_it(game):
    game.act(game.MIRA, 1, 1, counts=False)
    assert game.order == []
    game.act(game.MIRA, 1, 1)
    with pytest.raises(Refusal, match="has acted this Round"):
        game.act(game.MIRA, 1, 1, counts=True)


def test_leaving_and_rejoining_gives_no_second_action(game):
    game.act(game.MIRA, 1, 1)
    game.play(1, moves.StepOut((game.MIRA,)))
    game.play(1, moves.Join((game.MIRA,)))
    assert RULES.awaited(game.state) == {0, 2}


def test_a_round_goes_on_without_the_absent_who_are_awaited_in_the_next(game):
    game.act(game.MIRA, 1, 1)
    (posted,) = game.narrate(moves.PostRound())
    assert [who.label for who in posted.absent] == ["Oskar", "Goblin 1", "Goblin 2"]
    assert RULES.awaited(game.state) == {0, 1, 2}


def test_an_automatic_action_still_rolls_for_initiative_and_complications(game):
    game.mark(game.MIRA, 2)
    game.narrate(moves.RuleAhead((game.MIRA,), Ruling.AUTOMATIC))
    action = game.act(game.MIRA, 1, 2)
    assert (action.degree, action.initiative, len(action.complications)) == (Degree.SUCCESS, 2, 1)


def test_a_mark_taken_during_a_round_counts_from_the_next_roll(game):
    game.act(game.MIRA, 2, 2)
    game.mark(game.MIRA, 2)
    assert not game.narrate(moves.PostRound())[0].lines[0].action.complications
    assert game.act(game.MIRA, 2, 2).complications


def test_a_struck_action_deals_no_harm(game):
    all_act(game)
    game.narrate(moves.Harm((game.OSKAR,), Track.WOUND, line=game.MIRA))
    game.narrate(moves.Strike(game.MIRA))
    game.narrate(moves.PostRound())
    assert not game[game.OSKAR].owed


@pytest.mark.parametrize(
    ("felled_by", "struck"),
    [(Adventure.MIRA, "removed"), (Adventure.OSKAR, None), (Adventure.GOBLIN_1, None)],
)
def test_removal_strikes_an_action_only_before_its_place(game, felled_by, struck):
    game.mark(game.OSKAR, 1, 2, 3, 4, 5, track=Track.STRESS)
    all_act(game)
    game.narrate(moves.Harm((game.OSKAR,), Track.STRESS, line=felled_by))
    game.narrate(moves.ConfirmHarm(sure=True))
    posted, fell = game.narrate(moves.PostRound())
    assert (posted.lines[1].struck, fell.character.label) == (struck, "Oskar")
    assert game.OSKAR not in game.state.on_stage


def test_harm_that_waits_in_the_list_counts_towards_a_full_track(game):
    game.mark(game.OSKAR, 1, 2, 3, 4, track=Track.STRESS)
    all_act(game)
    harm = moves.Harm((game.OSKAR,), Track.STRESS, line=game.MIRA)
    assert [type(game.narrate(harm)[0]) for _ in range(2)] == [events.ListEdited, events.HarmWeighed]


def test_opposed_actions_are_compared_by_the_rounds_own_rolls(game):
    contest = moves.StartContest((game.MIRA, game.GOBLIN_2))
    assert RULES.must_agree(game.state, 1, contest) == {0, 1}
    game.play(1, contest)
    all_act(game)
    (verdict,) = game.narrate(moves.PostRound())[0].verdicts
    assert [who.label for who in verdict.winners] == ["Goblin 2"]


def test_players_see_neither_npcs_rolls_nor_the_lists_edits_until_they_are_posted(game):
    game.act(game.MIRA, 1, 2)
    before = RULES.seen_by(game.state, 1).stage
    happened = game.narrate(moves.Act((game.GOBLIN_1,), ActionType.FORCE, "Ambush"), 1, 1)
    happened += game.narrate(moves.Amend(game.MIRA, Ruling.EASY, narration="Lucky"))
    happened += game.narrate(moves.Harm((game.MIRA,), Track.WOUND, "Spear", line=game.GOBLIN_1))
    assert RULES.seen_by(game.state, 1).stage == before
    assert [RULES.event_seen_by(game.state, event, 1) for event in happened] == [None] * 3
    game.narrate(moves.PostLine())
    seen = repr(RULES.seen_by(game.state, None))
    assert ["Ambush" in seen, "Spear" in seen, "Lucky" in seen] == [True, True, False]
    assert "Lucky" in repr(RULES.seen_by(game.state, NARRATOR))


def test_the_snapshot_does_not_grow_with_the_rounds(game):
    sizes = []
    for _ in range(90):
        all_act(game)
        game.narrate(moves.PostRound())
        sizes.append(len(formats(RULES).state.dump_json(game.state)))
    assert sizes[-1] == sizes[10]
