"""What /rules shows. In each screen, `here` is the book of the channel's game."""

from collections.abc import Sequence

from bot.language import tr
from bot.ui.message.address import to
from bot.ui.message.rule_book import RuleBook, Topic
from bot.ui.message.screen import Button, Card, Field, Menu, Screen
from bot.ui.message.text import clip, plain
from bot.ui.panel.house_rules import HouseRule, in_force


def topics(books: Sequence[RuleBook], here: RuleBook | None = None) -> dict[str, tuple[RuleBook, Topic]]:
    return {topic.key: (book, topic) for book in _in_order(books, here) for topic in book.topics}


def contents_screen(books: Sequence[RuleBook], here: RuleBook | None) -> Screen:
    books = _in_order(books, here)
    fields = [
        Field(str(book.title), f"{book.pitch}\n{f'*{book.credit}*' if book.credit else ''}") for book in books
    ]
    card = Card(
        tr("The rules"), tr("You can play without reading these: the panel says what to do next."), fields
    )
    return Screen(tr("Pick a topic below."), card, [_menu(book) for book in books])


def not_found_screen(books: Sequence[RuleBook], here: RuleBook | None, typed: str) -> Screen:
    books = _in_order(books, here)
    fields = [Field(str(book.title), " · ".join(str(topic.title) for topic in book.topics)) for book in books]
    text = tr("I found nothing on “{typed}”. Pick a topic below.", typed=plain(clip(typed, 50)))
    return Screen(text, Card(fields=fields), [_menu(book) for book in books])


def topic_screen(
    book: RuleBook, topic: Topic, here: RuleBook | None = None, house: Sequence[HouseRule] = ()
) -> Screen:
    body = topic.body({**book.usual, **{rule.key: rule.choices[rule.value] for rule in house}})
    fields = [Field(tr("House rules at this table"), "\n".join(in_force(house)))] if in_force(house) else []
    card = Card(str(topic.title), body, fields, footer=str(topic.sources), colour=book.colour)
    following = book.topics[book.topics.index(topic) + 1 :]
    buttons = [
        Button(tr("Next: {topic}", topic=t.title), to("guide.rules", None, t.key)) for t in following[:1]
    ]
    rows = [*buttons, Button(tr("All rules"), to("guide.rules"))], _menu(book)
    return Screen(_heading(book, here), card, rows)


def _heading(book: RuleBook, here: RuleBook | None) -> str:
    lines = [f"-# {book.credit}"] if book.credit else []
    if here and here is not book:
        whose = tr(
            "This page is from **{other}**. This channel's game is {game}.", other=book.title, game=here.title
        )
        lines.insert(0, whose)
    return "\n".join(lines)


def _in_order(books: Sequence[RuleBook], here: RuleBook | None) -> list[RuleBook]:
    return sorted(books, key=lambda book: book is not here)


def _menu(book: RuleBook) -> Menu:
    options = [Button(str(t.title), to("guide.rules", None, t.key), hint=t.about()) for t in book.topics]
    return Menu(str(book.title), options)
