"""The `tableside` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import os
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bot.cli.failure import SetupError
from bot.cli.verify import verify

if TYPE_CHECKING:
    from bot.settings import Settings

Command = TypeVar("Command", bound=Callable[..., None])
FILE = click.Path(dir_okay=False, path_type=Path)
ID = click.IntRange(1, 2**63 - 1)


def _use_config(_context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    if path:
        os.environ["TABLESIDE_CONFIG"] = str(path)


config_option = click.option(
    "--config", type=FILE, callback=_use_config, expose_value=False, help="The config file to use."
)


def flags(*names: str) -> Callable[[Command], Command]:
    """`--config`, and a flag for each of these settings."""

    def decorate(command: Command) -> Command:
        for name in reversed(names):
            flag = "--" + name.replace("_", "-")
            command = click.option(flag, metavar="VALUE", help=f"Overrides the {name} setting.")(command)
        return config_option(command)

    return decorate


def _settings(given: dict[str, Any]) -> "Settings":
    from bot.settings import load_settings
    from bot.settings_sources import SettingsError

    try:
        return load_settings(**given)
    except SettingsError as error:
        raise SetupError(str(error)) from None


def _token(settings: "Settings") -> str:
    from bot.host.portal import HOW_TO_GET_A_TOKEN

    if settings.token is None:
        raise SetupError(f"No Discord token is set.\n{HOW_TO_GET_A_TOKEN}")
    return settings.token.get_secret_value()


def _run_async(work: Coroutine[Any, Any, None], new_loop: Callable[[], Any] | None = None) -> None:
    import asyncio

    from bot.store.errors import StorageError, Unusable

    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(work)
    except Unusable as error:
        raise SetupError(str(error)) from None
    except StorageError as error:
        raise click.ClickException(f"The database failed: {error}\nTry `tableside doctor`.") from None


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tableside", message="tableside %(version)s")
def main() -> None:
    """A Discord bot for Breaking the Ice and Two Dice, with a free dice roller.

    Try `tableside demo` first. To go live: `tableside init`, then `tableside run`.
    """


@main.command()
@flags(
    *("token", "database_url", "log_level", "user_rate_limit", "shard_count", "shard_ids"),
    *("encryption_keys", "metrics_port", "metrics_host", "operator_contact", "api_url", "gateway_url"),
)
@click.option("--or-demo", is_flag=True, help="With no token set, open the practice table instead.")
@click.pass_context
def run(context: click.Context, /, or_demo: bool, **given: Any) -> None:
    """Start the bot."""
    from bot.cli.run import run
    from bot.host.logs import set_up_logs
    from bot.host.portal import HOW_TO_GET_A_TOKEN
    from bot.host.tuning import new_event_loop

    settings = _settings(given)
    if or_demo and settings.token is None:
        click.echo(f"No Discord token is set, so here is the practice table.\n{HOW_TO_GET_A_TOKEN}\n")
        context.invoke(demo)
        return
    token = _token(settings)
    set_up_logs(settings)
    _run_async(run(settings, token), new_event_loop)


@main.command()
def demo() -> None:
    """Open the practice table: the real bot, in a browser page, with no Discord."""
    try:
        from bot.cli.demo import serve
    except ModuleNotFoundError as error:
        raise SetupError(
            f"The practice table needs the `demo` extra ({error.name} is missing). "
            "Install again with it: pip install '.[demo]'"
        ) from None
    with suppress(KeyboardInterrupt):
        _run_async(serve())


@main.command()
@config_option
def init() -> None:
    """Ask for the token, and save it in a private config file."""
    from bot.cli.init import init
    from bot.settings_sources import SettingsError

    try:
        init()
    except SettingsError as error:
        raise SetupError(str(error)) from None


@main.command()
@flags("database_url")
def doctor(**given: Any) -> None:
    """Check the settings, database, token and commands."""
    from bot.cli.doctor import FAULT, Doctor, say

    try:
        settings = _settings(given)
    except SetupError as error:
        say(FAULT, "Settings", error.message)
        raise click.exceptions.Exit(1) from None
    _run_async(Doctor(settings).examine())


@main.command()
@config_option
def invite() -> None:
    """Print the links that add the bot to a server or an account."""
    from bot.cli.http_login import invite

    settings = _settings({})
    _run_async(invite(settings, _token(settings)))


@main.command()
@click.argument("path", type=click.Path(), default=".")
@flags("database_url")
def backup(path: str, **given: Any) -> None:
    """Copy the database to PATH, a new file or a folder. Safe while the bot runs."""
    from bot.cli.backup import back_up, destination

    _run_async(back_up(_settings(given), destination(path)))


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard the games that the database holds now.")
@flags("database_url")
def restore(file: Path, replace: bool, **given: Any) -> None:
    """Fill the database from the backup FILE. Stop the bot first."""
    from bot.cli.backup import restore

    _run_async(restore(_settings(given), file, replace=replace))


@main.command()
@click.argument("file", type=FILE)
@click.option("--game", type=ID, metavar="ID", help="The game to export.")
@click.option("--user", type=ID, metavar="ID", help="Write only what this Discord account may have.")
@flags("database_url")
def export(file: Path, game: int | None, user: int | None, **given: Any) -> None:
    """Write a game, or all of one account's data, to the new FILE. A name that ends in .gz is gzipped."""
    from bot.cli.exports import export_account, export_game

    if game:
        _run_async(export_game(_settings(given), file, game, user))
    elif user:
        _run_async(export_account(_settings(given), file, user))
    else:
        raise click.UsageError("Give --game, --user or both. The bot tells a player which, when it asks.")


@main.command(name="import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("channel")
@click.option("--user", type=ID, metavar="ID", required=True, help="The Discord account that will run it.")
@flags("database_url")
def import_(file: Path, channel: str, user: int, **given: Any) -> None:
    """Carry on the exported game in FILE, in the channel whose link is CHANNEL."""
    from bot.cli.exports import import_game

    _run_async(import_game(_settings(given), file, channel, user))


@main.command()
def key() -> None:
    """Print a new key for the encryption_keys setting."""
    from bot.store.codec import new_key

    click.echo(new_key())
    click.echo("Put it first in encryption_keys, and keep a copy: without it the games are lost.", err=True)


main.add_command(verify)
