"""The caller's own games, wherever they are."""

from typing import Any

from bot.cogs.table import files
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.store.people import PeopleStore
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.channel import link
from bot.ui.paging import page_turner
from bot.ui.routes import Routes
from bot.ui.screen import Button, Card, Menu, Row, Screen
from bot.ui.text import listed, plain

routes = Routes()

_GAMES_A_PAGE = 6
_NAMES_SHOWN = 3


@routes.handler("table.list")
async def show(call: Call, page: int = 0) -> None:
    ids = await PeopleStore(call.engine.database).seated_at(call.actor.user_id)
    if not ids:
        raise Refusal("You have no games yet. Start one with /date start or /adventure start.")
    total = -(-len(ids) // _GAMES_A_PAGE)
    page = min(max(page, 0), total - 1)
    first = page * _GAMES_A_PAGE
    loaded = [await call.engine.load(table_id) for table_id in ids[first : first + _GAMES_A_PAGE]]
    games = list(enumerate(filter(None, loaded), first + 1))
    copies = [
        Button(f"{number}. {what}", to("table.copy", None, table.id, what), hint=_title(call, table))
        for number, table in games
        for what in ("Keepsake", "Export")
    ]
    rows: list[Row] = [Menu("Download…", copies)]
    if total > 1:
        rows.append(page_turner(page, total, lambda number: to("table.list", None, number)))
    body = "\n\n".join(f"**{n}. {plain(_title(call, table))}**\n{_status(call, table)}" for n, table in games)
    await call.reply.view(Screen(card=Card("Your games", body), rows=rows))


@routes.handler("table.copy")
async def copy(call: Call, table_id: int, what: str) -> None:
    """Works from any channel, since the game's own may be deleted or hold a newer game."""
    table = await call.engine.load(table_id) if 0 < table_id < 2**63 else None
    if table is None or call.actor.user_id not in table.users:
        raise Refusal("That is not one of your games. /table list shows them.")
    await (files.send_export if what == "Export" else files.send_keepsake)(call, table)


def _title(call: Call, table: Table[Any]) -> str:
    others = list(
        {
            s.user_id: s.name for s in table.body.sitters if s.user_id not in (None, call.actor.user_id)
        }.values()
    )
    if len(others) > _NAMES_SHOWN:
        others[_NAMES_SHOWN - 1 :] = [f"{len(others) - _NAMES_SHOWN + 1} others"]
    return f"{table.rules.name} with {listed(others)}" if others else table.rules.name


def _status(call: Call, table: Table[Any]) -> str:
    status = "Waiting for others"
    if table.ended:
        status = "Finished"
    elif table.paused:
        status = "⏸️ Paused"
    elif call.actor.user_id in table.awaited_users:
        status = "👉 **Waiting for you**"
    panel = link(table.guild_id, table.channel_id, table.panel_id)
    return f"{status} · last move <t:{table.updated_at}:R> · [Go there]({panel})"
