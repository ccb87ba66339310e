"""What each move tells the log, and which die it asks for. Exports are verified by those purposes."""

import pytest

from bot.games.breaking_the_ice import events, moves
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Character, Trait, Word
from bot.games.breaking_the_ice.turn_state import ALL, Awards, CompatibilityDice, Die, Request, Turn
from testkit.romance import ACTIVE, GUIDE, MARA, game_at

SLY = Trait(Category.PLAY, "Sly")
ONE, TWO = (Die(1),), (Die(1), Die(1))
OPENED = Turn(1, 2, ACTIVE, TWO)
BETWEEN = at.BetweenTurns(1, 4, ACTIVE, True)
MOVED = (Trait(Category.PLAY, "Self 0"), *MARA.traits[1:])


class Ones:
    def __init__(self):
        self.asked = []

    def roll(self, sides, purpose, seat):
        self.asked.append((sides, purpose, seat))
        return 1


def played(stage, seat, move, **sheet):
    dice = Ones()
    game = game_at(stage, **{"compatibilities": ("Tea", "Rain"), "temporary": 1} | sheet)
    return RULES.apply(game, seat, move, dice), dice.asked


@pytest.mark.parametrize(
    ("stage", "seat", "move", "purposes"),
    [
        (OPENED, ACTIVE, moves.ShowCompatibility(1), ["Date 1, Turn 2, Compatibility 2, die 1"]),
        (at.EndOfDate(2, 0), GUIDE, moves.RollLevels(), ["end of Date 2, level 1"]),
        (
            at.Saves(1, 0, (Die(6), Die(1))),
            GUIDE,
            moves.SaveLevel(0, SLY),
            ["end of Date 1, save of level 2"],
        ),
        (at.FinalLevels(), GUIDE, moves.RollFinalLevels(), [f"Final Levels, die {n}" for n in (1, 2, 3, 4)]),
    ],
)
def test_each_die_is_a_d6_with_a_purpose_of_its_own_and_counts_as_its_rollers(stage, seat, move, purposes):
    assert played(stage, seat, move)[1] == [(6, purpose, seat) for purpose in purposes]


def test_a_reroll_is_named_for_the_die_it_replaces_and_the_coin_has_two_sides():
    rerolls = [(6, f"Date 1, Turn 2, Re-Roll of Attraction die {n}", ACTIVE) for n in (1, 2)]
    assert played(OPENED, GUIDE, moves.AwardRerolls(2))[1] == rerolls
    outcome, asked = played(at.Opening(), GUIDE, moves.OpenDate())
    assert asked == [(2, "who opens Date 1", GUIDE)]
    assert outcome.events[0] == events.CoinFlipped(0)


@pytest.mark.parametrize(
    ("stage", "move", "event"),
    [
        (at.Tone(), moves.SetTone("Noir"), events.Wrote("genre", None, ("Noir",))),
        (at.Webs(), moves.PaceWebs(3), events.WebsPaced(3)),
        (at.Webs(), moves.SkipWebs(), events.WebsSkipped()),
        (at.Setting(), moves.SetSetting("Mars"), events.Wrote("setting", None, ("Mars",))),
        (BETWEEN, moves.Describe(1, colour="red"), events.Wrote("colour", 1, ("red",), ("rust",))),
        (BETWEEN, moves.Describe(0, conflict="Shy"), events.Wrote("conflict", 0, ("Shy",), (MARA.conflict,))),
        (
            BETWEEN,
            moves.SetTraits(0, (*MARA.traits[1:], SLY)),
            events.Wrote("traits", 0, ("Sly",), ("Self 0",)),
        ),
        (BETWEEN, moves.SetTraits(0, MOVED), events.Wrote("traits", 0, ("Self 0",))),
        (at.Names(), moves.Retell(genre="Noir"), events.Wrote("genre", None, ("Noir",), ("Comedy",))),
        (BETWEEN, moves.Retell(setting="Mars"), events.Wrote("setting", None, ("Mars",), ("A ferry town",))),
        (at.Doubts(0), moves.Retell(doubts="Lisbon"), events.Wrote("doubts", None, ("Lisbon",))),
        (BETWEEN, moves.Correct(2, 3), events.AttractionCorrected(2, 3)),
        (
            BETWEEN,
            moves.Correct(compatibilities=("Tea", "Snow")),
            events.Wrote("compatibilities", None, ("Snow",), ("Rain",)),
        ),
        (OPENED, moves.ShowCompatibility(1), events.Rolled("compatibility", ONE, compatibility="Rain")),
        (OPENED, moves.Ask(Awards(1), "Bread"), events.Asked(Request(Awards(1), "Bread"))),
        (OPENED, moves.AddTrait(SLY), events.TraitAdded(ACTIVE, SLY)),
        (BETWEEN, moves.EndDate(), events.DateEnded(1, 4)),
        (at.EndOfDate(2, 0), moves.RollLevels(), events.LevelsRolled(2, ONE)),
        (at.FinalLevels(), moves.RollFinalLevels(), events.LevelsRolled(3, TWO + TWO)),
        (at.Ending(), moves.Answer(together="Yes"), events.Answered("together", "Yes", by=ACTIVE)),
        (at.Ending(), moves.Close(), events.Closed()),
    ],
)
def test_a_move_tells_the_log_what_it_did(stage, move, event):
    assert played(stage, ACTIVE, move)[0].events[0] == event


