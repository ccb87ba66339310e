"""Real games at a simulated server. Their own moves are made on the engine; the table's, as users do."""

import random

import pytest

from testkit.wander import BREAKING_THE_ICE, GAMES, TWO_DICE, Wanderer


@pytest.fixture
def begin(club):
    """Ada and Ben are partners; or Ada narrates for Ben and Cleo."""

    async def begin(rules, channel=club.channel, moves=0):
        players = (club.ada, club.ben, club.cleo)
        wanderer = await Wanderer.start(
            club.engine,
            rules,
            random.Random(3),
            [player.id for player in players],
            table_id=channel.id,
            names={player.id: player.name for player in players},
            guild_id=club.guild.id,
            now=int(club.env.now().timestamp()),
        )
        await wanderer.wander(moves)
        await club.ada.at(channel).slash("table show")
        return wanderer

    return begin


@pytest.fixture(params=GAMES)
async def either(begin, request):
    return await begin(GAMES[request.param])


@pytest.fixture
async def romance(begin):
    return await begin(BREAKING_THE_ICE)


@pytest.fixture
async def adventure(begin):
    return await begin(TWO_DICE)


@pytest.fixture
def moderator(club):
    return club.player("Mod", manage_channels=True)
