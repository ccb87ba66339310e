"""What simcord cannot show: presses at one instant, and an app installed only on a user."""

import asyncio

import pytest

from bot.app import create_bot


@pytest.fixture(autouse=True)
async def bot(standin, settings):
    await standin.attach(create_bot(settings))


async def test_simultaneous_taps_all_count_and_simultaneous_rerolls_count_once(standin):
    ada = standin.player("Ada", standin.guild().channel())
    await ada.slash("roll", dice="d100+d101+d102+d103+d104+d105")
    await asyncio.gather(*(ada.press(f"d{sides}:") for sides in range(100, 106)))
    presses = await asyncio.gather(*[ada.press("Re-roll 6") for _ in range(20)])
    assert sum("re-rolled since" in press.private for press in presses) == 19
    assert "Re-rolled once." in ada.channel.transcript()


async def test_rolls_rules_and_help_work_where_the_bot_is_no_member(standin):
    ada, ben = standin.player("Ada"), standin.player("Ben")
    channel = standin.dm(ada, ben)
    await ada.slash("roll", dice="3d8", hidden=True)
    for label in ("Select all", "Re-roll 3", "Reveal", "Roll again"):
        await ada.press(label)
    assert channel.transcript().count("Ada rolled `3d8`") == 2
    assert "Emily Care Boss" in (await ben.slash("rules")).private
    assert "/date start" in (await ben.slash("help")).private
