"""Asking Discord a question without joining the gateway, which would count as a log-in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import click
import discord

from bot.cli.failure import SetupError
from bot.host import portal
from bot.settings import Settings
from bot.ui.discord_internals import use_addresses


@asynccontextmanager
async def logged_in(settings: Settings, token: str) -> AsyncIterator[discord.Client]:
    use_addresses(settings.api_url, settings.gateway_url)
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            yield client
    except discord.LoginFailure:
        raise SetupError(portal.BAD_TOKEN) from None
    except discord.HTTPException as error:
        raise click.ClickException(f"Discord answered {error.status}. Try again in a minute.") from None
    except (OSError, aiohttp.ClientError):
        to_check = "api_url" if settings.api_url else "this machine's network"
        raise click.ClickException(f"Could not reach Discord. Check {to_check}.") from None


async def invite(settings: Settings, token: str) -> None:
    async with logged_in(settings, token) as client:
        application_id = client.application_id or 0
    click.echo(f"Add the bot to a server:\n{portal.server_link(application_id)}\n")
    click.echo(f"Add it to your account, to play in DMs:\n{portal.account_link(application_id)}")
