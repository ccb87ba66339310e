import pytest

from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import FreePlay, Tie


@pytest.fixture(autouse=True)
def three_compete(game):
    game.play(1, moves.StartContest((game.MIRA, game.OSKAR, game.GOBLIN_1)))


def winners(events):
    return [who.label for who in events[-1].winners]


def tie_mira_and_oskar(game):
    for character, faces in ((game.MIRA, (4, 1)), (game.OSKAR, (5, 1)), (game.GOBLIN_1, (1, 1))):
        game.act(character, *faces)


def test_the_highest_degree_wins_whatever_the_types(game):
    game.act(game.MIRA, 10, 8, type=ActionType.FINESSE)
    game.act(game.OSKAR, 6, 1)
    assert winners(game.narrate(moves.Act((game.GOBLIN_1,), ActionType.CONSORT), 5, 1)) == ["Mira"]


def test_all_failing_is_a_tie_that_waits_for_the_narrator(game):
    for character in (game.MIRA, game.OSKAR, game.GOBLIN_1):
        game.act(character, 1, 1)
    assert isinstance(game.state.stage, Tie)
    assert RULES.awaited(game.state) == {0}
    assert winners(game.narrate(moves.SettleTie(roll_again=False))) == ["Mira", "Oskar", "Goblin 1"]


def test_only_the_tied_roll_again_and_their_marks_still_count(game):
    tie_mira_and_oskar(game)
    game.mark(game.MIRA, 2)
    game.narrate(moves.SettleTie(roll_again=True))
    assert RULES.awaited(game.state) == {1, 2}
    assert game.act(game.MIRA, 2, 1).complications


def test_declining_to_roll_again_concedes(game):
    tie_mira_and_oskar(game)
    game.narrate(moves.SettleTie(roll_again=True))
    assert winners(game.play(1, moves.Decline((game.MIRA,)))) == ["Oskar"]


def test_with_one_party_left_there_is_no_contest(game):
    game.play(2, moves.Decline((game.OSKAR,)))
    assert winners(game.narrate(moves.Decline((game.GOBLIN_1,)))) == []
    assert game.state.stage == FreePlay()


def test_nobody_declines_after_seeing_their_dice(game):
    game.act(game.MIRA, 1, 1)
    with pytest.raises(Refusal, match="nothing to decline"):
        game.play(1, moves.Decline((game.MIRA,)))


def test_a_ruling_can_turn_a_contest_that_was_just_decided(game):
    tie_mira_and_oskar(game)
    game.narrate(moves.SettleTie(roll_again=False))
    assert winners(game.narrate(moves.Rule(game.OSKAR, 1, Ruling.EASY))) == ["Oskar"]


def test_a_player_sets_only_contests_that_they_are_in(game):
    game.narrate(moves.CallOff())
    with pytest.raises(Refusal, match="of your own"):
        game.play(1, moves.StartContest((game.OSKAR, game.GOBLIN_1)))
