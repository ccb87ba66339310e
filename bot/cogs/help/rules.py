"""Finding a topic in the rules, and showing it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.rule_book import MARKS, RuleBook, Topic
from bot.ui.message.screen import Button, Card, Field, Menu, Row, Screen
from bot.ui.panel.house_rules import HouseRule, in_force


def topics(books: Sequence[RuleBook]) -> dict[str, tuple[RuleBook, Topic]]:
    return {topic.key: (book, topic) for book in books for topic in book.topics}


def full_title(book: RuleBook, topic: Topic) -> str:
    return f"{book.title}: {topic.title}"


def search(books: Sequence[RuleBook], typed: str) -> list[tuple[RuleBook, Topic]]:
    """The topics that mention `typed`, the likeliest first."""
    wanted = _words(typed[:100])
    if found := _mentioning(books, wanted):
        return found
    known = {word for _, topic in topics(books).values() for word in _words(f"{topic.title} {topic.about}")}
    respelt = [close for word in wanted for close in get_close_matches(word, known, 1, 0.8)]
    return _mentioning(books, respelt) if respelt else []


def contents_screen(books: Sequence[RuleBook], note: str = "") -> Screen:
    fields = [
        Field(book.title, f"{book.pitch}\n{f'*{book.credit}*' if book.credit else ''}") for book in books
    ]
    card = Card("The rules", "You can play without reading these: the panel says what to do next.", fields)
    return Screen(note or "Pick a topic below.", card, _menus(books))


def topic_screen(
    books: Sequence[RuleBook], book: RuleBook, topic: Topic, house: Sequence[HouseRule] = ()
) -> Screen:
    blanks = {**book.usual, **{rule.key: rule.choices[rule.value] for rule in house}}
    body = topic.body.format_map(blanks) if book.usual else topic.body
    marked = re.sub(r"\((ruling|reported)\)", r"*(\1)*", body)
    footer = "\n".join(filter(None, (MARKS if marked != body else "", book.credit)))
    fields = [Field("House rules at this table", "\n".join(in_force(house)))] if in_force(house) else []
    following = book.topics[book.topics.index(topic) + 1 :]
    buttons = [Button(f"Next: {t.title}", to("guide.rules", None, t.key)) for t in following[:1]]
    card = Card(topic.title, marked, fields, footer=footer, colour=book.colour)
    return Screen(f"**{book.title}** · {topic.about}", card, [buttons, *_menus(books)])


def _menus(books: Sequence[RuleBook]) -> list[Row]:
    options = [
        Button(full_title(book, topic), to("guide.rules", None, topic.key), hint=topic.about)
        for book, topic in topics(books).values()
    ]
    return [
        Menu("Topics", options[at : at + limits.OPTIONS]) for at in range(0, len(options), limits.OPTIONS)
    ]


def _mentioning(books: Sequence[RuleBook], wanted: list[str]) -> list[tuple[RuleBook, Topic]]:
    ranked = []
    for book, topic in topics(books).values():
        places = (topic.title, topic.about, f"{book.title} {topic.title} {topic.about}", topic.text)
        holds = [_has_all(_words(place), wanted) for place in places]
        if any(holds):
            ranked.append((holds.index(True), (book, topic)))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _has_all(words: list[str], beginnings: list[str]) -> bool:
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("-", ""))
