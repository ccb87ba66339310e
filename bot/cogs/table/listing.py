"""The caller's own games, wherever they are, and a moderator's list of their server's."""

from typing import Any

from bot.cogs.story.keepsake import send_keepsake
from bot.cogs.story.words import EXPIRES
from bot.cogs.table.access import check_readable, is_deleted, sees_channel
from bot.cogs.table.data import files
from bot.engine.table import Table
from bot.engine.view import has_held_seat, last_move
from bot.games.protocol import Refusal
from bot.language import listed
from bot.store.queries.listing import ListingStore, TableSummary
from bot.store.queries.reminders import ReminderStore
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Menu, Row, Screen
from bot.ui.message.text import plain
from bot.ui.outgoing.channel import link

routes = Routes()

_GAMES_A_PAGE = 6
_SERVER_GAMES_A_PAGE = 12
_NAMES_SHOWN = 3
_DELETED = "🚫 Its channel has been deleted"
_IMPORTED = "Someone has imported a game that holds words of yours."
_UNREADABLE = "⚠️ I cannot read this game. The bot's host can find out why."


@routes.handler("table.list")
async def show(call: Call, page: int = 0) -> None:
    games = await games_of(call)
    of_server: list[Row] = (
        [[Button("This server's games", to("table.server"))]] if call.actor.moderator else []
    )
    if not games:
        commands = listed((f"`{p.start_command}`" for p in call.services.presenters.values()), "or")
        await call.reply.view(Screen(f"You have no games yet. Start one with {commands}.", rows=of_server))
        return
    shown, turner = one_page(
        list(enumerate(games, 1)), page, lambda n: to("table.list", None, n), _GAMES_A_PAGE
    )
    told = [await _entry(call, number, game) for number, game in shown]
    card = Card("Your games", "\n\n".join(text for text, _ in told))
    menus = _menu("Choose what to do with a game…", [option for _, options in told for option in options])
    await call.reply.view(
        Screen(
            "These are your games, with those that wait on you first.",
            card=card,
            rows=[*menus, *turner, *of_server],
        )
    )


@routes.handler("table.server")
async def show_server(call: Call, page: int = 0) -> None:
    """Where the games are and how they stand. It unseals nothing, so it cannot show their contents."""
    if not (call.actor.moderator and call.actor.guild_id):
        raise Refusal("Only a member with Manage Channels can list a server's games.")
    games = list(enumerate(await ListingStore(call.engine.database).in_server(call.actor.guild_id), 1))
    shown, turner = one_page(games, page, lambda n: to("table.server", None, n), _SERVER_GAMES_A_PAGE)
    lines, endings = [], []
    for number, game in shown:
        deleted = await _is_deleted(call, game)
        place = _DELETED if deleted else f"<#{game.channel_id}>"
        status = "Finished" if game.ended else "Running"
        lines.append(f"**{number}. {_name(call, game)}**\n{place} · {status} · {_last_move(game.updated_at)}")
        endings += _ending(number, game) if deleted else []
    card = Card("This server's games", "\n\n".join(lines) or "Nobody has started a game in this server.")
    await call.reply.view(
        Screen(
            "This list shows where each game is, and nothing that is in it.",
            card=card,
            rows=[*_menu("End…", endings), *turner],
        )
    )


@routes.handler("table.copy")
async def copy(call: Call, table_id: int, what: str) -> None:
    """Works from any channel, since the game's own may be deleted or hold a newer game."""
    table = await call.engine.load(table_id) if 0 < table_id < 2**63 else None
    if table is None or not await has_held_seat(call.engine, table, call.actor.user_id):
        raise Refusal("That is not one of your games. /table list shows them.")
    await call.stories.presence.note_use(table, call.actor.at)
    if what == "Export":
        await files.send_export(call, table)
    else:
        await check_readable(call, table)
        await send_keepsake(call, table)


