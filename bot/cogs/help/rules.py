"""Finding a topic in the rules, and showing it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from bot.language import tr
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.rule_book import MARKS, RuleBook, Topic
from bot.ui.message.screen import Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import labelled
from bot.ui.panel.house_rules import HouseRule, in_force


def topics(books: Sequence[RuleBook]) -> dict[str, tuple[RuleBook, Topic]]:
    return {topic.key: (book, topic) for book in books for topic in book.topics}


def full_title(book: RuleBook, topic: Topic) -> str:
    return labelled(book.title, topic.title)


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
        Field(str(book.title), f"{book.pitch}\n{f'*{book.credit}*' if book.credit else ''}") for book in books
    ]
    card = Card(
        tr("The rules"), tr("You can play without reading these: the panel says what to do next."), fields
    )
    return Screen(note or tr("Pick a topic below."), card, _menus(books))


def topic_screen(
    books: Sequence[RuleBook], book: RuleBook, topic: Topic, house: Sequence[HouseRule] = ()
) -> Screen:
    body = topic.body({**book.usual, **{rule.key: rule.choices[rule.value] for rule in house}})
    footer = "\n".join(filter(None, (_marks_explained() if topic.has_marks else "", str(book.credit))))
    fields = [Field(tr("House rules at this table"), "\n".join(in_force(house)))] if in_force(house) else []
    following = book.topics[book.topics.index(topic) + 1 :]
    buttons = [
        Button(tr("Next: {topic}", topic=t.title), to("guide.rules", None, t.key)) for t in following[:1]
    ]
    card = Card(str(topic.title), body, fields, footer=footer, colour=book.colour)
    return Screen(f"**{book.title}** · {topic.about}", card, [buttons, *_menus(books)])


def _marks_explained() -> str:
    return tr(
        "{reported}: known from reviews and play reports, not checked against the book. "
        "{ruling}: our choice where the rules are silent, to the end of that paragraph.",
        **MARKS,
    )


def _menus(books: Sequence[RuleBook]) -> list[Row]:
    options = [
        Button(full_title(book, topic), to("guide.rules", None, topic.key), hint=topic.about())
        for book, topic in topics(books).values()
    ]
    return [
        Menu(tr("Topics"), options[at : at + limits.OPTIONS]) for at in range(0, len(options), limits.OPTIONS)
    ]


def _mentioning(books: Sequence[RuleBook], wanted: list[str]) -> list[tuple[RuleBook, Topic]]:
    ranked = []
    for book, topic in topics(books).values():
        places = (
            topic.title,
            topic.about,
            f"{book.title} {topic.title} {topic.about}",
            topic.body(book.usual),
        )
        holds = [_has_all(_words(str(place)), wanted) for place in places]
        if any(holds):
            ranked.append((holds.index(True), (book, topic)))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _has_all(words: list[str], beginnings: list[str]) -> bool:
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("-", ""))
