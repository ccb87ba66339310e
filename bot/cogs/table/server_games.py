"""A moderator's list of their server's games: where each is, who plays it and whether anyone still does."""

from bot.cogs.table import listing
from bot.cogs.table.moderating import DEAD_AFTER_DAYS, Standing, days_idle, is_moderator, standing_at
from bot.games.protocol import Refusal
from bot.language import tr, trc, trn
from bot.store.queries.listing import ListingStore, TableSummary
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Row, Screen
from bot.ui.message.text import plain

routes = Routes()

_GAMES_A_PAGE = 6
_NAMES_SHOWN = 8


@routes.handler("table.server")
async def show_server(call: Call, page: int = 0) -> None:
    if not (is_moderator(call) and call.actor.guild_id):
        raise Refusal("Only a member with Manage Channels or Manage Server can list a server's games.")
    games = await ListingStore(call.engine.database).in_server(call.actor.guild_id)
    idle = await days_idle(call, call.actor.guild_id)
    games.sort(key=lambda game: -idle.get(game.id, -1))
    games = await _hidden_last(call, games, (max(page, 0) + 1) * _GAMES_A_PAGE)
    shown, page_buttons = one_page(
        list(enumerate(games, 1)), page, lambda n: to("table.server", None, n), _GAMES_A_PAGE
    )
    entries = [await _entry(call, number, game, idle.get(game.id, 0)) for number, game in shown]
    body = "\n\n".join(text for text, _ in entries) or tr("Nobody has started a game in this server.")
    endings = listing.menu_if_any(tr("End…"), [option for _, options in entries for option in options])
    text = trn(
        "The longest idle come first. After {n} day with no move or post, you can end a game from here.",
        "The longest idle come first. After {n} days with no move or post, you can end a game from here.",
        DEAD_AFTER_DAYS,
    )
    card = Card(tr("This server's games"), body)
    await call.reply.view(Screen(text, card, [*endings, *page_buttons, *_way_to_settings(call)]))


async def _hidden_last(call: Call, games: list[TableSummary], needed: int) -> list[TableSummary]:
    """A game's place in the list would tell how idle it is. Discord is asked only as far as is `needed`."""
    seen, hidden = list[TableSummary](), list[TableSummary]()
    for game in games:
        is_hidden = len(seen) < needed and not (await _standing(call, game))[0].sees
        (hidden if is_hidden else seen).append(game)
    return seen + sorted(hidden, key=lambda game: (game.ended, game.id))


async def _standing(call: Call, game: TableSummary) -> tuple[Standing, bool]:
    deleted = await listing.channel_is_gone(call, game)
    return await standing_at(call, game.channel_id, deleted=deleted), deleted


async def _entry(call: Call, number: int, game: TableSummary, idle: int) -> tuple[str, list[Button]]:
    standing, deleted = await _standing(call, game)
    facts = [
        listing.DELETED() if deleted else f"<#{game.channel_id}>",
        listing.FINISHED() if game.ended else trc("a game", "Running"),
    ]
    if standing.sees:
        facts.append(listing.last_moved(game.updated_at) if game.ended else _idle(idle))
    players = await _players(call, game) if standing.sees else tr("Its players are hidden from you.")
    lines = [f"**{number}. {listing.game_name(call, game)}**", " · ".join(facts), players]
    may_end = standing.moderates and (deleted or idle >= DEAD_AFTER_DAYS)
    return "\n".join(filter(None, lines)), listing.end_option(number, game) if may_end else []


def _idle(days: int) -> str:
    return trn("idle for {n:,} day", "idle for {n:,} days", days) if days else tr("active in the last day")


async def _players(call: Call, game: TableSummary) -> str:
    if not (table := await listing.readable(call, game)):
        return f"⚠️ {listing.UNREADABLE}"
    seated = {sitter.user_id: seat for seat, sitter in enumerate(table.body.sitters) if sitter.user_id}
    names = listing.first_few([plain(table.name_at(seat)) for seat in seated.values()], _NAMES_SHOWN)
    return tr("Played by {names}", names=names) if names else ""


def _way_to_settings(call: Call) -> list[Row]:
    manages = call.interaction.permissions.manage_guild
    return [[Button(tr("Server settings"), to("server.show"))]] if manages else []
