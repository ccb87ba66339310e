"""Changing what stands: characters, rolls, the Narrator's list and a Contest's parties."""

import pytest

from bot.games.protocol import Refusal
from bot.games.two_dice import events, moves
from bot.games.two_dice.character import NARRATOR, Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.rules import RULES


@pytest.fixture
def in_round(game):
    """Mira and Oskar are tied on initiative 1, and a Goblin follows."""
    game.narrate(moves.StartRounds(game.EVERYONE))
    for character, faces in ((game.MIRA, (5, 1)), (game.OSKAR, (4, 1)), (game.GOBLIN_1, (1, 3))):
        game.act(character, *faces)
    return game


def test_an_edit_changes_only_what_it_names(game):
    game.narrate(moves.Approve(game.MIRA))
    [edited] = game.narrate(moves.Edit(game.MIRA, approach_die=12, looks="Tall"))
    game.narrate(moves.Edit(game.MIRA, name="Myra"))
    mira = game[game.MIRA]
    assert (mira.label, mira.action_die, mira.approach_die, mira.looks) == ("Myra", 10, 12, "Tall")
    assert mira.approved
    assert edited.character.looks == "Tall"
    game.play(1, moves.Edit(game.MIRA, looks="Short"))
    assert (game[game.MIRA].label, game[game.MIRA].looks) == ("Myra", "Short")


def test_a_renamed_npc_leaves_its_group_and_cannot_take_a_name_in_play(game):
    game.narrate(moves.Edit(game.GOBLIN_2, name="Chief"))
    assert game[game.GOBLIN_2].label == "Chief"
    for name, why in (("mira", "in play already"), ("", "The name is blank")):
        with pytest.raises(Refusal, match=why):
            game.narrate(moves.Edit(game.GOBLIN_2, name=name))


def test_other_dice_are_refused_if_marks_and_harm_in_the_list_would_fill_a_track(in_round):
    game = in_round
    game.mark(game.MIRA, 1)
    for _ in range(5):
        game.narrate(moves.Harm((game.MIRA,), Track.WOUND, line=game.GOBLIN_1))
    with pytest.raises(Refusal, match="full track"):
        game.narrate(moves.Edit(game.MIRA, action_die=12))
    game.narrate(moves.DropHarm(game.GOBLIN_1))
    game.narrate(moves.Edit(game.MIRA, action_die=12))


def test_a_retired_character_is_named_and_gone(game):
    mira = game[game.MIRA].who
    with pytest.raises(Refusal):
        game.play(2, moves.Retire((game.MIRA,)))
    assert game.play(1, moves.Retire((game.MIRA,))) == [events.Retired((mira,))]
    assert not game.state.find(game.MIRA)


def test_a_ruling_changes_that_roll_alone(game):
    first, second = game.act(game.MIRA, 1, 1), game.act(game.OSKAR, 1, 1)
    [ruled] = game.narrate(moves.Rule(game.MIRA, first.number, Ruling.SUCCESS))
    assert ruled.action.ruling is Ruling.SUCCESS
    assert game.state.recent == (ruled.action, second)


def test_a_hidden_roll_is_the_narrators_until_that_roll_is_revealed(game):
    [acted] = game.narrate(moves.Act((game.GOBLIN_1,), ActionType.FORCE, hidden=True), 1, 1)
    game.act(game.GOBLIN_2, 1, 1, hidden=True)
    [openly] = game.play(1, moves.Act((game.MIRA,), ActionType.FORCE), 1, 1)
    seen = [RULES.event_seen_by(game.state, e, seat) for e in (acted, openly) for seat in (NARRATOR, 1)]
    assert seen == [acted, None, openly, openly]
    assert RULES.seen_by(game.state, NARRATOR) == game.state
    assert RULES.seen_by(game.state, 1).recent == (openly.action,)
    [revealed] = game.narrate(moves.Reveal(game.GOBLIN_1, 1))
    assert RULES.seen_by(game.state, 1).recent == (revealed.action, openly.action)
    with pytest.raises(Refusal, match="nothing hidden"):
        game.narrate(moves.Reveal(game.GOBLIN_1, 1))


