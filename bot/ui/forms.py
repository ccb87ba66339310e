"""Forms as plain data, and the answers that come back from them.

A form is built again when it is submitted, so nothing waits in memory and it outlives a restart.
Each field's id carries a checksum of what it showed, which tells what its user changed.
"""

import zlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import discord

from bot.engine.change import Change
from bot.games.protocol import Refusal, Tagged
from bot.games.text import PHRASE_LIMIT, tidy
from bot.ui import limits
from bot.ui.address import Address
from bot.ui.screen import Option
from bot.ui.text import clip
from bot.ui.wire import option

if TYPE_CHECKING:
    from bot.ui.call import Call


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
            key, _, self._shown[key] = leaf["custom_id"].partition("~")
            self.values[key] = "\n".join(leaf["values"]) if "values" in leaf else leaf.get("value") or ""
            if "values" not in leaf and self.changed(key) and self[key]:
                self.typed[key] = self.values[key]

    def __getitem__(self, key: str) -> str:
        return tidy(self.values.get(key, ""), lines=True)

    def lines(self, key: str) -> tuple[str, ...]:
        return tuple(line for line in self[key].splitlines() if line)

    def number(self, key: str) -> int:
        if not self[key].isdecimal() or len(self[key]) > 18:
            raise Refusal(f"“{clip(self[key], 30)}” is not a whole number.")
        return int(self[key])

    def changed(self, key: str) -> bool:
        return key in self.values and _checksum(self.values[key]) != self._shown[key]

    def edited(self, key: str) -> str | None:
        """The answer, or `None` if its user left the field as it was."""
        return self[key] if self.changed(key) else None

    def check_against(self, form: "Form") -> None:
        """Refuses an edit that would overwrite one made while the form was open."""
        for field in form.inputs:
            now = _checksum(field.value)
            if self.changed(field.key) and now not in (self._shown[field.key], _checksum(self[field.key])):
                raise Refusal(
                    f"Someone changed “{field.label}” while your form was open. It now reads:\n"
                    f"{clip(field.value, 600) or '(nothing)'}"
                )


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[Box | Pick | Note]
    move: Callable[[Answers], Tagged]
    step: str = ""
    """A submission is stale unless the form, built again, has the same step."""
    of_table: bool = False
    """Whether it is about the table rather than the game, so that no pause or undo gets in its way."""
    then: Callable[["Call", Change[Any]], Awaitable[None]] | None = None
    """Replies to the move. By default it is published."""
    args: tuple[Any, ...] = ()
    """What it is built from on submitting, if that is more than its button gave."""

    @property
    def inputs(self) -> list[Box | Pick]:
        return [field for field in self.fields if not isinstance(field, Note)]


class Modal(discord.ui.Modal):
    """Stopped from the start, so that the library never stores it."""

    def __init__(self, form: Form, address: Address, restored: Mapping[str, str]) -> None:
        super().__init__(title=clip(form.title, limits.FORM_LABEL), custom_id=str(address))
        self._parts = [_component(field, restored) for field in form.fields]
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._parts


def _checksum(text: str) -> str:
    return f"{zlib.crc32(tidy(text, lines=True).encode()):x}"


def _leaves(components: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _leaves([part["component"]] if "component" in part else part.get("components", ()))


def _component(field: Box | Pick | Note, restored: Mapping[str, str]) -> dict[str, Any]:
    if isinstance(field, Note):
        return {"type": 10, "content": clip(field.text, limits.FORM_TEXT)}
    value = restored.get(field.key, field.value)
    control = _box(field, value) if isinstance(field, Box) else _pick(field, value)
    control |= {"custom_id": f"{field.key}~{_checksum(field.value)}", "required": field.required}
    hint = {"description": clip(field.hint, limits.OPTION)} if field.hint else {}
    return {"type": 18, "label": clip(field.label, limits.FORM_LABEL), "component": control} | hint


def _box(box: Box, value: str) -> dict[str, Any]:
    control: dict[str, Any] = {"type": 4, "style": 2 if box.long else 1, "max_length": box.limit}
    if value:
        control["value"] = value[: box.limit]
    if box.example:
        control["placeholder"] = clip(box.example, limits.PLACEHOLDER)
    return control


def _pick(pick: Pick, value: str) -> dict[str, Any]:
    chosen = value.split("\n")
    return {
        "type": 3,
        "options": [option(choice) | {"default": choice.value in chosen} for choice in pick.options],
        "min_values": int(pick.required),
        "max_values": min(pick.most, len(pick.options)),
    }
