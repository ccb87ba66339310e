import pytest

from bot.language.catalogs import LANGUAGES
from tests.language import pseudo


@pytest.fixture
def pseudo_language(monkeypatch):
    monkeypatch.setitem(LANGUAGES, pseudo.CODE, pseudo.language())