def test_the_record_of_a_turn_and_of_its_levels_holds_their_dice():
    asking = Turn(1, 2, ACTIVE, TWO, request=Request(Awards(1)))
    assert played(asking, ACTIVE, moves.Stop())[0].events[0].turn == OPENED
    assert played(at.FinalLevels(), 0, moves.RollFinalLevels())[0].events[1].dice == TWO + TWO
    assert played(at.Saves(2, 0, ONE), 0, moves.SaveLevel(0, SLY))[0].events[1].dice == (Die(1, was=1),)


@pytest.mark.parametrize(
    ("asked", "left"),
    [
        (Awards(1, ALL), Awards(0, ALL)),
        (Awards(1, compatibilities=(0,)), Awards(compatibilities=(0,))),
        (Awards(2, 1, conflict=True), Awards(1, 1, conflict=True)),
    ],
)
def test_an_award_given_directly_leaves_the_rest_of_a_request_standing(asked, left):
    turn = Turn(1, 2, ACTIVE, TWO, compatibilities=(CompatibilityDice(0, ONE),), request=Request(asked))
    assert played(turn, GUIDE, moves.AwardBonus())[0].state.stage.request.awards == left


def test_no_bonus_die_is_open_before_the_attraction_dice():
    assert moves.AwardBonus() not in RULES.open_moves(game_at(Turn(1, 1, ACTIVE)), GUIDE)
    assert moves.AwardBonus() in RULES.open_moves(game_at(OPENED), GUIDE)


@pytest.mark.parametrize(
    ("seat", "move"),
    [(GUIDE, moves.AwardBonus()), (GUIDE, moves.AwardRerolls(1)), (ACTIVE, moves.HandOver())],
)
def test_a_move_that_a_turn_allows_twice_has_a_new_step_each_time(seat, move):
    after = played(OPENED, seat, move)[0].state
    assert RULES.step(after, move) != RULES.step(game_at(OPENED), move)
    assert RULES.step(after, moves.Stop()) == RULES.step(game_at(OPENED), moves.Stop())


def test_a_word_cannot_hang_from_itself():
    with pytest.raises(ValueError, match="earlier word"):
        Character(web=(Word("loop", 0, 0),))


def test_dice_granted_together_each_have_a_purpose_of_their_own():
    asked = Request(Awards(2, conflict=True, compatibilities=(1,)))
    turn = Turn(1, 2, ACTIVE, TWO, ONE, compatibilities=(CompatibilityDice(1, ONE),), request=asked)
    named = [
        "Bonus die 2",
        "Bonus die 3",
        *(f"Conflict die {n}" for n in (1, 2, 3)),
        "Compatibility 2, die 2",
    ]
    assert played(turn, GUIDE, moves.Grant())[1] == [(6, f"Date 1, Turn 2, {n}", ACTIVE) for n in named]
    outcome, dice = played(Turn(1, 2, ACTIVE), ACTIVE, moves.RollAttraction())
    assert dice == [(6, f"Date 1, Turn 2, Attraction die {n}", ACTIVE) for n in (1, 2)]
    assert outcome.events == [events.Rolled("attraction", TWO)]


_GIFTS = [moves.AwardBonus(), moves.AwardRerolls(1), moves.AwardRerolls(2), moves.Reward()]


@pytest.mark.parametrize(
    ("stage", "seat", "expected"),
    [
        (at.Names(), 0, [moves.Describe(0), moves.Describe(1)]),
        (at.Traits(), 0, [moves.SetTraits(0), moves.SetTraits(1)]),
        (at.Webs(), 0, [moves.AddWords(), moves.PaceWebs(3), moves.SkipWebs()]),
        (Turn(1, 1, ACTIVE), GUIDE, [moves.RollAttraction(), moves.HandOver(), moves.Reward()]),
        (OPENED, GUIDE, [moves.HandOver(), *_GIFTS]),
        (
            Turn(1, 2, ACTIVE, TWO, request=Request(Awards(1))),
            GUIDE,
            [moves.Grant(), moves.Decline(), *_GIFTS],
        ),
        (
            Turn(1, 2, ACTIVE, (Die(6),) * 3),
            ACTIVE,
            [moves.RaiseAttraction(), moves.Ask(), moves.AddTrait(), moves.HandOver(), moves.Stop()],
        ),
        (BETWEEN, 0, [moves.NextTurn(), moves.EndDate()]),
        (at.BetweenTurns(1, 20, ACTIVE, True), 0, [moves.EndDate()]),
        (at.Doubts(0), 0, [moves.Retell()]),
        (at.FinalLevels(), 0, [moves.RollFinalLevels()]),
    ],
)
def test_just_these_moves_are_open(stage, seat, expected):
    assert list(RULES.open_moves(game_at(stage), seat)) == expected
