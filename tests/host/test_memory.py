"""The collector runs seldom in the real process, so what a move leaves must be freed without it."""

import gc
import io

import discord

from bot.app import create_bot
from tests.faults.room import Room


def alive(kind):
    return [each for each in gc.get_objects() if isinstance(each, kind)]


async def test_a_press_leaves_neither_its_message_nor_its_picture_behind(standin, settings):
    bot = await standin.attach(create_bot(settings))
    room = await Room(standin, bot.services.engine).mid_turn()
    room.ada.say("So the panel moves down, by a follow-up.")
    gc.collect()
    gc.disable()
    try:
        before = len(alive(discord.Interaction)), len(open_pictures())
        await room.ben.press("Ben: Bonus die")
        assert (len(alive(discord.Interaction)), len(open_pictures())) == before
    finally:
        gc.enable()


def open_pictures():
    return [file for file in alive(io.BytesIO) if not file.closed and file.getvalue().startswith(b"\x89PNG")]
