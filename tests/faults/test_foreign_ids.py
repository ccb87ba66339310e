"""Ids that the bot never drew here, and people who are not at the table."""

import asyncio
import json
from dataclasses import fields, replace
from typing import get_args

import pytest

from bot.engine.moves import TableMove
from bot.ui.incoming.admission import CROWD
from bot.ui.message.address import Address
from bot.ui.message.wire import MENU_PREFIX
from testkit.standin.exchange import FORM, Exchange
from tests.faults.room import Room

ODD = ["-1", "99", str(2**63 - 1), str(2**64), '"x"', '"\\ud800"', "null", "NaN", "[[]]", "{}"]
SECRETS = ("Mara", "Jon", "Sir Ben", "ferry")


@pytest.fixture
async def rooms(standin, room):
    standin.deadline = 60  # Many presses are made at once, and speed is not the point.
    party = Room(standin, room.engine, room.channel.guild.channel())
    return await room.mid_turn(), await party.in_round([party.ben])


async def in_batches(presses):
    done = []
    for start in range(0, len(presses), CROWD):
        batch = [press() for press in presses[start : start + CROWD]]
        assert all(await asyncio.gather(*(exchange.answered() for exchange in batch)))
        await batch[0].standin.settle()
        done += batch
    return done


def pressing(player, custom_ids):
    message = player.say("An old message.")
    return [lambda id_=id_: player.press_id(id_, message) for id_ in custom_ids]


def submitting(player, custom_ids):
    return [
        lambda id_=id_: Exchange(player, FORM, {"custom_id": id_, "components": []}) for id_ in custom_ids
    ]


def ids_on(panel):
    return [
        value if custom_id.startswith(MENU_PREFIX) else custom_id for _, custom_id, value in panel.controls()
    ]


async def versions(rooms):
    return [(await room.table()).version for room in rooms]


async def test_a_panel_s_ids_do_nothing_and_reveal_nothing_in_another_channel_or_server(standin, rooms):
    romance, party = rooms
    before, away = await versions(rooms), standin.guild().channel()
    presses = []
    for room, other in (rooms, (party, romance)):
        for place in (other.channel, away):
            presses += pressing(room.ada.at(place), ids_on(room.panel))
            presses += submitting(room.ada.at(place), ids_on(room.panel))
    for exchange in await in_batches(presses):
        assert (bool(exchange.private), exchange.public, exchange.modal) == (True, "", None), exchange.data
        assert not any(secret in exchange for secret in SECRETS), exchange.data
    assert await versions(rooms) == before
    at_home = (await romance.ada.slash("date sheet")).text + party.panel.text
    assert all(secret in at_home for secret in SECRETS)


async def test_one_game_s_ids_are_refused_at_the_other_game_s_table(rooms):
    before, presses = await versions(rooms), []
    for room, other in (rooms, rooms[::-1]):
        moved = [replace(Address.parse(id_), table_id=other.channel.id) for id_ in ids_on(room.panel)]
        presses += pressing(other.ada, [str(a) for a in moved if not a.verb.startswith("table.")])
    for exchange in await in_batches(presses):
        assert (bool(exchange.private), exchange.modal) == (True, None), exchange.data
        own_panel = next(room.panel for room in rooms if room.channel is exchange.channel)
        assert exchange.public in ("", own_panel.text), exchange.data
    assert await versions(rooms) == before


async def test_a_bystander_who_presses_everything_changes_nothing(rooms):
    before = await versions(rooms)
    for room in rooms:
        for exchange in await in_batches(pressing(room.cleo, ids_on(room.panel))):
            assert exchange.private or exchange.modal, exchange.data
            # Anyone may join an adventure by making a character.
            assert not exchange.modal or "adventure.create" in exchange.modal["custom_id"], exchange.data
    assert await versions(rooms) == before


def odd_arguments(count):
    return ["", *(",".join([odd] * count) for odd in ODD if count)]


async def test_every_verb_and_move_with_odd_arguments_is_answered_without_an_error(bot, rooms):
    presses = []
    for room in rooms:
        table = await room.table()
        prefix = bot.services.presenters[table.rules.key].prefix
        verbs = (prefix, "table", "roll", "guide") if room is rooms[0] else (prefix,)
        ids = [
            f"1|{verb}|{table.id:x}|0||{arguments}"
            for verb, route in bot.services.routes.items()
            if verb.startswith(verbs)
            for arguments in odd_arguments(len(route._parameters))
        ] + [
            f"1|do|{table.id:x}|0||{json.dumps(fields(move)[-1].default)},{odd}"
            for move in get_args(table.rules.move_type | TableMove)
            for odd in ("-1", '"x"', "[99]")
            if len(fields(move)) > 1
        ]
        presses += pressing(room.ada, ids)
    for exchange in await in_batches(presses):
        assert "went wrong" not in exchange, exchange.data
        assert "storage" not in exchange, exchange.data


@pytest.mark.parametrize("partner", [2**64, '"\\ud800"', "7.0"])
async def test_an_invitation_with_values_that_cannot_be_stored_starts_no_game(room, partner):
    asked = await room.ada.slash("date start")
    pressed = await room.ada.press_id(f'1|date.confirm||0||{asked.id},{partner},"here"', asked.original)
    assert "do not recognise" in pressed.private
    assert await room.engine.at(room.channel.id) is None
