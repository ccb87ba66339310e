"""Random moves, legal or not, under every combination of house rules."""

from dataclasses import replace
from itertools import combinations_with_replacement
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import TableDice, keyed_face
from bot.engine.formats import formats
from bot.games.breaking_the_ice import awards, events, setup, webs
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice.house_rules import SUCCESSES_NEEDED, HouseRules
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Pace, Sheet, Trait, Word
from bot.games.breaking_the_ice.stages import Conflicts, Game
from bot.games.breaking_the_ice.turn_state import BONUS_DICE, Awards, Turn
from bot.games.protocol import Invalid, Refusal
from testkit.romance import traits

EVERY_HOUSE = [
    HouseRules(low, high, on_trust)
    for low, high in combinations_with_replacement(SUCCESSES_NEEDED, 2)
    for on_trust in (False, True)
]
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
    *(kind(n) for kind in (m.AwardRerolls, m.ShowCompatibility) for n in (-1, 0, 1, 30)),
    *(
        kind(a)
        for kind in (m.Ask, m.Reward)
        for a in (Awards(3, 2, True), Awards(rerolls=9), Awards(compatibilities=(0, 0)))
    ),
    *(m.Grant(a) for a in (Awards(1), Awards(rerolls=1), Awards(compatibilities=(1,)))),
    *(
        m.Correct(p, t, c)
        for p, t, c in ((2, 3, None), (0, 0, None), (None, None, ()), (None, None, ("a", "b")))
    ),
    m.AddWords((m.Branch(0, ("a", "b"), 5), m.Branch(1, ("c",)))),
    m.SetTraits(0, ()),
    m.Describe(1, name=""),
    m.RewordWeb(0, ("x",)),
    m.Reward(),
    m.Reward(Awards(compatibilities=(24,))),
    m.TellUnmoved("Apart"),
    m.NextTurn(roll=True),
    m.BeginLastDate(roll=True),
    m.PaceWebs(1, pasted=True),
    m.SetWeb(0, tuple(Word("x", None, 0) for _ in range(13))),
    m.SetSetting("Oslo"),
    m.Introduce(m.Describe(0, colour="red"), m.AddWords((m.Branch(0, ("a",)),))),
    m.Introduce(m.Describe(1, colour="red"), m.SetWeb(1, (Word("x", None, 0),))),
]


def filled(game, seat, move, n, pace):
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
            return replace(move, traits=(*traits(), Trait(Category.SELF, text)), name=text)
        case m.SetWeb():
            return replace(move, words=(Word(text, None, seat),))
        case m.SetTone():
            return m.SetTone(text, pace=pace)
        case m.Ask() | m.Reward():
            return type(move)(awards.to_earn(game.stage, game.sheet), text)
        case m.SaveLevel():
            return m.SaveLevel(seat, TRAIT)
        case m.AddTrait():
            return m.AddTrait(TRAIT)
        case m.Retell():
            return m.Retell(doubts=text)
        case m.SetSetting() | m.MakeCompatibility() | m.Answer():
            return type(move)(text)
    return move


def check_turn(house, before, seat, outcome):
    """What the house rules promise of a move in a Turn."""
    needed = {"attraction": house.for_attraction, "compatibility": house.for_compatibility}
    for event in outcome.events:
        if isinstance(event, events.TurnEnded) and event.gain:
            assert event.turn.successes >= needed[event.gain]
        if isinstance(event, events.TurnEnded) and event.turn.dice != before.dice:
            assert event.turn.successes < house.for_attraction, "the dice ended a Turn with a gain in hand"
        if isinstance(event, events.Rolled) and event.sort in ("bonus", "reroll", "conflict"):
            assert seat == before.guide or house.on_trust
    if isinstance(turn := outcome.state.stage, Turn):
        offered = RULES.open_moves(outcome.state, turn.active)
        assert (m.RaiseAttraction() in offered) == (turn.successes >= house.for_attraction)
        assert (m.MakeCompatibility() in offered) == (turn.successes >= house.for_compatibility)
        assert len(turn.bonus) <= (len(before.bonus) if before.rerolled else BONUS_DICE)


def check_recalled(recalled, game):
    """The log alone gives the ending and all of the sheet but its Traits, webs and order."""

    def comparable(sheet):
        characters = tuple(replace(character, traits=(), web=()) for character in sheet.characters)
        return replace(sheet, characters=characters, compatibilities=tuple(sorted(sheet.compatibilities)))

    assert (comparable(recalled.sheet), recalled.stage) == (comparable(game.sheet), game.stage)


@pytest.mark.parametrize("house", EVERY_HOUSE, ids=str)
@settings(max_examples=3)
@given(st.randoms(use_true_random=True))
def test_whoever_is_awaited_can_always_move_on_and_a_refusal_changes_nothing(house, random):
    game, json = Game(Sheet(house_rules=house)), formats(RULES).state
    random.seed(f"{random.random()} {house}")  # So that each combination plays games of its own.
    seed, pace = str(random.random()), random.choice(get_args(Pace))
    start, log = game, []
    for n in range(3000):
        awaited = RULES.awaited(game)
        assert awaited
        assert all(RULES.open_moves(game, seat) for seat in awaited)
        seat, dice, before = random.randrange(2), TableDice(keyed_face, seed), json.dump_json(game)
        open_now = RULES.open_moves(game, seat)
        if random.random() < 0.7 and open_now:
            outcome = RULES.apply(game, seat, filled(game, seat, random.choice(open_now), n, pace), dice)
        else:
            try:
                outcome = RULES.apply(game, seat, random.choice(ANY_MOVE), dice)
            except Invalid:
                raise
            except Refusal:
                assert (json.dump_json(game), dice.rolls) == (before, [])
                continue
        if isinstance(game.stage, Turn):
            check_turn(house, game.stage, seat, outcome)
        game = outcome.state
        assert outcome.events
        log += outcome.events
        assert json.validate_json(json.dump_json(game)) == game
        assert len({roll.purpose for roll in dice.rolls}) == len(dice.rolls)
        if outcome.ends:
            assert len(game.sheet.arc) == 3
            assert not setup.unfinished(game)
            check_recalled(RULES.recalled(start, log), game)
            return
    raise AssertionError("the game did not reach its ending")
