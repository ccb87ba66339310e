"""Fuzzes the dice parser: any text is refused with a reason, or read as dice that can be rolled.

uv run --with atheris python fuzz/notation.py -max_total_time=60 -timeout=1
"""

import re
import sys

import atheris

from bot.games.protocol import Refusal
from bot.games.text import PHRASE_LIMIT

with atheris.instrument_imports(include=["bot.roller"]):
    from bot.roller import expression as limits
    from bot.roller.notation import Reading, read
    from bot.roller.roll import roll

# Coverage cannot see inside a regular expression, so half the inputs are built from its pieces.
PIECES = (
    *"0123456789dDwдкkhltx%+-−,.:#@!<>=≥*/()`   ３ｄ²٣\u200b\n",
    *("d6", "2d6", "d20", "1000", "kh", "kl", "dl", ">=", "dice", "[[", "]]", "/roll ", " sneak"),
)


def check(typed: str) -> None:
    try:
        reading = read(typed)
    except Refusal as refusal:
        check_reason(str(refusal))
    else:
        check_reading(typed, reading)


def check_reason(reason: str) -> None:
    assert 0 < len(reason.encode()) < 600


def check_reading(typed: str, reading: Reading) -> None:
    expression = reading.expression
    dice = roll(expression, lambda count, sides: (sides,) * count)
    assert 1 <= len(dice.faces) <= limits.MOST_DICE
    assert max(dice.faces) <= limits.MOST_SIDES
    assert len(dice.dropped) < len(dice.faces)
    assert len(reading.label) <= PHRASE_LIMIT
    if len(str(expression)) <= limits.LONGEST_EXPRESSION:
        assert read(str(expression)) == Reading(expression)
    if re.fullmatch(r"\d+d\d+([-+]\d+(d\d+)?)*", typed):
        # With every die at its highest, plain notation is arithmetic that needs no parser.
        terms = re.findall(r"([-+]?\d+)(?:d(\d+))?", typed)
        assert dice.total == sum(int(count) * int(sides or 1) for count, sides in terms)


def try_input(data: bytes) -> None:
    if data[:1] < b"\x80":
        check("".join(PIECES[byte % len(PIECES)] for byte in data[1:]))
    else:
        check(data[1:].decode(errors="surrogateescape"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
