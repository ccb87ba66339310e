"""In a language whose catalog has only the entries below."""

from gettext import NullTranslations

import pytest
from babel import Locale

from bot.app import FEATURES
from bot.cogs.help import command_list, rules
from bot.language import speaking
from bot.language.catalogs import LANGUAGES, Language

BOOKS = [feature.rule_book for feature in FEATURES if feature.rule_book]
FRENCH = {
    "(ruling)": "(arbitrage)",
    "Re-Rolls": "Relances",
    "Healing removes a mark. {ruling} The Narrator chooses which one.": "Guérir efface une marque. {ruling}",
    "Look up the rules of any game.": "Consulter les règles.",
}


class Catalog(NullTranslations):
    def gettext(self, message):
        return FRENCH.get(message, message)


@pytest.fixture(autouse=True)
def french(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "fr", Language("fr", Locale("fr"), Catalog()))


def test_titles_and_paragraphs_are_searched_in_the_current_language():
    assert not rules.search(BOOKS, "guérir")
    with speaking("fr"):
        assert rules.search(BOOKS, "relance")[0][1].key == "ice-rerolls"
        assert rules.search(BOOKS, "guérir")[0][1].key == "two-harm"


def test_a_translated_mark_is_in_italics_and_explained():
    with speaking("fr"):
        card = rules.topic_screen(BOOKS, *rules.topics(BOOKS)["two-harm"]).card
    assert "Guérir efface une marque. *(arbitrage)*" in card.body
    assert "(arbitrage): our choice" in card.footer


async def test_help_translates_the_commands_descriptions(club):
    with speaking("fr"):
        assert (
            "`/rules` Consulter les règles." in command_list.section(club.bot.services, "anywhere").card.body
        )
