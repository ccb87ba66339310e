"""Finding a topic in the rules, and showing it."""

import re
from difflib import get_close_matches

from bot.cogs.guide import breaking_the_ice, roller, two_dice
from bot.cogs.guide.book import MARKS, Book, Topic
from bot.ui.address import to
from bot.ui.screen import Button, Card, Field, Menu, Row, Screen

BOOKS = (breaking_the_ice.BOOK, two_dice.BOOK, roller.BOOK)
TOPICS = {topic.key: (book, topic) for book in BOOKS for topic in book.topics}


def full_title(book: Book, topic: Topic) -> str:
    return f"{book.title}: {topic.title}"


def search(typed: str) -> list[tuple[Book, Topic]]:
    """The topics that mention `typed`, the likeliest first."""
    wanted = _words(typed[:100])
    if found := _mentioning(wanted):
        return found
    known = {word for _, topic in TOPICS.values() for word in _words(f"{topic.title} {topic.about}")}
    respelt = [close for word in wanted for close in get_close_matches(word, known, 1, 0.8)]
    return _mentioning(respelt) if respelt else []


def contents_screen(note: str = "") -> Screen:
    fields = [
        Field(book.title, f"{book.pitch}\n{f'*{book.credit}*' if book.credit else ''}") for book in BOOKS
    ]
    card = Card("The rules", "You can play without reading these: the panel says what to do next.", fields)
    return Screen(note or "Pick a topic below.", card, _menus())


def topic_screen(book: Book, topic: Topic) -> Screen:
    marked = re.sub(r"\((ruling|reported)\)", r"*(\1)*", topic.body)
    footer = "\n".join(filter(None, (MARKS if marked != topic.body else "", book.credit)))
    following = book.topics[book.topics.index(topic) + 1 :]
    buttons = [Button(f"Next: {t.title}", to("guide.rules", None, t.key)) for t in following[:1]]
    card = Card(topic.title, marked, footer=footer, colour=book.colour)
    return Screen(f"**{book.title}** · {topic.about}", card, [buttons, *_menus()])


def _menus() -> list[Row]:
    options = [
        Button(full_title(book, topic), to("guide.rules", None, topic.key), hint=topic.about)
        for book, topic in TOPICS.values()
    ]
    return [Menu("Topics", options)]


def _mentioning(wanted: list[str]) -> list[tuple[Book, Topic]]:
    ranked = []
    for book, topic in TOPICS.values():
        places = (topic.title, topic.about, f"{book.title} {topic.title} {topic.about}", topic.text)
        holds = [_has_all(_words(place), wanted) for place in places]
        if any(holds):
            ranked.append((holds.index(True), (book, topic)))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _has_all(words: list[str], beginnings: list[str]) -> bool:
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("-", ""))
