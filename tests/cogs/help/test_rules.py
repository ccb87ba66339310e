import re

import pytest

from bot.app import FEATURES
from bot.cogs.breaking_the_ice.rule_book import RULE_BOOK as ROMANCE
from bot.cogs.help import rules
from bot.cogs.help.search import search
from bot.cogs.two_dice.rule_book import RULE_BOOK as ADVENTURE
from bot.ui.message.paging import messages
from tests.cogs.help.asked import IN_A_ROMANCE, IN_AN_ADVENTURE
from tests.support.club import text_of

BOOKS = [feature.rule_book for feature in FEATURES if feature.rule_book]
TOPICS = rules.topics(BOOKS)


def first(typed, here=None):
    return next((topic.key for _, topic in search(BOOKS, typed, here)), None)


async def suggested(player, typed):
    choices = await player.member.autocomplete(player.channel, "rules", "topic", typed)
    return [choice["value"] for choice in choices]


async def test_the_contents_credit_both_games(club):
    seen = (await club.ada.slash("rules")).private
    for credit in ("Emily Care Boss", "unofficial", "the book", "our own name"):
        assert credit in seen


async def test_topics_turn_in_place_and_end_in_their_sources(club):
    await club.ada.slash("rules")
    await club.ada.press("A Turn")
    await club.ada.press("Next: Earning dice")
    (message,) = club.channel.history(viewer=club.ada.member)
    for words in ("**Bonus dice:** up to 3", "Emily Care Boss"):
        assert words in text_of(message)
    for words in ("could not check: the advice on opening", "Our own rulings: who rolls"):
        assert words in message.embeds[0].footer.text


def test_each_page_of_a_game_has_one_line_of_sources_which_quotes_only_its_own_headings():
    for book in (ROMANCE, ADVENTURE):
        for topic in book.topics:
            card = rules.topic_screen(book, topic).card
            assert len(card.footer.splitlines()) == 1
            assert not re.search("ruling|reported", card.body)
            assert all(f"**{heading}" in card.body for heading in re.findall("“(.+?)”", card.footer))


@pytest.mark.parametrize(("here", "asked"), [(ROMANCE, IN_A_ROMANCE), (ADVENTURE, IN_AN_ADVENTURE)])
def test_a_topic_is_found_by_what_players_of_its_game_call_it(here, asked):
    wanted = {typed: key for key, many in asked.items() for typed in many.split(", ")}
    assert {typed: first(typed, here) for typed in wanted} == wanted


def test_every_term_in_bold_suggests_its_page():
    for book, topic in TOPICS.values():
        for term in re.findall(r"\*\*(.+?)\*\*", topic.body(book.usual)):
            assert (book, topic) in search(BOOKS, term, book), term


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("reroll", "ice-rerolls"),
        ("Re-Rolls", "ice-rerolls"),
        ("how do ré-rolls work?", "ice-rerolls"),
        ("BONUS DICE", "ice-dice"),
        ("initiative", "two-rounds"),
        ("inititive", "two-rounds"),
        ("two dice", "two-overview"),
        ("Two Dice: A campaign", "two-campaign"),
        ("severe", "two-complications"),
        ("veil", "ice-comfort"),
        ("roll", "roll"),
        ("???", None),
    ],
)
def test_a_topic_is_found_where_there_is_no_game(typed, key):
    assert first(typed) == key


def test_every_suggested_topic_leads_to_itself_in_any_channel_and_fits_one_message():
    for book, topic in TOPICS.values():
        for here in (None, ROMANCE, ADVENTURE):
            assert first(f"{book.title}: {topic.title}", here) == topic.key
            assert len(messages(rules.topic_screen(book, topic, here))) == 1


async def test_topics_are_suggested_while_typing(club):
    value, *_ = await suggested(club.ada, "woun")
    assert value == "Two Dice: Wounds and Stress"
    assert "18 less" in await club.ada.slash("rules", topic=value)


async def test_the_channels_game_answers_first_even_once_it_has_ended(club):
    await club.ada.slash("adventure start")
    assert (await suggested(club.ben, ""))[0] == "Two Dice: How to play"
    assert "Rollable slots first" in await club.ben.slash("rules", topic="house rules")
    borrowed = await club.ben.slash("rules", topic="setbacks")
    assert "from **Breaking the Ice**. This channel's game is Two Dice." in borrowed

    await club.ada.slash("table end")
    await club.ada.press("End")
    assert (await club.table()).ended
    pages = ("Scenes", "Called rolls", "The Narrator's tools")
    assert await suggested(club.ben, "scenes") == [f"Two Dice: {page}" for page in pages]


async def test_an_unknown_topic_gets_a_list_of_what_there_is(club):
    seen = await club.ada.slash("rules", topic="@everyone zebras")
    assert "found nothing" in seen.private
    assert "Contests · Rounds" in seen
    assert "[Rounds]" in seen
    assert "@everyone" not in seen
