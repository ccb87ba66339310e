"""All that the bot uses of discord.py beyond its documented API, each for want of a public way.

tests/ui/test_discord_internals.py fails when the library changes any of it.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, cast

import discord
import yarl
from cachetools.func import ttl_cache
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

_OWN_CHANNEL = "tableside_channel"

# The bot has no voice, so the library need not warn that its voice packages are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class WrappedTree(app_commands.CommandTree[Any]):
    """The library has no hook that wraps a command from before its options to after its errors."""

    async def around_command(
        self, interaction: discord.Interaction, run: Callable[[], Awaitable[None]]
    ) -> None:
        await run()

    async def _call(self, interaction: discord.Interaction) -> None:
        await self.around_command(interaction, partial(super()._call, interaction))


class ComponentRows(discord.ui.View):
    """Rows that are JSON already. It is stopped, so that the library never stores it."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def uploaded(interaction: discord.Interaction, attachment_id: str) -> discord.Attachment:
    """A file that came with a form. The library makes one only for a modal that it has kept in memory."""
    files = cast(dict[str, Any], interaction.data)["resolved"]["attachments"]
    return discord.Attachment(data=files[attachment_id], state=interaction._state)


async def downloaded(client: discord.Client, url: str) -> bytes:
    """An attachment's bytes, when only its address was kept."""
    return await client.http.get_from_cdn(url)


def prepare(client: discord.Client) -> None:
    """Has to be called before the client logs in."""
    parsers, http = client._connection.parsers, client.http
    parse = parsers["INTERACTION_CREATE"]

    def keeping_its_channel(event: dict[str, Any]) -> None:
        event.setdefault("data", {})[_OWN_CHANNEL] = event.get("channel", {})
        parse(event)

    parsers["INTERACTION_CREATE"] = keeping_its_channel
    # The library looks through every channel's limits at each new channel, which grows with the square of
    # their number. Once a minute is enough.
    sweep = ttl_cache(ttl=60)(http._try_clear_expired_ratelimits)
    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]


def own_channel(interaction: discord.Interaction) -> Mapping[str, Any]:
    """The channel that came with the interaction, which the library drops for its cached one.

    The cached channel is blanked and goes stale where the bot lacks View Channel, and a DM has none.
    """
    return cast(dict[str, Mapping[str, Any]], interaction.data or {}).get(_OWN_CHANNEL, {})


def wrap_requests(
    client: discord.Client, wrapper: Callable[[str, Callable[[], Awaitable[Any]]], Awaitable[Any]]
) -> None:
    """`wrapper` is given each request's rate-limit route, and what makes it.

    `http_trace` sees a request only on the wire, and not while it waits in a rate limiter.
    """
    send = client.http.request

    def wrapped(route: Route, **kwargs: Any) -> Awaitable[Any]:
        return wrapper(f"{route.key} {route.major_parameters}", partial(send, route, **kwargs))

    client.http.request = wrapped  # type: ignore[assignment]


def use_addresses(api_url: str | None, gateway_url: str | None) -> None:
    """The library keeps Discord's addresses on its classes, so this holds for the whole process."""
    if api_url:
        Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """What `tree.sync` would send."""
    assert tree.translator
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


async def close_session(client: discord.Client) -> None:
    """After a log-in that failed. Each opens a session, and the next needs a new connector too."""
    await client.http.close()
    client.http.connector = discord.utils.MISSING


async def log_in_limit(client: discord.Client) -> Mapping[str, Any]:
    """Discord's `session_start_limit`, which only a sharded client offers in public."""
    return (await client.http.get_bot_gateway())[2]
