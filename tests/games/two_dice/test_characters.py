import pytest

from bot.cogs.two_dice.characters import names
from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Degree, Ruling


def test_a_new_character_plays_while_awaiting_approval(game):
    assert game.act(game.MIRA, 4, 1).degree is Degree.SUCCESS
    assert not game[game.MIRA].approved
    game.narrate(moves.Approve(game.MIRA))
    assert game[game.MIRA].approved


def test_a_players_edit_goes_back_to_the_narrator_only_under_the_house_rule(game):
    game.narrate(moves.Approve(game.MIRA))
    game.play(1, moves.Edit(game.MIRA, looks="A red scarf"))
    assert game[game.MIRA].approved
    game.narrate(moves.SetHouseRules(approval_first=True))
    game.play(1, moves.Edit(game.MIRA, looks="A dragon"))
    assert not game[game.MIRA].approved


def test_like_npcs_are_numbered_on_from_those_in_play(game):
    game.narrate(moves.CreateNpcs("goblin", 6, 6))
    assert [c.label for c in game.state.characters[2:]] == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_two_characters_cannot_share_a_name(game):
    with pytest.raises(Refusal, match="Mira is in play already"):
        game.play(2, moves.Create("MIRA", 6, 6))


def test_a_table_holds_two_hundred_characters_and_a_round_fifty(game):
    for count in (50, 50, 50, 46):
        game.narrate(moves.CreateNpcs("Rat", 6, 6, count=count))
    with pytest.raises(Refusal, match="holds 200"):
        game.play(1, moves.Create("One more", 6, 6))
    for move in (moves.StartRounds, moves.StartContest):
        with pytest.raises(Refusal, match="up to 50"):
            game.narrate(move(tuple(range(1, 52))))


@pytest.mark.parametrize("typed", ["d'arcy zoe", "D’ARCY ZOË", "d`arcy zoe\u0308", " d'ar", "zo"])
def test_names_match_whatever_the_case_accents_or_apostrophe(game, typed):
    game.play(1, moves.Create("D’Arcy Zoë", 6, 6))
    assert [c.label for c in names.find(game.state.characters, typed)] == ["D’Arcy Zoë"]


def test_a_name_that_could_be_two_people_is_refused(game):
    game.play(1, moves.Create("Milo", 6, 6))
    with pytest.raises(Refusal, match="could be Mira or Milo"):
        names.find(game.state.characters, "mi")


def test_a_list_of_names_takes_groups_and_names_with_commas(game):
    game.play(1, moves.Create("Wren, the Younger", 6, 6))
    assert names.find_all(game.state.characters, "oskar, goblin\nWren, the Younger") == (2, 3, 4, 5)


@pytest.mark.parametrize(
    "tested_by", [lambda game: game.act(game.MIRA, 1, 1), lambda game: game.mark(game.MIRA, 1)]
)
def test_after_a_first_roll_or_mark_only_the_narrator_changes_the_dice(game, tested_by):
    game.play(1, moves.Edit(game.MIRA, action_die=12))
    tested_by(game)
    with pytest.raises(Refusal, match="only the Narrator"):
        game.play(1, moves.Edit(game.MIRA, action_die=8))
    game.narrate(moves.Edit(game.MIRA, action_die=8))
    assert game[game.MIRA].slots(Track.WOUND) == 10


@pytest.mark.parametrize(("marks", "why"), [([7], "Wound 7 is marked"), (range(1, 7), "full track")])
def test_new_dice_can_neither_drop_a_mark_nor_fill_a_track(game, marks, why):
    game.mark(game.MIRA, *marks)
    with pytest.raises(Refusal, match=why):
        game.narrate(moves.Edit(game.MIRA, action_die=12))


def test_two_d6_may_try_to_engage_and_always_fail(game):
    assert game.act(game.OSKAR, 6, 6, type=ActionType.ENGAGE).degree is Degree.FAILURE


@pytest.mark.parametrize(
    ("ruling", "degrees"),
    [
        ("easy", [1, 2, 2]),
        ("hard", [0, 0, 1]),
        ("automatic", [1, 1, 1]),
        ("failure", [0, 0, 0]),
        ("overwhelming", [2, 2, 2]),
    ],
)
def test_a_ruling_changes_the_outcome_and_not_the_count(game, ruling, degrees):
    for count, faces in enumerate([(1, 1), (4, 1), (4, 4)]):
        game.narrate(moves.RuleAhead((game.MIRA,), Ruling(ruling)))
        action = game.act(game.MIRA, *faces)
        assert (action.rolled, action.degree) == (count, degrees[count])
    assert game.act(game.MIRA, 4, 1).ruling is Ruling.AS_ROLLED


def test_the_narrator_corrects_a_type_and_the_dice_stay(game):
    action = game.act(game.MIRA, 7, 8)
    (ruled,) = game.narrate(moves.Rule(*action.key, type=ActionType.FINESSE))
    assert (ruled.action.degree, ruled.action.picked) == (Degree.OVERWHELMING, ActionType.FORCE)


def test_undo_frees_neither_the_faces_nor_the_type_nor_the_dice(game):
    first = game.act(game.MIRA, 7, 8)
    game.undo()
    with pytest.raises(Refusal, match="seen as Force"):
        game.act(game.MIRA, type=ActionType.FINESSE)
    with pytest.raises(Refusal, match="only the Narrator"):
        game.play(1, moves.Edit(game.MIRA, action_die=12))
    assert game.act(game.MIRA) == first
    game.undo()
    assert game.narrate(moves.Act((game.MIRA,), ActionType.FINESSE))[0].action.degree is Degree.OVERWHELMING


def test_undoing_a_character_and_making_another_brings_the_same_faces(game):
    game.play(3, moves.Create("Wren", 8, 8))
    first = game.act(5, 1, 2)
    game.undo()
    game.undo()
    game.play(1, moves.Create("In between", 8, 8))
    with pytest.raises(Refusal, match="keep their d8"):
        game.play(3, moves.Create("Robin", 10, 8))
    (created,) = game.play(3, moves.Create("Robin", 8, 8))
    again = game.act(created.characters[0].id)
    assert (again.action_die, again.approach_die) == (first.action_die, first.approach_die)


@pytest.mark.parametrize("retired", [False, True])
def test_a_player_never_gets_the_id_of_an_npc_whose_roll_they_saw(game, retired):
    game.narrate(moves.SendOff((game.GOBLIN_1,)))
    game.narrate(moves.Offer(game.GOBLIN_1, 7))
    game.play(1, moves.Take(game.GOBLIN_1, 7))
    game.act(game.GOBLIN_1, 1, 1)
    for _ in range(3):
        game.undo()
    if retired:
        game.narrate(moves.Retire((game.GOBLIN_1,)))
    [made] = game.play(1, moves.Create("Zed", 6, 8))
    assert made.characters[0].id not in game.EVERYONE
