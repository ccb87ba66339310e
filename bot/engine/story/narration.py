"""Narration that is typed into a form is stored as passages. Its move keeps an empty field for each."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.engine.events import Author, Entry, MomentKept, TableEvent
from bot.engine.formats import AnyRules
from bot.engine.story.passage import Passage, id_in_move
from bot.games.protocol import Tagged


def renarrated(rules: AnyRules, entry: Entry, change: Callable[[int, str, str], str]) -> Entry:
    """`entry` with `change(passage id, text, topic)` in each of its fields for narration."""
    numbers = itertools.count()

    def in_field(text: str, topic: str) -> str:
        return change(id_in_move(entry.version, next(numbers)), text, topic)

    def changed(event: Tagged) -> Tagged:
        if isinstance(event, MomentKept):
            return MomentKept(in_field(event.text, ""))
        return event if isinstance(event, TableEvent) else rules.narrated(event, in_field)

    return replace(entry, events=tuple(map(changed, entry.events)))


def split(rules: AnyRules, entry: Entry) -> tuple[Entry, list[Passage]]:
    """The entry as it is stored, and its narration."""
    passages, by = [], entry.author or Author(None, "", None)

    def take(id_: int, text: str, topic: str) -> str:
        if text:
            writer = by.user_id, by.name, by.seat
            passages.append(
                Passage(id_, None, *writer, entry.version, text, "typed", topic=topic, place="move")
            )
        return ""

    return renarrated(rules, entry, take), passages


def joined(rules: AnyRules, entry: Entry, texts: Mapping[int, str]) -> Entry:
    """A stored entry with these passages, by id, back in their fields."""
    return renarrated(rules, entry, lambda id_, text, _: texts.get(id_, text))
