import pytest

from tests.cogs.story.writing import agree, begin_adventure, switch_message_content


@pytest.fixture
def club(club):
    switch_message_content(club, on=True)
    return club


@pytest.fixture
async def adventure(club):
    """Ada and Ben have said yes, and Cleo has not answered."""
    await begin_adventure(club)
    await agree(club.ada, club.ben)
