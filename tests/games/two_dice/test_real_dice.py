import pytest

from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.dice import ActionType, Degree
from bot.games.two_dice.rules import RULES


@pytest.fixture
def game(game):
    game.narrate(moves.SetHouseRules(real_dice=True))
    return game


def test_real_dice_give_the_degree_complications_and_initiative(game):
    game.mark(game.MIRA, 5)
    game.narrate(moves.StartRounds((game.MIRA, game.OSKAR)))
    action = game.act(game.MIRA, rolled=(0, 5))
    assert (action.action_die.face, action.degree, action.by_hand) == (10, Degree.SUCCESS, True)
    assert [each.number for each in action.complications] == [5]
    assert not game.act(game.OSKAR, 6, 4).by_hand
    assert game.order == [game.OSKAR, game.MIRA]


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ((11, 3), "Mira's Action die is a d10, which cannot show 11"),
        ((9, 9), "Mira's Approach die is a d8, which cannot show 9"),
        ((0, 0), "Approach die is a d8, which cannot show 0"),
        ((-1, 1), "cannot show -1"),
        ((3, 9), "The Action die comes first: did you mean 9 3"),
    ],
)
def test_a_face_that_a_die_cannot_show_is_refused_with_the_cause(game, faces, cause):
    with pytest.raises(Refusal, match=cause):
        game.act(game.MIRA, rolled=faces)


def test_faces_need_the_house_rule_and_one_character(game):
    with pytest.raises(Refusal, match="for one character"):
        game.narrate(moves.Act((game.GOBLIN_1, game.GOBLIN_2), ActionType.FORCE, rolled=(1, 1)))
    game.undo()
    with pytest.raises(Refusal, match="The Narrator can switch on"):
        game.act(game.MIRA, rolled=(1, 1))


def test_undone_real_dice_can_be_typed_again_as_the_same_type(game):
    game.act(game.MIRA, rolled=(1, 1))
    game.undo()
    with pytest.raises(Refusal, match="seen as Force"):
        game.act(game.MIRA, type=ActionType.ENGAGE, rolled=(7, 7))
    assert game.act(game.MIRA, rolled=(4, 1)).degree is Degree.SUCCESS


def test_only_the_narrator_types_over_the_bots_dice_however_far_back_the_undo_goes(game):
    game.act(game.MIRA, rolled=(1, 1))
    game.undo()
    game.act(game.OSKAR, 1, 1)
    game.act(game.MIRA, 1, 1)
    game.undo()
    game.undo()
    game.narrate(moves.Act((game.MIRA,), ActionType.FORCE, rolled=(2, 2)))
    game.undo()
    with pytest.raises(Refusal, match="so they stand"):
        game.act(game.MIRA, rolled=(5, 5))


def test_a_secret_roll_after_the_bots_does_not_hide_that_it_was_seen(game):
    before = game.state
    game.act(game.MIRA, 1, 1)
    game.act(game.MIRA, rolled=(2, 2), hidden=True)
    game.state = RULES.keep_secrets(game.state, RULES.rewind(game.state, before))
    with pytest.raises(Refusal, match="so they stand"):
        game.act(game.MIRA, rolled=(5, 5))
