import pytest

from tests.cogs.story.writing import switch_message_content
from tests.support import places


@pytest.fixture
def club(club):
    switch_message_content(club, on=True)
    return club


@pytest.fixture
async def mo(club):
    """A member with Manage Server, who has `/server` open."""
    manager = await places.manager(club)
    await manager.slash("server")
    return manager
