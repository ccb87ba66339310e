"""Recomputes an exported game's dice from the seeds that its ending revealed."""

from dataclasses import dataclass, field

from bot.engine.dice import keyed_face, seed_hash
from bot.engine.events import Entry, Opened, Reseeded
from bot.engine.export.layout import checksum
from bot.engine.export.reading import ExportFile
from bot.engine.export.unpacking import BadFile
from bot.engine.export.verify.following import LogFollower
from bot.engine.history import Progress, ignore_progress
from bot.engine.visibility import hand_rolled


@dataclass
class Audit:
    fingerprint: str = ""
    """The seed's hash, which the channel was shown at the start."""
    restores: list[tuple[int, str]] = field(default_factory=list)
    """For each restore from a backup: its move, and the fingerprint from then on."""
    imported: bool = False
    checked: int = 0
    uncheckable: int = 0
    """Rolled before an import, from a seed that was never revealed here."""
    by_hand: int = 0
    """Real dice, whose faces a player typed."""
    has_gaps: bool = False
    """Whether moves may be hidden from it."""
    skipped: int = 0
    """The rolls that it passes over, as hidden."""
    faults: list[str] = field(default_factory=list)


def audit(export: ExportFile, progress: Progress = ignore_progress) -> Audit:
    if export.header.seed is None:
        raise BadFile.of("This game had not ended when it was exported, so its seed is still secret.")
    seeds = [*export.header.earlier_seeds, export.header.seed]
    hashes = list(map(seed_hash, seeds))
    report, sums, ours, seeded = Audit(), [("The state", export.state_checksum)], set(hashes), False
    follower, by_hand = LogFollower(export), set[str]()
    for entry, data in export.log_with_data():
        # Position decides what must check out, as a roll's own `seed_hash` could be edited to excuse it.
        for event in (event for event in entry.events if isinstance(event, Opened | Reseeded)):
            if isinstance(event, Reseeded):
                report.restores.append((entry.version, event.seed_hash))
            else:
                # An import always brings a new seed, so one that repeats a fingerprint excuses nothing.
                if event.imported and not seeded:
                    report = Audit(imported=True, uncheckable=report.uncheckable + report.checked)
                report.fingerprint = event.seed_hash
            seeded = seeded or event.seed_hash in ours
        seeded = seeded or entry.seed_hash in ours
        report.checked += len(entry.rolls)
        by_hand |= hand_rolled(export.rules, entry)
        seed = seeds[min(len(report.restores), len(seeds) - 1)]
        report.faults += _faults(entry, seed)
        follower.follow(entry, seed if seeded else None)
        sums.append((f"Move {entry.version}", checksum(data)))
        progress(len(sums) - 1, export.lists["log"].length)
    if not report.fingerprint:
        raise BadFile.of("The log lacks its opening move, which holds the seed's fingerprint.")
    report.faults = _wrong_seeds(report, hashes) or report.faults
    report.faults += follower.finish()
    report.has_gaps, report.skipped = follower.dice.has_gaps, follower.dice.skips
    report.by_hand = len(by_hand)
    report.faults += _edits(export.header.checksums.split(), sums)
    if not report.checked:
        report.faults.append("No roll in this file was made with its seed, so there is nothing to check.")
    return report


def _wrong_seeds(report: Audit, hashes: list[str]) -> list[str]:
    if report.fingerprint != hashes[0]:
        return ["The seed is not the one whose fingerprint was shown at the start."]
    if [fingerprint for _, fingerprint in report.restores] != hashes[1:]:
        return ["The later seeds are not those whose fingerprints the log gives at each restore."]
    if len(set(hashes)) < len(hashes):
        return ["A restore always brings a new seed, but this file goes back to an earlier one."]
    return []


def _edits(stated: list[str], found: list[tuple[str, str]]) -> list[str]:
    """It notices a casual edit to anything else, such as the words."""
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
