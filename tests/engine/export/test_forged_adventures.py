"""A Two Dice purpose names a seat, a character and a count. No event may choose these against the rules."""

import json
import random
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.engine.dice import keyed_face
from bot.engine.erasure.table import erase_from
from bot.engine.export.unpacking import BadFile
from bot.engine.moves import Undo
from bot.games.two_dice import moves
from bot.games.two_dice.character import Mark, Owed, Track
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.state import Glimpse
from testkit.direct import ADA, BEN, CLEO, DAN
from testkit.exports import export_of, import_of
from testkit.wander import TWO_DICE, Wanderer
from tests.support.forging import checked, ended, events_of, fault, move_with, rolled_again, with_move

ACT, WOUND = moves.Act((1,), ActionType.FORCE), moves.Harm((1,), Track.WOUND)
WOLF = moves.CreateNpcs("Wolf", 8, 8)


@pytest.fixture
async def game(engine):
    """Ben plays character 1 from seat 1, and Cleo character 2 from seat 2."""
    return (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game


async def played(game, *made):
    """A move is the Narrator's, unless it comes with its player."""
    for each in made:
        await game.agreed(*(each if isinstance(each, tuple) else (ADA, each)))


async def honest(game, *made):
    """The Narrator's export, once it and a player's have checked out."""
    await played(game, *made)
    for user in (BEN, ADA):
        data = await ended(game, user)
        assert checked(data).faults == []
    return data


def hero(data, **who):
    character = deepcopy(events_of(data, "created")[0]["characters"][0])
    return character | {"who": character["who"] | who}


def gift(data, seat, **changes):
    return {"kind": "given", "character": hero(data, seat=seat) | {"lent_by": 1} | changes, "giver": 1}


async def test_a_gift_must_be_offered_and_go_to_the_seat_that_took_it(game):
    data = await honest(game, (BEN, ACT))
    data["seats"] += ["Nobody"] * 300
    assert "neither on offer nor lent" in fault(
        with_move(data, move_with(data, "acted"), gift(data, 2), seat=2)
    )
    offer = {"kind": "offered", "who": hero(data)["who"]}
    assert "not for the seat" in fault(with_move(data, move_with(data, "acted"), offer, seat=2))
    data = with_move(data, move_with(data, "acted"), offer)
    for given, seat, cause in [
        (gift(data, 215), 2, "not for the seat"),
        (gift(data, 215), 215, "Nobody had been given that seat"),
        (gift(data, 400), 400, "no such seat"),
        (gift(data, 2) | {"giver": 0}, 2, "not the character's seat"),
        (gift(data, 2, lent_by=215), 2, "another lender"),
        (gift(data, 2, action_die=12), 2, "not the character's dice"),
    ]:
        assert cause in fault(with_move(data, move_with(data, "acted"), given, seat=seat))


async def test_a_lent_character_cannot_roll_from_the_lenders_seat(game):
    data = await honest(game, (BEN, moves.Offer(1, 1)), (CLEO, moves.Take(1, 1)), (CLEO, ACT))
    rolled_again(data, move_with(data, "acted"), who={"seat": 1})
    assert "not the character's seat" in fault(data)


async def test_a_move_with_dice_cannot_also_choose_them_or_undo_the_last(game):
    data = await honest(game, ACT, ACT)
    edit = {"kind": "edited", "character": hero(data)}
    undo = {"kind": "table.undone", "version": move_with(data, "acted", 0)["version"]}
    for event, cause in [(edit, "in a move with dice"), (undo, "does nothing else")]:
        move_with(forged := deepcopy(data), "acted")["events"].insert(0, event)
        assert cause in fault(forged)


async def test_a_character_cannot_be_made_again_or_with_a_chosen_id_or_seat(game):
    data = await honest(game, ACT, ACT)
    data["seats"] += ["Nobody"] * 300
    retired = {"kind": "retired", "characters": [hero(data)["who"]]}
    for log in (data, with_move(data, move_with(data, "acted"), retired)):
        for who, cause in [
            ({}, "not the id"),
            ({"id": 26}, "not the id"),
            ({"id": 3, "seat": 26}, "Nobody had"),
        ]:
            made = {"kind": "created", "characters": [hero(data, **who)]}
            assert cause in fault(with_move(log, move_with(log, "acted"), made, seat=who.get("seat", 1)))


async def test_only_an_npc_who_waits_offstage_can_enter(game):
    data = await honest(game, ACT, WOLF)
    for who, cause in [
        ({"seat": 26}, "Only NPCs"),
        ({"seat": 0}, "not offstage"),
        ({"seat": 0, "id": 10**8}, "No earlier move prepared"),
    ]:
        entered = {"kind": "entered", "characters": [hero(data, **who)]}
        assert cause in fault(with_move(data, move_with(data, "acted"), entered))
    prepared = {"kind": "prepared", "characters": [hero(data) | {"action_die": 12}]}
    assert "not offstage" in fault(with_move(data, move_with(data, "acted"), prepared))


async def test_a_player_cannot_change_dice_that_have_rolled(game):
    data = await honest(game, ACT, ACT)
    edit = {"kind": "edited", "character": hero(data) | {"action_die": 12}}
    assert "not for the seat" in fault(with_move(data, move_with(data, "acted"), edit, seat=1))


def marks_in(value):
    if isinstance(value, dict) and "track" in value and value.get("number"):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from marks_in(item)


@pytest.mark.parametrize(
    "later",
    [
        [],
        [moves.PostRound(last=True), moves.Edit(3, looks="Lame"), moves.SendOff((3,))],
        [moves.PostRound(last=True), moves.SendOff((3,)), moves.BringOn((3,)), moves.TakeOut((3,))],
        [moves.Offer(3, 1), (CLEO, moves.Take(3, 1)), moves.HealGroup((3,))],
    ],
)
async def test_a_random_wound_cannot_be_changed_wherever_it_is_shown(game, later):
    blow = moves.Harm((3,), Track.WOUND, line=1)
    data = await honest(game, WOLF, moves.StartRounds((1,)), ACT, blow, moves.PostLine(), *later)
    shown = list(marks_in([data["log"], data["state"]]))
    assert len(shown) >= 4
    for mark in shown:
        mark["number"] = (true := mark["number"]) % 10 + 1
        assert checked(data).faults
        mark["number"] = true


def picked_again(data, serial):
    """Gives the last random pick another harm's purpose. The numbers 1 and 2 were taken."""
    roll, marked = move_with(data, "marked")["rolls"][0], events_of(data, "marked")[-1]
    roll["purpose"] = f"seat 1, character 1, harm {serial}, free slot"
    roll["face"] = keyed_face(data["seed"], roll["sides"], roll["purpose"])
    marked["mark"]["number"] = data["state"]["characters"][0]["marks"][-1]["number"] = roll["face"] + 2
    return marked


async def test_a_random_pick_cannot_be_that_of_another_harm_unless_the_log_lacks_serials(game):
    picks = [moves.PickMark(1, 1, 1), moves.PickMark(1, 2, 2), moves.PickMark(1, 3, None)]
    data = await honest(game, WOUND, WOUND, WOUND, *picks)
    marked = picked_again(data, 1)
    assert "but its roll is" in fault(data)
    marked["serial"] = 1
    assert "no such harm" in fault(data)
    for each in events_of(data, "marked"):
        del each["serial"]
    assert checked(data).faults == []


async def test_brought_harm_cannot_be_given_a_chosen_serial(game):
    copy = moves.Create("Copy", 8, 8, marks=(Mark(Track.STRESS, 1),), owed=(Owed(7, Track.WOUND),))
    data = await honest(game, (DAN, copy), moves.PickMark(3, 2, None))
    made = events_of(data, "created")[-1]["characters"][0]
    made["harms"] = made["owed"][0]["serial"] = events_of(data, "marked")[0]["serial"] = 26
    assert "no such harm" in fault(data)


async def test_ids_that_undone_rolls_hold_back_check_out(game):
    new, act = moves.Create("New", 8, 8), moves.Act((3,), ActionType.FORCE)
    data = await honest(game, (DAN, new), (DAN, act), Undo(), Undo(), WOLF, (DAN, new), (DAN, act))
    assert [each["characters"][0]["who"]["id"] for each in events_of(data, "created")] == [1, 2, 3, 4, 3]


async def shown_and_undone_after_leaving(game):
    hidden, post = moves.Act((1,), ActionType.FORCE, hidden=True), moves.PostRound(last=True)
    await played(game, moves.StartRounds((1, 2)), hidden, moves.Retire((1,)), post, Undo())
    return post


async def test_a_retired_characters_id_stays_theirs_after_their_hidden_roll_is_shown_and_undone(game):
    await shown_and_undone_after_leaving(game)
    data = await honest(game, (BEN, moves.Create("New", 8, 10)))
    assert events_of(data, "created")[-1]["characters"][0]["who"]["id"] == 3


async def test_a_game_in_which_an_earlier_release_gave_that_id_out_again_checks_out(engine, game):
    post, seen = await shown_and_undone_after_leaving(game), Glimpse(1, 1, 1, ActionType.FORCE, 8, 10)
    await engine.amend(game.id, lambda table: replace(table, state=replace(table.state, glimpses=(seen,))))
    await honest(game, (BEN, moves.Create("New", 8, 10)), post, ACT)


async def test_the_undone_exit_of_an_npc_who_was_edited_offstage_checks_out(game):
    edit, act = moves.Edit(3, action_die=12), moves.Act((3,), ActionType.FORCE)
    await honest(game, WOLF, moves.SendOff((3,)), edit, (BEN, Undo()), act)


async def test_gifts_check_out_after_the_lender_is_erased(engine, game):
    await played(game, moves.Offer(2, 1), (DAN, moves.Take(2, 1)))
    await erase_from(engine, game.id, game.actor(CLEO))
    act = moves.Act((2,), ActionType.FORCE)
    await honest(game, moves.Offer(2, 2), (BEN, moves.Take(2, 2)), (DAN, moves.TakeBack(2)), act)


@pytest.mark.parametrize("change", [{"who": {"seat": 9}}, {"lent_by": 9}])
async def test_a_character_in_a_seat_that_the_table_lacks_is_not_imported(engine, game, change):
    data = json.loads(await export_of(game))
    first = data["state"]["characters"][0]
    first |= change | {"who": first["who"] | change.get("who", {})}
    with pytest.raises(BadFile, match="a seat that the table lacks"):
        await import_of(engine, data)
