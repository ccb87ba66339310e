"""What is posted with no interaction at a table is in that table's language."""

from dataclasses import replace
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.cogs.table.safety import announcements
from bot.engine.moves import Pause, SetReminder
from bot.language.catalogs import LANGUAGES, Language
from testkit.wander import BREAKING_THE_ICE

QUARTER = 900
FRENCH = {
    "{user}, the game is waiting for you: {link}": "{user}, la partie vous attend : {link}",
    "⏸️ Someone paused the game.": "⏸️ La partie est en pause.",
    "This game was erased at a player's request.": "Cette partie a été effacée.",
    "Privacy": "Vie privée",
}


class French(NullTranslations):
    def gettext(self, message):
        return FRENCH.get(message, message)


@pytest.fixture
async def game(club, begin, monkeypatch):
    """In French, though its players have Discord in English."""
    create = club.engine.create

    def in_french(table, actor):
        return create(replace(table, body=replace(table.body, language="fr")), actor)

    monkeypatch.setitem(LANGUAGES, "fr", Language("fr", Locale("fr"), French()))
    with monkeypatch.context() as patch:
        patch.setattr(club.engine, "create", in_french)
        return (await begin(BREAKING_THE_ICE)).game


def sent(club, words):
    texts = (
        (request.json or {}).get("content") or ""
        for request in club.env.http_requests
        if request.method in ("POST", "PATCH")
    )
    return [text for text in texts if words in text]


async def test_each_reminder_is_in_its_own_tables_language(club, game, begin):
    english = (await begin(BREAKING_THE_ICE, club.guild.create_text_channel("english"))).game
    for each in (game, english):
        await each.play(club.ada.id, SetReminder(QUARTER))
    await club.env.advance_time(QUARTER + 120)
    [french_ping], [english_ping] = sent(club, "la partie vous attend"), sent(club, "is waiting for you:")
    assert f"/{game.channel_id}/" in french_ping
    assert f"/{english.channel_id}/" in english_ping


async def test_a_late_announcement_is_in_the_tables_language(club, game, monkeypatch):
    monkeypatch.setattr(announcements, "FIRST_WAIT", 0)
    table, cog = (await game.play(club.ben.id, Pause())).table, club.bot.get_cog("Announcements")
    await cog.on_announcement_owed(table, table.version)
    await cog._owed[table.channel_id].task
    assert sent(club, "La partie est en pause.")


async def test_an_erased_games_last_words_are_in_its_language_and_the_reply_in_the_readers(club, game):
    assert "Privacy" in await club.ben.slash("privacy")
    await club.ben.press("Delete my data")
    await club.ben.press("Delete it all")
    assert sent(club, "Cette partie a été effacée.")
