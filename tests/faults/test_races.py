"""Things that happen at the same instant."""

import asyncio
from random import Random

import pytest

from bot.app import FEATURES, Tableside
from bot.games.breaking_the_ice.stages import BetweenTurns
from testkit.romance import GUIDE


@pytest.mark.parametrize("chat", [False, True])
async def test_the_same_press_twenty_times_is_one_move_and_leaves_one_panel(room, chat):
    await room.mid_turn()
    if chat:
        room.ada.say("She laughs.")
    before = len(room.channel.history())
    presses = await asyncio.gather(*(room.ben.press("Give a Bonus die") for _ in range(20)))
    assert await room.made(*presses) == 1
    assert sum("done already" in press.private for press in presses) == 19
    assert (len(room.panels), len(room.channel.history())) == (1, before)
    await room.assert_newest_is_shown()


async def test_twenty_presses_on_a_lost_panel_bring_down_one(standin, room):
    await room.mid_turn()
    old, bonus, _ = room.ben.find("Give a Bonus die")
    room.ada.say("She laughs.")
    await room.ben.press_id(bonus, old)
    room.ada.say("He blushes.")
    before = len(standin.sent("POST /channels"))
    await asyncio.gather(*(room.ben.press_id(bonus, old) for _ in range(20)))
    assert len(standin.sent("POST /channels")) == before + 1
    assert room.panel is room.channel.history()[-1]


async def test_an_interaction_delivered_twice_is_one_move_even_across_a_restart(standin, settings, room):
    await room.seat_party([room.ben])
    act = await room.ben.slash("act", type="force").deliver()
    requests, version = len(standin.sent(act.token)), (await room.table()).version
    restarted = await standin.attach(Tableside(settings, FEATURES))
    act.deliver()
    await room.cleo.slash("help")
    assert restarted.monitor.metrics.get_sample_value("tableside_refusals_total") == 1
    assert (await room.made(act), (await room.table()).version) == (1, version)
    assert len(standin.sent(act.token)) == requests


@pytest.mark.parametrize("ways", ["button button", "button command", "command command"])
async def test_next_from_both_players_at_once_skips_nothing(room, ways):
    await room.romance(BetweenTurns(1, 1, GUIDE, gained=False))
    nexts = await asyncio.gather(
        *(
            player.press("Next Turn") if way == "button" else player.slash("date next")
            for player, way in zip((room.ada, room.ben), ways.split(), strict=True)
        )
    )
    stage = (await room.table()).state.stage
    assert (await room.made(*nexts), stage.kind, stage.number) == (1, "turn", 2)
    assert len(room.panels) == 1
    await room.assert_newest_is_shown()


async def test_a_call_that_everyone_answers_twice_at_once_rolls_once_for_each(room):
    await room.seat_party([room.ben, room.cleo])
    await room.ada.slash("adventure call", type="force")
    asked, roll, _ = room.ben.find("Roll")
    presses = await asyncio.gather(*(player.press_id(roll, asked) for player in (room.ben, room.cleo) * 2))
    state = (await room.table()).state
    assert (await room.made(*presses), len(state.recent), state.calls) == (2, 2, ())
    await room.assert_newest_is_shown()


async def story_forms(room):
    await room.romance()
    for player in (room.ada, room.ben):
        await player.slash("date edit")
    return [await player.press("Genre and Setting") for player in (room.ada, room.ben)]


async def test_two_forms_that_change_different_fields_both_count(room):
    hers, his = await story_forms(room)
    await asyncio.gather(hers.fill(genre="Noir"), his.fill(setting="A night train"))
    sheet = (await room.table()).state.sheet
    assert (sheet.genre, sheet.setting) == ("Noir", "A night train")


async def test_of_two_forms_that_change_one_field_the_second_is_handed_back(room):
    hers, his = await story_forms(room)
    first, second = await asyncio.gather(hers.fill(genre="Noir"), his.fill(genre="Farce"))
    assert (await room.made(first), await room.made(second)) == (1, 0)
    assert "Noir" in second.private
    assert (await room.ben.press("Edit again")).form_controls()["genre"]["value"] == "Farce"


async def test_twenty_players_act_in_one_round_at_the_same_instant(standin, room):
    players = [room.player(f"P{number:02}") for number in range(20)]
    await room.in_round(players)
    chance = Random(1)
    forms = await asyncio.gather(*(player.press("Force") for player in players[::2]))
    latency = standin.delay(lambda: chance.uniform(0.02, 0.1))
    acts = [form.fill(intent="Charge") for form in forms] + [
        p.slash("act", type="force") for p in players[1::2]
    ]
    await asyncio.gather(*acts)
    latency.lift()

    assert await room.made(*acts) == 20
    assert all(len(room.saying(f"**Sir {player.name}** · Force")) == 1 for player in players)
    assert room.panel is room.channel.history()[-1]
    assert "waiting for the Narrator" in room.panel.content
    assert sum("All the dice are in" in str(request.body) for request in standin.requests) < 5
    assert not [request for request in standin.requests if request.error]
    assert sum("embeds" in r.body and bool(r.body["embeds"]) for r in standin.sent("PATCH")) < 10
    await room.assert_newest_is_shown()
