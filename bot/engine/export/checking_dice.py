"""Recomputes an exported game's dice from the seed that its ending revealed."""

from dataclasses import dataclass, field

from bot.engine.dice import keyed_face, seed_hash
from bot.engine.events import Entry, Opened
from bot.engine.export.layout import checksum
from bot.engine.export.reading import ExportFile
from bot.engine.export.unpacking import BadFile
from bot.engine.history import Progress, unwatched


@dataclass
class Audit:
    fingerprint: str = ""
    """The seed's hash, which the channel was shown at the start."""
    imported: bool = False
    checked: int = 0
    uncheckable: int = 0
    """Rolled before an import, from a seed that was never revealed here."""
    faults: list[str] = field(default_factory=list)


def audit(export: ExportFile, progress: Progress = unwatched) -> Audit:
    seed = export.header.seed
    if seed is None:
        raise BadFile("This game had not ended when it was exported, so its seed is still secret.")
    report, sums, true_hash, seeded = Audit(), [("The state", export.state_checksum)], seed_hash(seed), False
    for entry, data in export.log_with_data():
        for opened in (event for event in entry.events if isinstance(event, Opened)):
            # Position decides what must check out, as a roll's own `seed_hash` could be edited to excuse it.
            # An import always brings a new seed, so one that repeats the fingerprint excuses nothing.
            if opened.imported and not seeded:
                report = Audit(imported=True, uncheckable=report.uncheckable + report.checked)
            report.fingerprint = opened.seed_hash
            seeded = seeded or opened.seed_hash == true_hash
        seeded = seeded or entry.seed_hash == true_hash
        report.checked += len(entry.rolls)
        report.faults += _faults(entry, seed)
        sums.append((f"Move {entry.version}", checksum(data)))
        progress(len(sums) - 1, export.lists["log"].length)
    if not report.fingerprint:
        raise BadFile("The log lacks its opening move, which holds the seed's fingerprint.")
    if report.fingerprint != true_hash:
        report.faults = ["The seed is not the one whose fingerprint was shown at the start."]
    report.faults += _edits(export.header.checksums.split(), sums)
    if not report.checked:
        report.faults.append("No roll in this file was made with its seed, so there is nothing to check.")
    return report


def _edits(stated: list[str], found: list[tuple[str, str]]) -> list[str]:
    """The state and the events repeat faces, in each game's own way. This notices a changed copy."""
    if len(stated) != len(found):
        return ["Moves or checksums have been added or removed since the export."]
    edited = (part for old, (part, new) in zip(stated, found, strict=True) if old != new)
    return [f"{part} has been edited since the export." for part in edited]


def _faults(entry: Entry, seed: str) -> list[str]:
    faults = []
    for roll in entry.rolls:
        die = f"Move {entry.version}, d{roll.sides} for {roll.purpose!r}"
        if not 1 <= roll.sides <= 2**32:
            faults.append(f"{die}: there is no such die.")
        elif (face := keyed_face(seed, roll.sides, roll.purpose)) != roll.face:
            faults.append(f"{die}: the file says {roll.face}, but the seed gives {face}.")
    return faults
