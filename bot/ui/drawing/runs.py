"""A line of mixed scripts as runs, each in one font and one direction, from left to right.

Pillow shapes a run, but takes one font at a time. The order follows Unicode's bidirectional algorithm,
without its explicit marks, which `tidy` removes.
"""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from bot.ui.drawing.fonts import SANS, face_for

JOINERS = "\u200c\u200d"

_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "ES": ",", "CS": ",", "NSM": "m", "BN": "m"}


class Run(NamedTuple):
    text: str
    face: str
    backwards: bool


def runs(line: str) -> list[Run]:
    letters = zip(_levels(line), _faces(line), line, strict=True)
    found = [
        (level, Run("".join(letter for *_, letter in run), face, level == 1))
        for (level, face), run in groupby(letters, key=lambda letter: letter[:2])
    ]
    for least in (2, 1):
        stretches = groupby(found, key=lambda each: each[0] >= least)
        found = [each for turned, stretch in stretches for each in list(stretch)[:: -1 if turned else 1]]
    return [run for _, run in found]


def _faces(line: str) -> list[str]:
    faces = [SANS]
    for character in line:
        faces.append(faces[-1] if character in JOINERS else face_for(character) or SANS)
    return faces[1:]


def _levels(line: str) -> list[int]:
    """For each character, 0 if it runs from the left, 1 from the right, or 2 from the left within those."""
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(character), " ") for character in line)
    if "R" not in kinds:
        return [0] * len(line)
    base = "R" if "L" not in kinds.partition("R")[0] else "L"
    kinds = re.sub(r"(.)m+", lambda marked: marked[1] * len(marked[0]), kinds)
    kinds = re.sub(r"(?<=9),(?=9)", "9", kinds)
    # A number is one of the words before it, unless they run from the right.
    kinds = re.sub(r"L[^R]*", lambda words: words[0].replace("9", "L"), f"{base}{kinds}{base}")
    kinds = re.sub(r"(?<=L)[ ,m]+(?=L)", lambda gap: "L" * len(gap[0]), kinds)
    kinds = re.sub(r"(?<=[R9])[ ,m]+(?=[R9])", lambda gap: "R" * len(gap[0]), kinds)
    levels = {"L": 2 if base == "R" else 0, "R": 1, "9": 2}
    return [levels.get(kind, levels[base]) for kind in kinds[1:-1]]
