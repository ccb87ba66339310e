"""A `Form` as discord.py's modal."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.ui.message import limits, wire
from bot.ui.message.address import Address
from bot.ui.message.forms import Box, Checks, Form, Input, Note, Pick, Upload, checksum
from bot.ui.message.text import as_label, clip

_FRAME = 350
"""Bytes: a form's keys, its id and its title."""


def modal_of(form: Form, address: Address, restored: Mapping[str, str], interaction_id: int) -> ui.Modal:
    """Each opening has ids of its own. A phone that has seen them before shows what the form held then."""
    opening = f"{zlib.crc32(interaction_id.to_bytes(8)):08x}"
    modal = ui.Modal(title=as_label(form.title, limits.FORM_LABEL), custom_id=address.marked(opening))
    for field in form.fields:
        modal.add_item(_item(field, restored, opening))
    modal.stop()  # So that the library never stores it: the router answers every form.
    return modal


def fit_in_a_form(fields: Sequence[Input | Note]) -> bool:
    """A form fails at the same size in bytes as a message does."""
    parts = [_item(field, {}, "0" * 8).to_component_dict() for field in fields]
    return wire.size(parts) <= limits.MESSAGE_BYTES - _FRAME


def _item(field: Input | Note, restored: Mapping[str, str], opening: str) -> ui.Item[Any]:
    if isinstance(field, Note):
        return ui.TextDisplay(clip(field.text, limits.FORM_TEXT))
    custom_id, value = f"{field.key}~{checksum(field.value)}~{opening}", restored.get(field.key, field.value)
    return ui.Label(
        text=as_label(field.label, limits.FORM_LABEL),
        description=as_label(field.hint, limits.OPTION) or None,
        component=_control(field, custom_id, value),
    )


def _control(field: Input, custom_id: str, value: str) -> ui.Item[Any]:
    match field:
        case Box():
            return _box(field, custom_id, value)
        case Pick():
            return _pick(field, custom_id, value)
        case Checks():
            options = [discord.CheckboxGroupOption(**each) for each in _options(field, value)]
            return ui.CheckboxGroup(
                custom_id=custom_id, options=options, min_values=0, max_values=len(options), required=False
            )
        case Upload():
            return ui.FileUpload(custom_id=custom_id, min_values=0, max_values=1, required=False)


def _box(box: Box, custom_id: str, value: str) -> ui.Item[Any]:
    return ui.TextInput(
        custom_id=custom_id,
        style=discord.TextStyle.long if box.long else discord.TextStyle.short,
        default=value[: box.limit] or None,
        placeholder=as_label(box.example, limits.PLACEHOLDER) or None,
        required=box.required,
        max_length=box.limit,
    )


def _options(field: Pick | Checks, value: str) -> list[dict[str, Any]]:
    return [
        {
            "label": as_label(option.label, limits.OPTION),
            "value": option.value,
            "description": as_label(option.hint, limits.OPTION) or None,
            "default": option.value in value.split("\n"),
        }
        for option in field.options
    ]


def _pick(pick: Pick, custom_id: str, value: str) -> ui.Item[Any]:
    options = [discord.SelectOption(**each) for each in _options(pick, value)]
    most = min(pick.most, len(options))
    return ui.Select(
        custom_id=custom_id,
        options=options,
        min_values=int(pick.required),
        max_values=most,
        required=pick.required,
    )
