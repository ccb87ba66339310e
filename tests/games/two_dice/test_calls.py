import json

import pytest
from pydantic import ValidationError

from bot.engine.formats import formats
from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.dice import ActionType, Degree, Ruling
from bot.games.two_dice.rules import RULES


def call(game, *characters, type=ActionType.FORCE, ruling=Ruling.HARD):  # noqa: A002
    game.narrate(moves.CallForRoll(characters, type, "Hold the door", ruling))


def called(game):
    return [character.id for character in game.state.called]


def test_an_open_roll_of_the_called_type_answers_and_takes_the_ruling_and_intent(game):
    call(game, game.MIRA, game.OSKAR)
    action = game.act(game.MIRA, 4, 1)
    assert (action.intent, action.rolled, action.degree) == ("Hold the door", Degree.SUCCESS, Degree.FAILURE)
    assert game.act(game.OSKAR, 4, 1, intent="Lean on it").intent == "Lean on it"
    assert game.act(game.MIRA, 4, 1).ruling is Ruling.AS_ROLLED
    assert not game.state.calls


def test_a_hidden_roll_another_type_and_a_rounds_action_answer_nothing(game):
    call(game, game.MIRA)
    rolls = [game.act(game.MIRA, 4, 1, hidden=True), game.act(game.MIRA, 4, 1, type=ActionType.ENGAGE)]
    game.narrate(moves.StartRounds(game.EVERYONE))
    rolls.append(game.act(game.MIRA, 4, 1))
    assert {(action.intent, action.ruling) for action in rolls} == {("", Ruling.AS_ROLLED)}
    assert called(game) == [game.MIRA]


def test_a_ruling_made_ahead_waits_behind_the_calls_and_serves_a_call_without_one(game):
    game.narrate(moves.RuleAhead((game.MIRA,), Ruling.EASY))
    call(game, game.MIRA)
    assert game.act(game.MIRA, 1, 1).ruling is Ruling.HARD
    call(game, game.MIRA, ruling=Ruling.AS_ROLLED)
    assert [game.act(game.MIRA, 1, 1).ruling for _ in range(2)] == [Ruling.EASY, Ruling.AS_ROLLED]


def test_a_newer_call_replaces_the_older_for_those_whom_it_names(game):
    call(game, game.MIRA, game.OSKAR)
    call(game, game.MIRA, type=None, ruling=Ruling.EASY)
    assert game.act(game.MIRA, 1, 1, type=ActionType.ENGAGE).ruling is Ruling.EASY
    game.narrate(moves.WithdrawCall(1))
    assert game.act(game.OSKAR, 1, 1).ruling is Ruling.AS_ROLLED
    with pytest.raises(Refusal, match="no longer open"):
        game.narrate(moves.WithdrawCall(1))


def test_the_called_are_awaited_whatever_they_post_and_the_narrator_for_anyone_away(game):
    call(game, game.MIRA, game.OSKAR)
    assert RULES.awaited(game.state) == RULES.rolling(game.state) == {1, 2}
    assert RULES.awaited_after_posts(game.state, {1: 5}) is None
    game.play(2, moves.SetAway(2, away=True))
    assert RULES.awaited(game.state) == {NARRATOR, 1}


def test_a_call_goes_with_whoever_leaves_with_the_scene_and_with_an_erased_narrator(game):
    call(game, *game.EVERYONE)
    game.narrate(moves.SendOff((game.GOBLIN_1,)))
    game.narrate(moves.TakeOut((game.GOBLIN_2,)))
    game.play(2, moves.Retire((game.OSKAR,)))
    assert called(game) == [game.MIRA]
    assert not any(RULES.forget(game.state, seat).state.calls for seat in (NARRATOR, 1))
    game.narrate(moves.OpenScene())
    assert not game.state.calls


def test_naming_a_type_lifts_an_undone_rolls_lock_and_leaving_it_open_does_not(game):
    game.act(game.MIRA, 7, 7, type=ActionType.ENGAGE)
    game.undo()
    call(game, game.MIRA, type=None)
    with pytest.raises(Refusal, match="seen as Engage"):
        game.act(game.MIRA, 7, 7)
    call(game, game.MIRA)
    assert game.act(game.MIRA, 7, 7).type is ActionType.FORCE


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"characters": [9]}, "not in play"),
        ({"characters": [1, 1]}, "called to roll twice"),
        ({"characters": []}, "from 1 to 50"),
        ({"number": 2}, "not numbered"),
    ],
)
def test_a_file_with_a_call_that_play_cannot_reach_is_refused(game, change, why):
    call(game, game.MIRA)
    state = json.loads(formats(RULES).state.dump_json(game.state))
    state["calls"][0].update(change)
    with pytest.raises(ValidationError, match=why):
        formats(RULES).state.validate_json(json.dumps(state))
