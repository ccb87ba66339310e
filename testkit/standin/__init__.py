"""A stand-in for Discord on loopback, for what simcord cannot do: real processes, races and faults.

    async def test_a_roll(standin, database_url):
        await standin.run_bot(database_url)            # `tableside run`; or `await standin.attach(bot)`
        ada = standin.player("Ada", standin.guild().channel())
        seen = await ada.slash("roll", dice="3d6")
        assert "3d6" in seen.public

Whatever a player does is sent at once and gives an `Exchange`. Awaiting it waits until the bot has
nothing more to do; `await exchange.answered()` waits only for the first response. So
`asyncio.gather(*(ada.press("Throw") for _ in range(20)))` is twenty presses at the same instant.
"""

from testkit.standin.server import TOKEN, StandIn

__all__ = ["TOKEN", "StandIn"]
