from functools import partial

import pytest

from bot.app import FEATURES
from bot.cogs.help import rules
from bot.cogs.help.rules import full_title
from bot.ui.message.paging import messages
from tests.support.club import text_of

BOOKS = [feature.rule_book for feature in FEATURES if feature.rule_book]
TOPICS, search, topic_screen = (
    rules.topics(BOOKS),
    partial(rules.search, BOOKS),
    partial(rules.topic_screen, BOOKS),
)


async def test_the_contents_credit_both_games(club):
    seen = (await club.ada.slash("rules")).private
    for credit in ("Emily Care Boss", "unofficial", "the book", "our own name"):
        assert credit in seen


async def test_topics_turn_in_place_and_explain_their_marks(club):
    await club.ada.slash("rules")
    await club.ada.press("A Turn")
    await club.ada.press("Next: Earning dice")
    (message,) = club.channel.history(viewer=club.ada.member)
    for words in ("**Bonus dice:** up to 3", "*(reported)*", "*(ruling)*", "our choice", "Emily Care Boss"):
        assert words in text_of(message)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("reroll", "Re-Rolls"),
        ("BONUS DICE", "Earning dice"),
        ("initiative", "Rounds"),
        ("inititive", "Rounds"),
        ("two dice", "Characters"),
        ("severe", "Complications"),
        ("veil", "Comfort"),
        ("roll", "Rolling any dice"),
    ],
)
def test_a_topic_is_found_by_what_players_call_it(typed, title):
    assert search(typed)[0][1].title() == title


def test_every_suggested_topic_leads_to_itself_and_fits_one_message():
    for entry in TOPICS.values():
        assert search(full_title(*entry))[0] == entry
        assert len(messages(topic_screen(*entry))) == 1


async def test_topics_are_suggested_while_typing(club):
    choices = await club.ada.member.autocomplete(club.channel, "rules", "topic", "wound")
    assert choices[0]["value"] == "Two Dice: Wounds and Stress"
    assert "18 less" in await club.ada.slash("rules", topic=choices[0]["value"])


async def test_an_unknown_topic_gets_the_contents(club):
    seen = await club.ada.slash("rules", topic="@everyone zebras")
    assert "found nothing" in seen.private
    assert "[Two Dice: Rounds]" in seen
    assert "@everyone" not in seen
