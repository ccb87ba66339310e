"""The caller's own games, wherever they are."""

from typing import Any, Literal

from bot.cogs.story.keepsake import send_keepsake
from bot.cogs.story.words import EXPIRES
from bot.cogs.table import invitations
from bot.cogs.table.access import check_readable, is_deleted, is_in_server, sees_channel, speak_if_here
from bot.cogs.table.data import files
from bot.cogs.table.moderating import is_moderator
from bot.engine.table import Table
from bot.engine.view import has_held_seat, last_move
from bot.games.protocol import Refusal
from bot.language import Either, Text, tr, trc, trn
from bot.store.queries.listing import ListingStore, TableSummary
from bot.store.queries.reminders import ReminderStore
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Menu, Row, Screen, rows_of
from bot.ui.message.text import plain
from bot.ui.outgoing.channel import link

routes = Routes()

_GAMES_A_PAGE = 6
_NAMES_SHOWN = 3
DELETED = Text("🚫 Its channel has been deleted")
FINISHED = Text("Finished")
UNREADABLE = Text("I cannot read this game. The bot's host can find out why.")


@routes.handler("table.list")
async def show(call: Call, page: int = 0) -> None:
    games = await games_of(call)
    moderators = [Button(tr("This server's games"), to("table.server"))] if is_moderator(call) else []
    of_server = rows_of([*await invitations.buttons(call), *moderators])
    if not games:
        commands = Either(f"`{command}`" for command in call.services.start_commands)
        text = tr("You have no games yet. Start one with {commands}.", commands=commands)
        await call.reply.view(Screen(text, rows=of_server))
        return
    shown, page_buttons = one_page(
        list(enumerate(games, 1)), page, lambda n: to("table.list", None, n), _GAMES_A_PAGE
    )
    entries = [await _entry(call, number, game) for number, game in shown]
    card = Card(tr("Your games"), "\n\n".join(text for text, _ in entries))
    menus = menu_if_any(
        tr("Choose what to do with a game…"), [option for _, options in entries for option in options]
    )
    await call.reply.view(
        Screen(
            tr("These are your games, with those that wait on you first."),
            card=card,
            rows=[*menus, *page_buttons, *of_server],
        )
    )


@routes.handler("table.download")
async def download(call: Call, table_id: int, what: Literal["export", "keepsake", "dice", "print"]) -> None:
    """Works from any channel, since the game's own may be deleted or hold a newer game."""
    table = await call.engine.load(table_id) if 0 < table_id < 2**63 else None
    if table is None or not await has_held_seat(call.engine, table, call.actor.user_id):
        raise Refusal("That is not one of your games. /table list shows them.")
    speak_if_here(call, table)
    await call.stories.presence.note_use(table, call.actor.at)
    if what == "export":
        await files.send_export(call, table)
    else:
        await check_readable(call, table)
        await send_keepsake(call, table, "story" if what == "keepsake" else what)


async def games_of(call: Call) -> list[TableSummary]:
    """Those at which the caller has a seat, those at which they once had, and imports of their words."""
    store, user_id = ListingStore(call.engine.database), call.actor.user_id
    games = await store.seated_at(user_id)
    for game in await store.moved_at(user_id):
        table = None if game in games else await readable(call, game)
        if table and await last_move(call.engine, table, user_id):
            games.append(game)
    return list(dict.fromkeys([*games, *await store.written_at(user_id)]))


async def _entry(call: Call, number: int, game: TableSummary) -> tuple[str, list[Button]]:
    """A game's lines in the list, and its options in the menu."""
    table = await readable(call, game)
    if table is None:
        return f"**{number}. {game_name(call, game)}**\n⚠️ {UNREADABLE}", end_option(number, game)
    deleted, seated = await channel_is_gone(call, game), call.actor.user_id in table.users
    title, when, out_of_sight = _title(call, table), last_moved(table.updated_at), False
    if not await sees_channel(call, table):
        last = await last_move(call.engine, table, call.actor.user_id)
        if not (seated or last):
            name, imported = table.rules.name, tr("Someone has imported a game that holds words of yours.")
            return f"**{number}. {name}**\n{imported}", [_own_posts(number, table, name)]
        if out_of_sight := last is None or last.version < table.version:
            title = table.rules.name
            when = tr("your last move {when}", when=f"<t:{last.at}:R>") if last else tr("no move of yours")
    options = [
        Button(f"{number}. {label}", to("table.download", None, table.id, what), hint=title)
        for what, label in (("keepsake", tr("Keepsake")), ("export", trc("button", "Export")))
    ]
    options.append(_own_posts(number, table, title))
    if deleted:
        status, options = f"{DELETED} · {when}", [*options, *(end_option(number, game) if seated else [])]
    elif seated and out_of_sight and is_in_server(call.services.client, game.guild_id):
        status = tr("I cannot confirm that you can see its channel") + f" · {when}"
    else:
        panel = link(table.guild_id, table.channel_id, table.panel_id)
        standing, go = _status(call, table) if seated else tr("You have left"), tr("Go there")
        status = f"{standing} · {when} · [{go}]({panel})"
    if expiry := await call.stories.presence.expiry(table):
        status += "\n" + EXPIRES(at=expiry)
    return f"**{number}. {plain(title)}**\n{status}", options


def _own_posts(number: int, table: Table[Any], title: str) -> Button:
    return Button(f"{number}. " + tr("Yes or no to keeping my posts"), to("table.story", table), hint=title)


async def readable(call: Call, game: TableSummary) -> Table[Any] | None:
    """One game that is damaged, or in a newer format, must not hide the others."""
    try:
        return await call.engine.load(game.id)
    except Refusal:
        return None


async def channel_is_gone(call: Call, game: TableSummary) -> bool:
    deleted = await is_deleted(call.services.client, game.guild_id, game.channel_id)
    if deleted and not game.ended:
        await ReminderStore(call.engine.database).stop_waiting(game.id)
    return deleted


def end_option(number: int, game: TableSummary) -> list[Button]:
    label = f"{number}. " + tr("End the game")
    return [] if game.ended else [Button(label, to("table.end_without_panel", None, game.id))]


def menu_if_any(placeholder: str, options: list[Button]) -> list[Row]:
    return [Menu(placeholder, options)] if options else []


def game_name(call: Call, game: TableSummary) -> str:
    return call.engine.games[game.game].name


def last_moved(at: int) -> str:
    return tr("last move {when}", when=f"<t:{at}:R>")


def first_few(names: list[str], most: int) -> list[str]:
    rest = len(names) - most + 1
    return [*names[: most - 1], trn("{n} other", "{n} others", rest)] if rest > 1 else names


def _title(call: Call, table: Table[Any]) -> str:
    names = {s.user_id: s.name for s in table.body.sitters if s.user_id not in (None, call.actor.user_id)}
    others = first_few(list(names.values()), _NAMES_SHOWN)
    return tr("{game} with {players}", game=table.rules.name, players=others) if others else table.rules.name


def _status(call: Call, table: Table[Any]) -> str:
    if table.ended:
        return FINISHED()
    if table.paused:
        return "⏸️ " + tr("Paused")
    if call.actor.user_id in table.awaited_users:
        return "👉 " + tr("**Waiting for you**")
    return tr("Waiting for others")
