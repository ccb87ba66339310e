"""Searches for a text on which one of the bot's patterns or scans is not linear.

PYTHONPATH=. uv run python fuzz/growth.py 300

It repeats random joins of each pattern's own pieces, for about that many seconds.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence

from testkit.growth import Attack, worst
from testkit.patterns import attacks_on, every_pattern
from testkit.scans import SCANS

PIECES = (
    *"*_~|`\\<>[]()#-.:,; \n\na1é\u0301\u0316",
    *(
        "||",
        "**",
        "__",
        "~~",
        "```",
        "\n> ",
        "\n- ",
        "\n* ",
        "](",
        "((",
        "))",
        "(ooc:",
        "[ooc]",
        "[/ooc]",
        "OT: ",
        "(lol)",
        "@Ada ",
        "!roll",
        "https://tenor.com/",
        "//",
        "<@1>",
        "http://a",
    ),
)
ATTACKS_A_ROUND = 20


def joined(pieces: Sequence[str], least: int, most: int) -> str:
    return "".join(random.choices(pieces, k=random.randint(least, most)))


def search(seconds: float) -> int:
    """Says how many rounds each had, unless it finds something."""
    targets: list[tuple[str, Callable[[str], object], Sequence[str]]] = [
        (name, scan, PIECES) for name, scan in SCANS.items()
    ]
    for module, pattern, work in every_pattern():
        if parts := {part for attack in attacks_on(pattern) for part in attack if part}:
            targets.append((f"{pattern!r} in {module}", work, [*parts, *set("".join(parts))]))
    until, rounds = time.monotonic() + seconds, 0
    while time.monotonic() < until:
        for name, work, pieces in targets:
            attacks = [
                Attack(joined(pieces, 0, 2), joined(pieces, 1, 4), joined(pieces, 0, 2))
                for _ in range(ATTACKS_A_ROUND)
            ]
            if found := worst(work, attacks, suspects=1):
                sys.exit(f"Not linear: {name}, on {found}")
        rounds += 1
    return rounds


if __name__ == "__main__":
    sys.stdout.write(f"All were linear, in {search(float(sys.argv[1]))} rounds.\n")
