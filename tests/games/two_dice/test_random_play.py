import json
from dataclasses import replace
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.engine.dice import keyed_face
from bot.engine.formats import formats
from bot.games.protocol import Invalid, Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import NARRATOR, Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.rules import RULES
from tests.support.adventure import Adventure

STATE = formats(RULES).state
SEATS = (NARRATOR, 1, 2)
FORMS = moves.Create | moves.CreateNpcs | moves.Edit | moves.Rule | moves.Amend | moves.Heal
FORMS |= moves.WriteNote | moves.WriteInJournal


def filled(move, state, chance, serial):
    """An open move with its blanks filled, not always legally."""
    ids = [character.id for character in state.characters]
    if getattr(move, "characters", None) == ():
        move = replace(move, characters=tuple(chance.sample(ids, chance.randint(1, len(ids)) if ids else 0)))
    match move:
        case moves.CreateNpcs():
            return replace(move, name=f"Name {serial}", offstage=chance.random() < 0.5, falls_at=serial % 4)
        case moves.WriteNote():
            return moves.WriteNote("A note", serial)
        case moves.WriteInJournal():
            entry = chance.choice([None, *(each.number for each in state.journal)])
            return moves.WriteInJournal(chance.choice(("", f"{serial}")), chance.choice([None, *ids]), entry)
        case moves.Create():
            return replace(move, name=f"Name {serial}", action_die=12)
        case moves.Edit():
            return replace(move, action_die=chance.choice((6, 12)), approach_die=chance.choice((6, 12)))
        case moves.Rule() | moves.Amend() | moves.RuleAhead():
            return replace(move, ruling=chance.choice(list(Ruling)))
        case moves.CallForRoll():
            return moves.CallForRoll(move.characters, chance.choice((None, *ActionType)), "", Ruling.HARD)
        case moves.Heal():
            return replace(move, wounds=(chance.randint(1, 6),))
        case moves.Harm():
            return replace(move, track=chance.choice(list(Track)), number=chance.choice((None, None, 3)))
        case moves.Act():
            if state.real_dice and chance.random() < 0.5:
                move = replace(move, rolled=(chance.randint(0, 8), chance.randint(1, 8)))
            return replace(
                move, hidden=chance.random() < 0.1, counts=chance.choice((None, None, True, False))
            )
    return move


def any_move(state, chance):
    by_kind = {}
    for move in RULES.open_moves(state, chance.choice(SEATS)):
        by_kind.setdefault(move.kind, []).append(move)
    weights = [
        {"act": 8, "harm": 5, "retire": 0.3, "take_out": 0.3, "call_off": 0.3}.get(kind, 1)
        for kind in by_kind
    ]
    return chance.choice(chance.choices(list(by_kind.values()), weights)[0])


@settings(max_examples=12)
@given(st.integers())
def test_whoever_is_awaited_can_move_on_and_a_refusal_changes_nothing(seed):
    chance, state, history = Random(seed), Adventure().state, []
    face = partial(keyed_face, str(seed))
    dice = SimpleNamespace(roll=lambda sides, purpose, seat: face(sides, purpose))
    assert all(f"seat={seat}" in repr(state) for seat in SEATS)
    for serial in range(150):
        stored = STATE.dump_json(state)
        assert STATE.validate_json(stored) == state
        assert RULES.awaited(state)
        for seat in RULES.awaited(state):
            ready = [
                m
                for m in RULES.open_moves(state, seat)
                if not isinstance(m, FORMS) and getattr(m, "characters", 1)
            ]
            assert RULES.apply(state, seat, chance.choice(ready), dice).state != state
        for seat in SEATS:
            STATE.validate_json(STATE.dump_json(RULES.seen_by(state, seat)))
            assert seat == NARRATOR or f"seat={seat}" not in repr(RULES.forget(state, seat))
        move = filled(any_move(state, chance), state, chance, serial)
        try:
            after = RULES.apply(state, chance.choice((NARRATOR, *SEATS)), move, dice).state
        except Invalid:
            raise
        except Refusal:
            assert STATE.dump_json(state) == stored
        else:
            history.append(state)
            state = after
        while history and chance.random() < 0.05:
            state = RULES.rewind(state, history.pop())


@pytest.mark.parametrize("kind", get_args(moves.NarratorMove))
def test_a_player_makes_none_of_the_narrators_moves(game, kind):
    blank = kind(*[1] * (len(kind.__match_args__) - 1))
    with pytest.raises(Refusal, match="Only the Narrator"):
        game.play(1, blank)


def test_a_player_does_nothing_for_anothers_character(game):
    game.narrate(moves.StartContest(game.EVERYONE))
    game.narrate(moves.Harm((game.OSKAR,), Track.WOUND))
    anyones = moves.Create | moves.WriteInJournal
    oskars = [move for move in RULES.open_moves(game.state, 2) if not isinstance(move, anyones)]
    assert {move.kind for move in oskars} == {"edit", "retire", "pick_mark", "decline", "set_away"}
    for move in (*oskars, moves.Act((game.OSKAR,), "force"), moves.Act((game.MIRA, game.GOBLIN_1), "force")):
        with pytest.raises(Refusal, match=r"not your character|Only that player"):
            game.play(1, move)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda state: state["characters"].pop(), "not in play"),
        (lambda state: state["characters"].append(state["characters"][0]), "share an id"),
        (lambda state: state["recent"].append(state["recent"][0]), "listed twice"),
        (lambda state: state["recent"][0].update(number=3), "not counted"),
        (lambda state: state.update(created=1), "above the count"),
        (lambda state: state["characters"][0].update(action_die=7), "6, 8, 10 or 12"),
        (
            lambda state: state["characters"][0].update(marks=[{"track": "wound", "number": 9}]),
            "Wound 9 lies off its track, which runs from 1 to 8",
        ),
        (
            lambda state: state["stage"]["round"]["lines"][0]["action"]["action_die"].update(face=11),
            "cannot show",
        ),
        (lambda state: state["stage"].update(kind="telling", posted=2), "More lines are posted"),
    ],
)
def test_a_file_with_a_state_that_play_cannot_reach_is_refused(game, spoil, why):
    game.act(game.MIRA, 1, 1)
    game.narrate(moves.StartRounds(game.EVERYONE))
    game.act(game.MIRA, 1, 1)
    state = json.loads(STATE.dump_json(game.state))
    spoil(state)
    with pytest.raises(ValidationError, match=why):
        STATE.validate_json(json.dumps(state))
