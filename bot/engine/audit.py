"""Recomputes an exported game's dice from the seed that its ending revealed."""

from dataclasses import dataclass

from bot.engine.archive import Archive, checksums
from bot.engine.dice import keyed_face, seed_hash
from bot.engine.events import Entry, Opened
from bot.engine.unpack import BadFile


@dataclass(frozen=True)
class Audit:
    fingerprint: str
    """The seed's hash, which the channel was shown at the start."""
    checked: int
    uncheckable: int
    """Rolled before an import, from a seed that was never revealed here."""
    faults: tuple[str, ...]


def audit(archive: Archive) -> Audit:
    seed = archive.header.seed
    if seed is None:
        raise BadFile("This game had not ended when it was exported, so its seed is still secret.")
    openings = [(i, e) for i, entry in enumerate(archive.log) for e in entry.events if isinstance(e, Opened)]
    if not openings:
        raise BadFile("The log lacks its opening move, which holds the seed's fingerprint.")
    # Position decides what must check out. A roll's own `seed_hash` could be edited to excuse it.
    start, opened = openings[-1]
    earlier, own = (archive.log[:start], archive.log[start:]) if opened.imported else ([], archive.log)
    if seed_hash(seed) == opened.seed_hash:
        faults = [fault for entry in own for fault in _faults(entry, seed)]
    else:
        faults = ["The seed is not the one whose fingerprint was shown at the start."]
    checked, uncheckable = (sum(len(entry.rolls) for entry in part) for part in (own, earlier))
    return Audit(opened.seed_hash, checked, uncheckable, (*faults, *_edits(archive)))


def _edits(archive: Archive) -> list[str]:
    """The state and the events repeat faces, in each game's own way. This notices a changed copy."""
    stated, found = archive.header.checksums.split(), checksums(archive.data)
    if len(stated) != len(found):
        return ["Moves or checksums have been added or removed since the export."]
    parts = ["The state", *(f"Move {entry.version}" for entry in archive.log)]
    edited = (part for part, old, new in zip(parts, stated, found, strict=True) if old != new)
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
