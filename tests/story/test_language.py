"""What the bot words for a story is in its table's language, whoever asks and from wherever."""

from dataclasses import replace
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.language.catalogs import LANGUAGES, Language


class French(NullTranslations):
    def gettext(self, message):
        return {"someone": "quelqu'un", "The story so far.": "L'histoire jusqu'ici."}.get(message, message)


@pytest.fixture
async def in_french(adventure, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "fr", Language("fr", Locale("fr"), French()))
    await adventure.engine.amend(
        (await adventure.table()).id, lambda table: replace(table, body=replace(table.body, language="fr"))
    )
    return adventure


async def test_a_post_that_is_gathered_in_the_background_has_its_codes_in_the_tables_language(in_french):
    in_french.ben.say("<@12> vient le <t:1700000000:D>.")
    await in_french.keep_up()
    assert await in_french.stored() == ["@quelqu'un vient le 14 novembre 2023."]


async def test_a_book_is_handed_over_in_the_tables_language_there_and_in_the_readers_elsewhere(in_french):
    assert "L'histoire jusqu'ici." in await in_french.ben.slash("table keepsake")
    assert "The story so far." in await in_french.from_list(in_french.ben, "Keepsake")
