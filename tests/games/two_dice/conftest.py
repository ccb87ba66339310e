import pytest

from tests.support.adventure import Adventure


@pytest.fixture
def game():
    return Adventure()
