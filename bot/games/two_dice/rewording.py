"""Telling a line of a journal entry that was reworded from one that was added, or taken out."""

from collections import Counter
from collections.abc import Iterator, Sequence


def only_in(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    return [line for line in (Counter(lines) - Counter(others)).elements() if line]


def reworded(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Each new line that is mostly one which has gone, as "2 flares" is "3 flares", with that line.

    It compares runs of three characters, which takes linear time and needs no spaces between words.
    """
    gone = {line: _runs(line) for line in only_in(before, after)}
    holders = {run: line for line, runs in gone.items() for run in runs}

    def pairs() -> Iterator[tuple[str, str]]:
        for new in only_in(after, before):
            runs = _runs(new)
            votes = Counter(holders[run] for run in runs if run in holders)
            for old, _ in votes.most_common(3):
                if 2 * len(runs.keys() & gone[old].keys()) > len(runs):
                    yield new, old
                    break

    return dict(pairs())


def taken_out(before: Sequence[str], after: Sequence[str]) -> list[str]:
    lives_on = set(reworded(before, after).values())
    return [line for line in only_in(before, after) if line not in lives_on]


def _runs(line: str) -> dict[str, None]:
    """In order, so that a tie is broken the same way each time."""
    padded = f" {line.casefold()} "
    return dict.fromkeys(padded[start : start + 3] for start in range(len(padded) - 2))
