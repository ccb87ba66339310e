"""Bringing the panel down, undoing, keeping a moment and ending."""

from typing import Any

import discord

from bot.engine import moves
from bot.engine.effect import Stale
from bot.engine.events import MomentKept
from bot.engine.seats import check_may_end
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.games.text import tidy
from bot.ui.address import to, to_move
from bot.ui.call import Call
from bot.ui.routes import Routes
from bot.ui.screen import DANGER, Button, Screen
from bot.ui.text import bold

routes = Routes()

_RECENT_MOVES = 100


@routes.handler("table.show")
async def show(call: Call) -> None:
    await call.bring_down(await call.table(ended=True))


@routes.handler("table.undo")
async def undo(call: Call) -> None:
    def intent(table: Table[Any]) -> Tagged:
        if call.address.table_id and call.address.undos != table.body.undos:
            raise Stale("A move has been undone since that menu was drawn.")
        return moves.Undo()

    await call.move((await call.table()).id, intent)


@routes.handler("table.end")
async def end(call: Call) -> None:
    table = await call.table()
    check_may_end(table, call.actor)
    question = (
        f"End this game of **{table.rules.name}** for everyone? Its record and keepsake are kept.\n"
        "This is final: it reveals the dice's seed, from which even hidden rolls can be worked out."
    )
    if untold := call.presenter(table).left_untold(table):
        question += f"\n⚠️ {untold}"
    buttons = [Button("End the game", to_move(table, moves.End()), DANGER), cancel("Keep playing")]
    await call.reply.private(Screen(question, rows=[buttons]))


def cancel(label: str) -> Button:
    return Button(label, to("table.cancel"))


@routes.handler("table.cancel")
async def cancelled(call: Call) -> None:
    await call.reply.view(Screen("Nothing was changed."))


async def keep_moment(call: Call, message: discord.Message) -> None:
    # `clean_content` turns mentions into names, which keeps other people's ids out of the record.
    table, text = await call.table(), tidy(message.clean_content, lines=True)
    if not text and message.author.id in table.users:
        raise Refusal("That message has no text to keep.")
    recent = await call.engine.log(table, table.version - _RECENT_MOVES)
    by_them = (entry for entry in recent if entry.author and entry.author.user_id == message.author.id)
    if any(MomentKept(text) in entry.events for entry in by_them):
        raise Refusal("That moment is in the game's record already.")
    change = await call.play(table.id, moves.KeepMoment(message.author.id, text))
    name = change.table.name_at(change.table.seats_of(message.author.id)[0])
    await call.reply.public(Screen(f"-# 📌 {bold(name)}'s words are kept for the story: {message.jump_url}"))