async def games_of(call: Call) -> list[TableSummary]:
    """Those at which the caller has a seat, those at which they once had, and imports of their words."""
    store, user_id = ListingStore(call.engine.database), call.actor.user_id
    games = await store.seated_at(user_id)
    for game in await store.moved_at(user_id):
        table = None if game in games else await _readable(call, game)
        if table and await last_move(call.engine, table, user_id):
            games.append(game)
    return list(dict.fromkeys([*games, *await store.written_at(user_id)]))


async def _entry(call: Call, number: int, game: TableSummary) -> tuple[str, list[Button]]:
    """A game's lines in the list, and its options in the menu."""
    table = await _readable(call, game)
    if table is None:
        return f"**{number}. {_name(call, game)}**\n{_UNREADABLE}", _ending(number, game)
    deleted, seated = await _is_deleted(call, game), call.actor.user_id in table.users
    title, when, out_of_sight = _title(call, table), _last_move(table.updated_at), False
    if not await sees_channel(call, table):
        last = await last_move(call.engine, table, call.actor.user_id)
        if not (seated or last):
            return f"**{number}. {table.rules.name}**\n{_IMPORTED}", [
                _own_posts(number, table, table.rules.name)
            ]
        if out_of_sight := last is None or last.version < table.version:
            title, when = table.rules.name, f"your last move <t:{last.at}:R>" if last else "no move of yours"
    options = [
        Button(f"{number}. {what}", to("table.copy", None, table.id, what), hint=title)
        for what in ("Keepsake", "Export")
    ]
    options.append(_own_posts(number, table, title))
    if deleted:
        status, options = f"{_DELETED} · {when}", [*options, *(_ending(number, game) if seated else [])]
    elif seated and out_of_sight and call.services.client.get_guild(game.guild_id or 0):
        status = f"I cannot confirm that you can see its channel · {when}"
    else:
        panel = link(table.guild_id, table.channel_id, table.panel_id)
        status = f"{_status(call, table) if seated else 'You have left'} · {when} · [Go there]({panel})"
    if expiry := await call.stories.presence.expiry(table):
        status += "\n" + EXPIRES(at=expiry)
    return f"**{number}. {plain(title)}**\n{status}", options


def _own_posts(number: int, table: Table[Any], title: str) -> Button:
    return Button(f"{number}. Yes or no to keeping my posts", to("table.story", table), hint=title)


async def _readable(call: Call, game: TableSummary) -> Table[Any] | None:
    """One game that is damaged, or in a newer format, must not hide the others."""
    try:
        return await call.engine.load(game.id)
    except Refusal:
        return None


async def _is_deleted(call: Call, game: TableSummary) -> bool:
    deleted = await is_deleted(call.services.client, game.guild_id, game.channel_id)
    if deleted and not game.ended:
        await ReminderStore(call.engine.database).stop_waiting(game.id)
    return deleted


def _ending(number: int, game: TableSummary) -> list[Button]:
    return [] if game.ended else [Button(f"{number}. End the game", to("table.end_unseen", None, game.id))]


def _menu(placeholder: str, options: list[Button]) -> list[Row]:
    return [Menu(placeholder, options)] if options else []


def _name(call: Call, game: TableSummary) -> str:
    return call.engine.games[game.game].name


def _last_move(at: int) -> str:
    return f"last move <t:{at}:R>"


def _title(call: Call, table: Table[Any]) -> str:
    names = {s.user_id: s.name for s in table.body.sitters if s.user_id not in (None, call.actor.user_id)}
    others = list(names.values())
    if len(others) > _NAMES_SHOWN:
        others[_NAMES_SHOWN - 1 :] = [f"{len(others) - _NAMES_SHOWN + 1} others"]
    return f"{table.rules.name} with {listed(others)}" if others else table.rules.name


def _status(call: Call, table: Table[Any]) -> str:
    if table.ended:
        return "Finished"
    if table.paused:
        return "⏸️ Paused"
    return "👉 **Waiting for you**" if call.actor.user_id in table.awaited_users else "Waiting for others"
