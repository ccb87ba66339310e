"""The parts of a `Screen` as the JSON that Discord is sent, and their size in bytes."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from bot.ui.message import limits
from bot.ui.message.screen import Button, Card, Chooser, Field, Menu, Option, Picker, Picture, Row
from bot.ui.message.text import as_label, clip

Json = dict[str, Any]

MENU_PREFIX = "menu"
"""A `Menu`'s own id says nothing: each option's value is an address."""


def size(value: object) -> int:
    return len(to_json(value))


def fitting(text: str, limit: int, room: int) -> int:
    """How many characters of `text`, up to `limit`, are sure to fit in `room` bytes."""
    while (taken := size(text[:limit])) > room:
        limit = min(limit, len(text)) * room // taken
    return limit


def clip_to_bytes(text: str, room: int) -> str:
    return text if size(text) <= room else clip(text, fitting(text, len(text), room - size("…")))


def embed(card: Card) -> Json:
    parts = {
        "title": card.title,
        "description": card.body,
        "fields": [field(each) for each in card.fields],
        "footer": card.footer and {"text": card.footer},
    }
    colour = {} if card.colour is None else {"color": card.colour}
    return {"type": "rich"} | colour | {key: part for key, part in parts.items() if part}


def field(shown: Field) -> Json:
    return {"name": shown.name, "value": shown.value, "inline": shown.inline}


def alt_text(picture: Picture) -> str:
    return clip_to_bytes(as_label(picture.alt, limits.ALT_TEXT), limits.ALT_TEXT)


def is_described_whole(picture: Picture) -> bool:
    return size(as_label(picture.alt, limits.BODY)) <= limits.ALT_TEXT


def components(rows: Sequence[Row]) -> list[Json]:
    return [{"type": 1, "components": _row(row, index)} for index, row in enumerate(rows) if row]


def _row(row: Row, index: int) -> list[Json]:
    if isinstance(row, Menu):
        options = [_option(b, str(b.address)) | _emoji(b) for b in row.options]
        return [_select(f"{MENU_PREFIX}{index}", row.placeholder, options, 1)]
    if isinstance(row, Chooser):
        options = [_option(option, option.value) for option in row.options]
        return [_select(str(row.address), row.placeholder, options, row.most)]
    if isinstance(row, Picker):
        return [_picker(row)]
    return [_button(button) for button in row]


def _button(button: Button) -> Json:
    return {
        "type": 2,
        "style": button.style.value,
        "label": as_label(button.label, limits.LABEL),
        "custom_id": str(button.address),
        "disabled": button.disabled,
    } | _emoji(button)


def _select(custom_id: str, placeholder: str, options: list[Json], most: int) -> Json:
    return {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": as_label(placeholder, limits.PLACEHOLDER),
        "options": options,
        "min_values": 1,
        "max_values": min(most, len(options)),
    }


def _picker(picker: Picker) -> Json:
    optional = {
        "channel_types": [kind.value for kind in picker.channel_types],
        "default_values": [{"id": str(id_), "type": picker.kind} for id_ in picker.chosen],
    }
    return {
        "type": 8 if picker.kind == "channel" else 6,
        "custom_id": str(picker.address),
        "placeholder": as_label(picker.placeholder, limits.PLACEHOLDER),
        "min_values": picker.least,
        "max_values": picker.most,
    } | {key: part for key, part in optional.items() if part}


def _option(choice: Button | Option, value: str) -> Json:
    hint = {"description": as_label(choice.hint, limits.OPTION)} if choice.hint else {}
    return {"label": as_label(choice.label, limits.OPTION), "value": value} | hint


def _emoji(button: Button) -> Json:
    return {"emoji": {"name": button.emoji}} if button.emoji else {}
