import random
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.engine.moves import Undo
from bot.games.two_dice import moves
from bot.games.two_dice.dice import Ruling
from testkit.direct import BEN, CLEO
from testkit.wander import TWO_DICE, Wanderer
from tests.engine.export.test_forged_adventures import ACT, honest
from tests.support.forging import checked, ended, events_of, fault, move_with

ON, OFF = moves.SetHouseRules(real_dice=True), moves.SetHouseRules(real_dice=False)
TYPED, OTHERS = replace(ACT, rolled=(5, 6)), replace(ACT, characters=(2,))


@pytest.fixture
async def game(engine):
    return (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game


def relabelled(data, entry):
    """As a careful forger would, in the state too."""
    entry["events"][0]["action"]["by_hand"] = data["state"]["recent"][-1]["by_hand"] = True
    entry["rolls"] = []
    return data


async def test_real_dice_need_the_rule_to_be_on_at_the_time(game):
    data = await honest(game, ON, (BEN, TYPED), OFF, ON, Undo(), (BEN, ACT))
    assert (checked(data).by_hand, checked(data).checked) == (2, 2)
    assert "house rule was off" in fault(relabelled(data, move_with(data, "acted")))


async def test_a_player_cannot_type_over_the_bots_undone_roll(game):
    data = await honest(game, ON, (BEN, ACT), Undo(), (BEN, ACT))
    assert "that was seen" in fault(relabelled(data, move_with(data, "acted")))


async def test_a_roll_of_the_bots_cannot_be_marked_and_still_listed(game):
    data = await honest(game, ON, (BEN, ACT))
    events_of(data, "acted")[0]["action"]["by_hand"] = True
    assert "No move shows the roll" in fault(data)


async def test_a_repeat_keeps_the_faces_and_the_mark_in_anyones_export(game):
    mistyped = (BEN, replace(TYPED, rolled=(1, 1))), Undo()
    rounds = moves.StartRounds((1, 2)), (BEN, TYPED), (CLEO, OTHERS), moves.PostRound(last=True)
    await honest(game, ON, *mistyped, (BEN, TYPED), moves.Rule(1, 1, Ruling.HARD), *rounds)
    for data in (await ended(game), await ended(game, CLEO)):
        for place in range(4):
            for change in ("mark", "face"):
                lines = events_of(forged := deepcopy(data), "round_posted")[0]["lines"]
                ruled, kept = events_of(forged, "ruled")[0]["action"], forged["state"]["recent"][0]
                action = [ruled, kept, *(line["action"] for line in lines)][place]
                if change == "mark":
                    action["by_hand"] = not action["by_hand"]
                else:
                    action["action_die"]["face"] = action["action_die"]["face"] % 8 + 1
                assert checked(forged).faults


async def test_revealed_real_dice_check_out_and_do_not_give_away_the_hidden_roll_that_they_replaced(game):
    hidden = replace(ACT, hidden=True), Undo(), replace(TYPED, hidden=True)
    await honest(game, OTHERS, ON, *hidden, OFF, moves.Reveal(1, 1))
    report = checked(await ended(game, CLEO))
    assert (report.faults, report.checked, report.by_hand) == ([], 2, 2)
