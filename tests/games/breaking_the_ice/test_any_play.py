"""Random moves, legal or not."""

from dataclasses import replace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import TableDice, keyed_face
from bot.engine.formats import formats
from bot.games.breaking_the_ice import awards, setup, webs
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.stages import Conflicts
from bot.games.breaking_the_ice.turn_state import Awards
from bot.games.protocol import Refusal
from tests.support.romance import traits

TRAIT = Trait(Category.PLAY, "new")
ANY_MOVE = [
    *(
        kind()
        for kind in get_args(m.Move)
        if kind in (m.SetTone, m.AddWords, m.SkipWebs, m.Retell, m.Correct)
    ),
    *(
        kind()
        for kind in (*get_args(m.SceneMove), *get_args(m.DateMove), m.Answer, m.RollAttraction, m.AwardBonus)
    ),
    *(
        kind(n)
        for kind in (m.AwardRerolls, m.ShowCompatibility, m.AffirmCompatibility)
        for n in (-1, 0, 1, 30)
    ),
    *(m.Ask(a) for a in (Awards(3, 2, True), Awards(rerolls=9), Awards(compatibilities=(0, 0)))),
    *(m.Grant(a) for a in (Awards(1), Awards(rerolls=1), Awards(compatibilities=(1,)))),
    *(
        m.Correct(p, t, c)
        for p, t, c in ((2, 3, None), (0, 0, None), (None, None, ()), (None, None, ("a", "b")))
    ),
    m.AddWords((m.Branch(0, ("a", "b"), 5), m.Branch(1, ("c",)))),
    m.SetTraits(0, ()),
    m.Describe(1, name=""),
    m.RewordWeb(0, ("x",)),
    m.AcceptConflict(),
]


def filled(game, seat, move, n):
    """An open move with its blanks written in."""
    text = f"words {n}"
    match move:
        case m.Describe():
            return replace(
                move, name=text, colour=text, conflict=text if game.has_reached(Conflicts) else None
            )
        case m.AddWords():
            return m.AddWords(tuple(m.Branch(web, (text,)) for web in webs.webs_awaiting(game.sheet, seat)))
        case m.SetTraits():
            return replace(move, traits=(*traits(), Trait(Category.SELF, text)))
        case m.Ask():
            return m.Ask(awards.on_offer(game.stage))
        case m.SaveLevel():
            return m.SaveLevel(seat, TRAIT)
        case m.AddTrait():
            return m.AddTrait(TRAIT)
        case m.Retell():
            return m.Retell(doubts=text)
        case m.SetTone() | m.SetSetting() | m.MakeCompatibility() | m.Answer():
            return type(move)(text)
    return move


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_whoever_is_awaited_can_always_move_on_and_a_refusal_changes_nothing(random):
    game, json, seed = RULES.start(""), formats(RULES).state, str(random.random())
    for n in range(3000):
        awaited = RULES.awaited(game)
        assert awaited
        assert all(RULES.open_moves(game, seat) for seat in awaited)
        seat, dice, before = random.randrange(2), TableDice(keyed_face, seed), json.dump_json(game)
        open_now = RULES.open_moves(game, seat)
        if random.random() < 0.7 and open_now:
            outcome = RULES.apply(game, seat, filled(game, seat, random.choice(open_now), n), dice)
        else:
            try:
                outcome = RULES.apply(game, seat, random.choice(ANY_MOVE), dice)
            except Refusal:
                assert (json.dump_json(game), dice.rolls) == (before, [])
                continue
        game = outcome.state
        assert outcome.events
        assert json.validate_json(json.dump_json(game)) == game
        assert len({roll.purpose for roll in dice.rolls}) == len(dice.rolls)
        if outcome.ends:
            assert len(game.sheet.arc) == 3
            assert not setup.unfinished(game)
            return
    raise AssertionError("the game did not reach its ending")