def test_players_see_neither_the_lists_order_nor_harm_that_awaits_confirming(in_round):
    game = in_round
    before = RULES.seen_by(game.state, 1)
    order = game.order
    game.narrate(moves.Shift(order[0], 1))
    assert game.order == [order[1], order[0], game.GOBLIN_1]
    assert RULES.seen_by(game.state, 1) == before
    game.mark(game.OSKAR, *range(1, game[game.OSKAR].room(Track.WOUND) + 1))
    assert game.state.unconfirmed
    assert RULES.seen_by(game.state, 2).unconfirmed is None
    [dropped] = game.narrate(moves.ConfirmHarm(sure=False))
    assert dropped.dropped is True
    assert game.state.unconfirmed is None


def test_a_lines_ruling_type_and_narration_are_amended_apart(in_round):
    game = in_round
    game.narrate(moves.Amend(game.MIRA, narration="She leaps."))
    assert game.state.line(game.MIRA).amended is None
    game.narrate(moves.Amend(game.MIRA, Ruling.FAILURE))
    [edited] = game.narrate(moves.Amend(game.MIRA, type=ActionType.FINESSE))
    line = game.state.line(game.MIRA)
    assert (line.narration, line.final.ruling) == ("She leaps.", Ruling.FAILURE)
    assert (line.final.type, line.final.picked) == (ActionType.FINESSE, ActionType.FORCE)
    assert edited.line == line
    game.narrate(moves.Amend(game.MIRA, type=ActionType.FORCE))
    assert game.state.line(game.MIRA).final.picked is None


def test_a_strike_can_be_lifted_and_lines_are_numbered_as_they_are_posted(in_round):
    game = in_round
    for struck in (True, False):
        game.narrate(moves.Strike(game.MIRA, struck))
    order, posted = game.order, [game.narrate(moves.PostLine())[0] for _ in range(3)]
    assert [(each.place, each.line.who.id) for each in posted] == list(enumerate(order, 1))
    assert not any(each.line.struck for each in posted)


def test_a_player_needs_agreement_only_to_oppose_someone_within_a_round(in_round):
    game, move = in_round, moves.StartContest((1, 2), "The key")
    assert RULES.must_agree(game.state, 1, move) == {1, 2}
    assert not RULES.must_agree(game.state, NARRATOR, move)
    assert not RULES.must_agree(game.history[2], 1, move)
    [opposed] = game.narrate(move)
    assert opposed.opposition.stakes == "The key"
    game.narrate(moves.StartContest((1, 3)))
    with pytest.raises(Refusal, match="opposed in this Round already"):
        game.narrate(move)


def test_contests_are_counted_keep_their_stakes_and_summon_their_parties(game):
    for number in (1, 2):
        move = moves.StartContest((game.MIRA, game.OSKAR), "The key")
        assert RULES.apply(game.state, NARRATOR, move, game.dice).summons is True
        [started] = game.narrate(move)
        assert (started.contest.number, started.contest.stakes) == (number, "The key")
        assert game.narrate(moves.CallOff()) == [events.ContestEnded(started.contest, ())]


def test_one_who_declines_or_retires_leaves_the_others_rolls_standing(game):
    game.narrate(moves.StartContest(game.EVERYONE))
    mira = game.act(game.MIRA, 1, 1)
    game.act(game.GOBLIN_1, 1, 1)
    assert game.play(2, moves.Decline((game.OSKAR,))) == [events.Declined((game[game.OSKAR].who,))]
    game.narrate(moves.Retire((game.GOBLIN_1,)))
    assert game.state.contest.actions == (mira,)


def test_a_tie_summons_the_narrator_and_rolling_again_summons_the_tied(game):
    game.narrate(moves.StartContest((game.MIRA, game.OSKAR)))
    game.act(game.MIRA, 1, 1)
    game.dice.will_show(1, 1)
    tie = RULES.apply(game.state, 2, moves.Act((game.OSKAR,), ActionType.FORCE), game.dice)
    again = RULES.apply(tie.state, NARRATOR, moves.SettleTie(roll_again=True), game.dice)
    assert (tie.summons, again.summons, again.state.contest.bout) == (True, True, 2)
    assert again.events == [events.RolledAgain(tie.state.contest)]


