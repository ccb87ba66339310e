"""Plays one player's part in a sample, naming buttons and fields by the labels that a person sees."""

from collections.abc import Mapping
from typing import Any

import discord
from simcord import InteractionResult

from bot.practice import actions
from bot.practice.guild import Viewer

Answers = Mapping[str, str]
"""For a form that opens. A field goes by the start of its label, and a choice by a part of its own."""


class Script(Viewer):
    async def type(self, text: str, answers: Answers | None = None) -> None:
        await self._finish(await actions.send(self, actions.Sent({"text": [text]})), answers)

    async def press(self, label: str, answers: Answers | None = None) -> None:
        """Presses the newest button or menu option whose label holds `label`."""
        for message in reversed(self.messages()):
            for item in actions.controls(message).values():
                if options := [o for o in getattr(item, "options", ()) if label in o.label]:
                    result = await self.player.select(message, [options[0].value], custom_id=item.custom_id)
                    return await self._finish(result, answers)
                if label in getattr(item, "label", ""):
                    result = await self.player.click(message, custom_id=item.custom_id)
                    return await self._finish(result, answers)
        raise LookupError(f"{self.player.name} sees nothing labelled {label!r}.")

    async def _finish(self, result: InteractionResult | None, answers: Answers | None) -> None:
        if answers is not None:
            if not result or not result.modal:
                raise LookupError(f"No form opened for {list(answers)}.")
            await self.player.submit_modal(result, _values(result.modal, answers))
        await self.guild.env.advance_time(1)  # The book puts chat and moves in order by their times.


def _values(modal: dict[str, Any], answers: Answers) -> dict[str, Any]:
    values: dict[str, Any] = {}
    left = dict(answers)
    for field in modal["components"]:
        if control := field.get("component"):
            answer = next((left.pop(label) for label in list(left) if field["label"].startswith(label)), None)
            if control["type"] == discord.ComponentType.file_upload.value:
                continue
            if "options" not in control:
                values[control["custom_id"]] = answer or control.get("value") or ""
            elif answer:
                picked = next(option for option in control["options"] if answer in option["label"])
                values[control["custom_id"]] = [picked["value"]]
            else:
                values[control["custom_id"]] = [o["value"] for o in control["options"] if o.get("default")]
    if left:
        raise LookupError(f"The form {modal['title']!r} has no fields for {list(left)}.")
    return values
