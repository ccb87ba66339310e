"""`tableside verify`: checks an exported game's dice, with no Discord and no database."""

from typing import BinaryIO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Recompute every die in FILE, the export of a game that has ended."""
    from bot.app import FEATURES
    from bot.engine.archive_reader import read_archive
    from bot.engine.audit import audit
    from bot.engine.unpack import FILE_LIMIT, BadFile
    from bot.ui.text import count

    games = {f.presenter.rules.key: f.presenter.rules for f in FEATURES if f.presenter}
    try:
        archive = read_archive(file.read(FILE_LIMIT + 1), games)
        report = audit(archive)
    except BadFile as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Fingerprint: {report.fingerprint!a}".replace("'", ""))
    click.echo("Compare it with the one that the channel was shown when the game began.")
    if report.uncheckable:
        click.echo(f"Uncheckable: {count(report.uncheckable, 'roll')} from before the game was imported.")
    if not archive.header.whole:
        click.echo("This is a player's export, so hidden rolls are not in it.")
    for fault in report.faults:
        click.echo(fault)
    if report.faults:
        raise click.ClickException("This file does not check out.")
    click.echo(f"Checked {count(report.checked, 'roll')}: every face follows from the seed.")
