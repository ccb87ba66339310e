import pytest

from tests.support.adventure import create, create_npcs


@pytest.fixture
async def party(club):
    """Ada narrates for Ben's Mira (d10/d8) and Cleo's Oskar (d6/d6), who face two d6/d8 Goblins."""
    await club.ada.slash("adventure start", title="The Salt Road")
    await create(club.ben, "Mira", 10, 8)
    await create(club.cleo, "Oskar", 6, 6)
    await create_npcs(club.ada, "Goblin", 2, 6, 8)
    return club
