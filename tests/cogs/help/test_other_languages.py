"""In a language whose catalog has only the entries below."""

from gettext import NullTranslations

import pytest
import simcord
from babel import Locale

from bot.app import FEATURES
from bot.cogs.help import command_list, rules
from bot.cogs.help.search import search
from bot.language import speaking
from bot.language.catalogs import LANGUAGES, Language

BOOKS = [feature.rule_book for feature in FEATURES if feature.rule_book]
FRENCH = {
    "All of this page is our own ruling.": "Tout est de nous.",
    "NPCs": "PNJ",
    "Re-Rolls": "Relances",
    "The Narrator's characters follow the same rules as anyone's.": "Ils suivent les mêmes règles.",
    "Look up the rules of any game.": "Consulter les règles.",
}


class Catalog(NullTranslations):
    def gettext(self, message):
        return FRENCH.get(message, message)


@pytest.fixture(autouse=True)
def french(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "fr", Language("fr", Locale("fr"), Catalog()))


def test_titles_and_paragraphs_are_searched_in_the_current_language_with_or_without_accents():
    assert not search(BOOKS, "règle")
    with speaking("fr"):
        assert search(BOOKS, "relance")[0][1].key == "ice-rerolls"
        for typed in ("règle", "REGLES"):
            assert search(BOOKS, typed)[0][1].key == "two-npcs"


async def test_a_reader_may_ask_in_their_own_language_and_is_answered_in_the_tables(club, monkeypatch):
    await club.ada.slash("adventure start")
    usual = simcord.interactions.base_payload

    def from_a_french_reader(*args, **kwargs):
        record, payload = usual(*args, **kwargs)
        return record, payload | {"locale": "fr"}

    monkeypatch.setattr(simcord.interactions, "base_payload", from_a_french_reader)
    assert "An **offstage** NPC" in await club.ben.slash("rules", topic="pnj")
    choices = await club.ben.member.autocomplete(club.channel, "rules", "topic", "pnj")
    assert [choice["name"] for choice in choices] == ["Two Dice: NPCs"]


def test_the_sources_are_translated():
    with speaking("fr"):
        assert rules.topic_screen(*rules.topics(BOOKS)["two-npcs"]).card.footer == "Tout est de nous."


async def test_help_translates_the_commands_descriptions(club):
    with speaking("fr"):
        assert (
            "`/rules` Consulter les règles." in command_list.section(club.bot.services, "anywhere").card.body
        )
