"""The undocumented parts of discord.py that `bot.ui.discord_internals` leans on are as it expects."""

import inspect
import re
from pathlib import Path

import discord
import pytest
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from discord.state import ConnectionState

import bot


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (app_commands.CommandTree._call, ["self", "interaction"]),
        (app_commands.Command.get_translated_payload, ["self", "tree", "translator"]),
        (discord.ui.View.to_components, ["self"]),
        (ConnectionState.parse_interaction_create, ["self", "data"]),
        (HTTPClient.request, ["self", "route", "files", "form", "kwargs"]),
        (HTTPClient._try_clear_expired_ratelimits, ["self"]),
        (HTTPClient.get_bot_gateway, ["self"]),
        (HTTPClient.close, ["self"]),
    ],
)
def test_what_is_called_or_replaced_takes_the_same_arguments(function, parameters):
    assert list(inspect.signature(function).parameters) == parameters


@pytest.mark.parametrize(
    ("caller", "use"),
    [
        (app_commands.CommandTree._from_interaction, "self._call(interaction)"),
        (app_commands.CommandTree.sync, "command.get_translated_payload(self, translator)"),
        (discord.http.handle_message_parameters, "view.to_components()"),
        (discord.webhook.async_.interaction_message_response_params, "view.to_components()"),
        (DiscordWebSocket.from_client, "client._connection.parsers"),
        (DiscordWebSocket.from_client, "cls.DEFAULT_GATEWAY"),
        (HTTPClient.get_ratelimit, "self._try_clear_expired_ratelimits()"),
        (HTTPClient.send_message, "self.request(r"),
        (HTTPClient.request, "route.major_parameters"),
        (HTTPClient.static_login, "self.connector is MISSING"),
        (HTTPClient.get_bot_gateway, "data['shards'], data['url'], data['session_start_limit']"),
        (Route.__init__, "self.BASE"),
        (discord.Client.__init__, "VoiceClient.warn_nacl"),
        (discord.Client.__init__, "VoiceClient.warn_dave"),
    ],
)
def test_the_library_still_goes_through_what_is_replaced(caller, use):
    assert use in inspect.getsource(caller)


def test_no_other_file_reaches_into_the_library():
    reaching = re.compile(
        r"\._connection\b|(?<!self)\._state\b|\.http\.|discord\.(?:http|gateway|state) import"
    )
    package = Path(bot.__file__).parent
    files = {file.name for file in package.rglob("*.py") if reaching.search(file.read_text(encoding="utf-8"))}
    assert files == {"discord_internals.py"}
