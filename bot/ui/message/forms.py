"""Forms as plain data, and the answers that come back from them.

A form is built again when it is submitted, so nothing waits in memory and it outlives a restart.
Each field's id carries a checksum of what it showed, which tells what its user changed.
"""

import zlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.change import Change
from bot.engine.play.effect import Stale
from bot.games.protocol import Refusal, Tagged
from bot.games.text import PHRASE_LIMIT, tidy
from bot.language import tr
from bot.ui.message.screen import Option
from bot.ui.message.text import clip, covered_by_line


@dataclass(frozen=True)
class Box:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    example: str = ""
    limit: int = PHRASE_LIMIT
    required: bool = True
    long: bool = False


@dataclass(frozen=True)
class Pick:
    """One choice of up to 25, or up to `most` of them, a value a line."""

    key: str
    label: str
    options: Sequence[Option]
    value: str = ""
    hint: str = ""
    required: bool = True
    most: int = 1


@dataclass(frozen=True)
class Checks:
    """Up to 10 boxes to tick. Those that are ticked are its value, one a line."""

    key: str
    label: str
    options: Sequence[Option]
    value: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Upload:
    """A place for one file, which may be left empty. Its answer is the attachment's id."""

    key: str
    label: str
    hint: str = ""
    value: str = ""


Input = Box | Pick | Checks | Upload


@dataclass(frozen=True)
class Note:
    """Markdown shown between the fields. It takes one of a form's five places."""

    text: str


class Answers:
    def __init__(self, components: Sequence[Mapping[str, Any]]) -> None:
        self.values: dict[str, str] = {}
        self.typed: dict[str, str] = {}
        """What was written in boxes and differs from what they showed."""
        self._shown: dict[str, str] = {}
        for leaf in _leaves(components):
            key, _, rest = leaf["custom_id"].partition("~")
            self._shown[key] = rest.partition("~")[0]
            self.values[key] = "\n".join(leaf["values"]) if "values" in leaf else leaf.get("value") or ""
            if "values" not in leaf and self.changed(key) and self[key]:
                self.typed[key] = self.values[key]

    def __getitem__(self, key: str) -> str:
        return tidy(self.values.get(key, ""), lines=True)

    def lines(self, key: str) -> tuple[str, ...]:
        return tuple(line for line in covered_by_line(self[key]).splitlines() if line)

    def number(self, key: str) -> int:
        if not self[key].isdecimal() or len(self[key]) > 18:
            raise Refusal("“{typed}” is not a whole number.", typed=clip(self[key], 30))
        return int(self[key])

    def changed(self, key: str) -> bool:
        return key in self.values and checksum(self.values[key]) != self._shown[key]

    def edited(self, key: str) -> str | None:
        """The answer, or `None` if its user left the field as it was."""
        return self[key] if self.changed(key) else None

    def check_against(self, form: "Form") -> None:
        """Refuses an edit that would overwrite one made while the form was open, or that would be dropped."""
        for field in form.inputs:
            now = checksum(field.value)
            if self.changed(field.key) and now not in (self._shown[field.key], checksum(self[field.key])):
                raise Refusal(
                    "Someone changed “{label}” while your form was open. It now reads:\n{text}",
                    label=field.label,
                    text=clip(_as_read(field), 600) or tr("(nothing)"),
                )
        if not self.typed.keys() <= {field.key for field in form.inputs}:
            raise Stale("The form has changed since you opened it, and has no place for some of your text.")


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[Input | Note]
    move: Callable[[Answers], Tagged] | None = None
    step: str = ""
    """A submission is stale unless the form, built again, has the same step."""
    of_table: bool = False
    """Whether it is about the table rather than the game, so that no pause or undo gets in its way."""
    then: Callable[[Any, Change[Any]], Awaitable[None]] | None = None
    """Given the Call, it replies to the move in place of the game's `MoveReplies`."""
    args: tuple[Any, ...] = ()
    """What it is built from on submitting, if that is more than its button gave."""
    save: Callable[[Answers], Awaitable[None]] | None = None
    """In place of `move`, for a free form. It replies too."""

    @property
    def inputs(self) -> list[Input]:
        return [field for field in self.fields if not isinstance(field, Note)]


def _as_read(field: Input) -> str:
    if isinstance(field, Box | Upload):
        return field.value
    return "\n".join(option.label for option in field.options if option.value in field.value.split("\n"))


def checksum(text: str) -> str:
    return f"{zlib.crc32(tidy(text, lines=True).encode()):x}"


def _leaves(components: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _leaves([part["component"]] if "component" in part else part.get("components", ()))