def test_healing_clears_all_that_it_names_or_nothing(game):
    game.mark(game.MIRA, 1)
    mira = game[game.MIRA]
    with pytest.raises(Refusal, match="no such mark"):
        game.narrate(moves.Heal(game.MIRA, (1, 2)))
    assert game.narrate(moves.Heal(game.MIRA, (1,))) == [events.Healed(mira.who, mira.marks)]


def test_forgetting_a_seat_leaves_no_trace_of_it_in_a_round_being_told(in_round):
    game = in_round
    game.act(game.MIRA, 1, 1, counts=False)
    game.narrate(moves.StartContest((game.MIRA, game.OSKAR)))
    game.narrate(moves.Harm((game.MIRA,), Track.WOUND, line=game.GOBLIN_1))
    for _ in range(2):
        game.narrate(moves.PostLine())
    after = RULES.forget(game.state, 1).state
    assert "Mira" in repr(game.state)
    assert "Mira" not in repr(after)
    assert [line.who.id for line in after.stage.round.lines] == [game.OSKAR, game.GOBLIN_1]
    assert [line.who.id for line in after.unposted] == [game.GOBLIN_1]


def test_forgetting_a_seat_keeps_what_is_the_others_in_an_open_round(in_round):
    game = in_round
    game.narrate(moves.StartContest((game.OSKAR, game.GOBLIN_1)))
    game.narrate(moves.Harm((game.MIRA, game.OSKAR), Track.WOUND, line=game.GOBLIN_1))
    after = RULES.forget(game.state, 1).state
    assert [blow.who.id for blow in after.line(game.GOBLIN_1).blows] == [game.OSKAR]
    assert not after.line(game.OSKAR).struck
    assert after.stage.round.oppositions == game.state.stage.round.oppositions


def test_harm_that_awaits_confirming_lapses_only_if_its_target_retires(game):
    game.mark(game.OSKAR, *range(1, game[game.OSKAR].room(Track.WOUND) + 1))
    game.narrate(moves.Retire((game.GOBLIN_1,)))
    assert game.state.unconfirmed
    game.narrate(moves.Retire((game.OSKAR,)))
    assert game.state.unconfirmed is None


def test_an_undo_binds_only_the_roll_that_it_took_back(game):
    game.act(game.OSKAR, 1, 1)
    game.act(game.MIRA, 1, 1)
    game.undo()
    assert [(seen.character, seen.number) for seen in game.state.glimpses] == [(game.MIRA, 1)]
    assert RULES.forget(game.state, 2).state.glimpses == game.state.glimpses
    assert RULES.forget(game.state, 1).state.glimpses == ()


@pytest.mark.parametrize("in_round", [False, True])
def test_a_hidden_roll_that_was_told_and_undone_binds_its_type(game, in_round):
    if in_round:
        game.narrate(moves.StartRounds((game.MIRA,)))
    game.narrate(moves.Act((game.MIRA,), ActionType.FORCE, hidden=True), 9, 8)
    game.narrate(moves.PostRound() if in_round else moves.Reveal(game.MIRA, 1))
    game.undo()
    game.undo()
    with pytest.raises(Refusal, match="seen as Force"):
        game.act(game.MIRA, 9, 8, type=ActionType.ENGAGE)


def test_a_seen_roll_keeps_its_dice_until_the_narrator_changes_them(game):
    game.play(1, moves.Edit(game.MIRA, action_die=6))
    game.act(game.MIRA, 1, 1)
    game.undo()
    game.undo()
    assert (game[game.MIRA].action_die, game.act(game.MIRA, 1, 1).action_die.sides) == (10, 6)
    game.undo()
    game.narrate(moves.Edit(game.MIRA, action_die=12))
    assert game.act(game.MIRA, 1, 1).action_die.sides == 12
