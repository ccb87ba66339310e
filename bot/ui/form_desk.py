"""Opens forms, takes them back, and keeps what was typed when one is refused."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cachetools import TTLCache

from bot.engine.effect import Stale, in_play
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.ui import limits
from bot.ui.address import Address, UnknownAddress, to
from bot.ui.call import Call
from bot.ui.forms import Answers, Form, Modal
from bot.ui.routes import Route
from bot.ui.screen import PRIMARY, Button, Card, Download, Screen
from bot.ui.text import plain

EDIT_AGAIN = "again"
_KEPT_FOR = 30 * 60


@dataclass(frozen=True)
class _Draft:
    user_id: int
    address: Address
    values: Mapping[str, str]


class FormDesk:
    def __init__(self) -> None:
        self._drafts: TTLCache[int, _Draft] = TTLCache(512, _KEPT_FOR)

    async def open(self, call: Call, route: Route, restored: Mapping[str, str] | None = None) -> None:
        table, address = await call.table(), call.address
        form = _build(call, route, table)
        if address.step and address.step != form.step:
            raise Stale("The game has moved on since that button was drawn.")
        current = to(address.verb, table, *(form.args or address.args), step=form.step)
        if await call.reply.modal(Modal(form, current, restored or {})):
            return
        button = (
            self._again("Open form", call, restored) if restored else Button("Open form", current, PRIMARY)
        )
        await call.reply.private(Screen(f"**{plain(form.title)}** is ready for you.", rows=[[button]]))

    async def submit(self, call: Call, route: Route, answers: Answers) -> None:
        address, built = call.address, []

        def intent(table: Table[Any]) -> Tagged:
            form = _build(call, route, table)
            undone = table.body.undos != address.undos and not form.of_table
            if undone or form.step != address.step:
                raise Stale("The game moved on while your form was open.")
            answers.check_against(form)
            built.append(form)
            return form.move(answers)

        if address.table_id is None:
            raise UnknownAddress
        change = await call.play(address.table_id, intent)
        await (built[-1].then or Call.publish)(call, change)

    def refused(self, call: Call, answers: Answers, reason: str) -> Screen:
        """The refusal, with the text to copy in case the form cannot open again."""
        changed = {key: value for key, value in answers.values.items() if answers.changed(key)}
        screen = Screen(reason, rows=[[self._again("Edit again", call, changed)]])
        typed = "\n\n".join(answers.typed.values())
        if len(plain(typed)) > limits.BODY:
            return replace(screen, downloads=[Download("what-you-wrote.txt", typed.encode(errors="replace"))])
        return replace(screen, card=Card("What you wrote", plain(typed)) if typed else None)

    def draft(self, call: Call, key: Any) -> _Draft:
        draft = self._drafts.get(key) if isinstance(key, int) else None
        if draft is None or draft.user_id != call.actor.user_id:
            raise Refusal("I no longer hold that draft. Copy your text from above, and open the form afresh.")
        return draft

    def _again(self, label: str, call: Call, values: Mapping[str, str]) -> Button:
        self._drafts[call.interaction.id] = _Draft(call.actor.user_id, replace(call.address, step=""), values)
        return Button(label, to(EDIT_AGAIN, None, call.interaction.id), PRIMARY)


def _build(call: Call, route: Route, table: Table[Any]) -> Form:
    game = call.address.verb.partition(".")[0]
    if game not in ("table", call.presenter(table).prefix):
        raise UnknownAddress
    form: Form = route.function(table, call.actor, *route.checked(call.address.args))
    if not form.of_table:
        in_play(table)
    return form
