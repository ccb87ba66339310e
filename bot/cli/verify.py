"""`tableside verify`: checks an exported game's dice, with no Discord and no database."""

import io
from typing import BinaryIO

import click

_IMPORTED = (
    "The file says that the game was imported, so the channel must have said that it was "
    '"brought to this table", beside that fingerprint.'
)
_RESTORED = "Fingerprint from move {version}, when the game was restored from a backup: {fingerprint}"
_COMPARE_RESTORES = (
    "Believe that only if /table log shows the same restores, with the same fingerprints. "
    "The last is also on the ended game's panel."
)
_PARTIAL = (
    "This is a player's export, so hidden rolls are not in it. It cannot show that no roll was left out or "
    "passed over for a better one. To check that, verify the {lead}'s export."
)
_BY_HAND = (
    "Hand-rolled: {rolls} of real dice, which no seed can check. "
    "Believe that only if /table log marks the same actions as hand-rolled."
)
_CHECKED = "Checked {rolls}: every face follows from the seed, and is the one that its move shows."


def _rolls(count: int) -> str:
    return "1 roll" if count == 1 else f"{count:,} rolls"


def _escaped(fingerprint: str) -> str:
    """The file could hold anything there, such as a terminal's control codes."""
    return ascii(fingerprint).replace("'", "")


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Recompute every die in FILE, the export of a game that has ended."""
    from bot.cli.health import GAMES
    from bot.cli.progress import progress_bar
    from bot.engine.export.reading import read_export
    from bot.engine.export.unpacking import BadFile
    from bot.engine.export.verify.checking_dice import audit

    try:
        export = read_export(file if file.seekable() else io.BytesIO(file.read()), GAMES, limited=False)
        with progress_bar("Checking") as progress:
            report = audit(export, progress)
    except BadFile as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Fingerprint: {_escaped(report.fingerprint)}")
    click.echo("Compare it with the one that the channel was shown when the game began.")
    if report.imported:
        click.echo(_IMPORTED)
    for version, fingerprint in report.restores:
        click.echo(_RESTORED.format(version=version, fingerprint=_escaped(fingerprint)))
    if report.restores:
        click.echo(_COMPARE_RESTORES)
    if report.uncheckable:
        click.echo(f"Uncheckable: {_rolls(report.uncheckable)} from before the game was imported.")
    if report.skipped:
        click.echo(f"Uncheckable: {_rolls(report.skipped)} that the file passes over as hidden.")
    if report.by_hand:
        click.echo(_BY_HAND.format(rolls=_rolls(report.by_hand)))
    if report.has_gaps:
        click.echo(_PARTIAL.format(lead=export.rules.lead_title()))
    for fault in report.faults:
        click.echo(fault)
    if report.faults:
        raise click.ClickException("This file does not check out.")
    click.echo(_CHECKED.format(rolls=_rolls(report.checked)))
