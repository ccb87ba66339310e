"""What is stored about the caller: told, handed over, and deleted."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

from bot.cogs.table import files
from bot.cogs.table.play import cancel
from bot.engine.archive import as_file, exported
from bot.engine.change import Change
from bot.engine.erasure import erase_from
from bot.engine.formats import formats
from bot.engine.sight import log_seen, viewpoint
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.store.errors import Conflict, StorageError
from bot.store.people import PeopleStore
from bot.store.retention import DAY, GAMES_KEPT_FOR, ROLLS_KEPT_FOR
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.channel import Channel
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.frame import framed
from bot.ui.routes import Routes
from bot.ui.screen import DANGER, Button, Card, Download, Field, Screen
from bot.ui.text import count, plain

log = logging.getLogger(__name__)
routes = Routes()

_STORED = (
    "Your Discord id and display name at each table where you play, what you write in my forms and "
    "commands, your moves and rolls, and any message of yours that a player keeps from its menu. "
    "I read no other chat."
)
_KEPT = (
    f"Games: until you delete them, or {GAMES_KEPT_FOR // DAY} days after I am removed from their server. "
    f"In a server that I am not in, a game goes after {GAMES_KEPT_FOR // DAY} days without a move. "
    f"Free rolls: {ROLLS_KEPT_FOR // DAY} days."
)
_NO_CONTACT = "The host has given no contact. A server's admins can tell you who added me."
_WARNING = (
    "**Delete everything I hold about you, in every server?** This cannot be undone.\n"
    "• A Breaking the Ice game is joint writing, so each of yours goes whole, for your partner too.\n"
    "• At a Two Dice table, your characters, words and id go. The others play on.\n"
    "• Your free rolls go.\n"
    "Messages already posted in Discord, and files that players have downloaded, stay."
)
_GONE = Screen("This game was erased at a player's request.")


async def show(call: Call) -> None:
    contact = plain(call.services.settings.operator_contact) or _NO_CONTACT
    fields = [
        Field("What I store", _STORED),
        Field("For how long", _KEPT),
        Field("Who runs this bot", contact),
    ]
    buttons = [
        Button("Send me my data", to("privacy.send")),
        Button("Delete my data…", to("privacy.ask"), DANGER),
    ]
    await call.reply.private(Screen(card=Card("Privacy", fields=fields), rows=[buttons]))


@routes.handler("privacy.send")
async def send(call: Call) -> None:
    people, user_id = PeopleStore(call.engine.database), call.actor.user_id
    data = {
        "user_id": str(user_id),
        "tables": [await _share_of(call, table) for table in await _tables(call)],
        "free_rolls": [
            {"at": roll.created_at, "server_id": _id(roll.guild_id), "roll": json.loads(roll.body)}
            for roll in await people.free_rolls(user_id)
        ],
    }
    summary = (
        f"Your data: {count(len(data['tables']), 'game')} and {count(len(data['free_rolls']), 'free roll')}."
    )
    file = await asyncio.to_thread(as_file, "my-tableside-data", data, files.room(call))
    await files.send_file(call, summary, Download(*file))


@routes.handler("privacy.ask")
async def ask(call: Call) -> None:
    buttons = [Button("Delete it all", to("privacy.delete"), DANGER), cancel("Keep it")]
    await call.reply.private(Screen(_WARNING, rows=[buttons]))


@routes.handler("privacy.delete")
async def delete(call: Call) -> None:
    people, tables = PeopleStore(call.engine.database), await _tables(call)
    try:
        left = [await erase_from(call.engine, table.id, call.actor) for table in tables]
        rolls = await people.delete_free_rolls(call.actor.user_id)
        if tables or rolls:
            await people.scour()
    except (StorageError, Conflict) as error:
        log.warning("A deletion stopped part of the way: %s", error)
        raise Refusal(
            "My storage failed part of the way through. Press the button again to finish."
        ) from None
    done = f"Deleted: your part in {count(len(tables), 'game')}, and {count(rolls, 'free roll')}."
    await call.reply.view(Screen(f"{done} I hold nothing about you now."))
    for before, change in zip(tables, left, strict=True):
        await _redraw(call, before, change)


async def _tables(call: Call) -> list[Table[Any]]:
    ids = await PeopleStore(call.engine.database).known_at(call.actor.user_id)
    return [table for table_id in ids if (table := await call.engine.load(table_id))]


async def _share_of(call: Call, table: Table[Any]) -> dict[str, Any]:
    """A player gets the game as they may see it. Someone who has left gets their own moves."""
    user_id, entries = call.actor.user_id, await call.engine.log(table, last=table.version)
    place = {"server_id": _id(table.guild_id), "channel_id": _id(table.channel_id)}
    if (seat := viewpoint(table, user_id)) is not None:
        game = await asyncio.to_thread(exported, table, entries, seat)
        return place | {"remind_after": table.body.sitters[seat].remind_after, "export": game}
    own = [
        (entry, entry.author.seat) for entry in entries if entry.author and entry.author.user_id == user_id
    ]
    seen = [seen for entry, held in own for seen in log_seen(table, [entry], held)]
    return place | {"game": table.rules.key, "moves": [formats(table.rules).entry_data(e) for e in seen]}


async def _redraw(call: Call, before: Table[Any], change: Change[Any] | None) -> None:
    """Best effort: takes the erased words off the live panel too, and tells what their going decided."""
    if not (before.panel_id and call.services.client.get_guild(before.guild_id or 0)):
        return
    presenter, channel = call.presenter(before), Channel(call.services.client, before.channel_id)
    screen = framed(presenter, change.table, presenter.panel(change.table)) if change else _GONE
    with suppress(*DISCORD_FAILURES):
        await channel.edit(before.panel_id, screen)
        for record in presenter.records(change) if change and not before.ended else ():
            await channel.public(record.screen)


def _id(number: int | None) -> str | None:
    return None if number is None else str(number)
