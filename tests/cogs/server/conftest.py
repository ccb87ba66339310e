import pytest

from tests.support import places


@pytest.fixture
async def mo(club):
    """A member with Manage Server, who has `/server` open."""
    manager = await places.manager(club)
    await manager.slash("server")
    return manager
