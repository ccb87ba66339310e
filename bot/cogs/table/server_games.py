"""A moderator's list of their server's games."""

from bot.cogs.table.listing import DELETED, FINISHED, channel_is_gone, end_option, game_name, menu_if_any
from bot.games.protocol import Refusal
from bot.language import tr, trc
from bot.store.queries.listing import ListingStore
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Card, Screen

routes = Routes()

_SERVER_GAMES_A_PAGE = 12


@routes.handler("table.server")
async def show_server(call: Call, page: int = 0) -> None:
    """Where the games are and how they stand. It unseals nothing, so it cannot show their contents."""
    if not (call.actor.moderator and call.actor.guild_id):
        raise Refusal("Only a member with Manage Channels can list a server's games.")
    games = list(enumerate(await ListingStore(call.engine.database).in_server(call.actor.guild_id), 1))
    shown, page_buttons = one_page(games, page, lambda n: to("table.server", None, n), _SERVER_GAMES_A_PAGE)
    lines, endings = [], []
    for number, game in shown:
        deleted = await channel_is_gone(call, game)
        channel = DELETED() if deleted else f"<#{game.channel_id}>"
        status = FINISHED() if game.ended else trc("a game", "Running")
        lines.append(
            f"**{number}. {game_name(call, game)}**\n{channel} · {status} · "
            + tr("last move {when}", when=f"<t:{game.updated_at}:R>")
        )
        endings += end_option(number, game) if deleted else []
    card = Card(
        tr("This server's games"), "\n\n".join(lines) or tr("Nobody has started a game in this server.")
    )
    await call.reply.view(
        Screen(
            tr("This list shows where each game is, and nothing that is in it."),
            card=card,
            rows=[*menu_if_any(tr("End…"), endings), *page_buttons],
        )
    )
