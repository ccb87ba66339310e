"""The questions that close the story."""

from collections.abc import Sequence

from bot.games.breaking_the_ice.events import Question
from bot.games.breaking_the_ice.sheet import PLAYERS, Sheet, likeness
from bot.games.breaking_the_ice.stages import Ending
from bot.games.protocol import Seat
from bot.language import Text, tr

ON_PANEL = 160
"""An answer up to this long stands on the panel. A longer one is posted, and the panel has its start."""

Said = Sequence[tuple[Seat | None, str]]
"""The answers to a question, each after its player's seat if they differ."""

_QUESTIONS = {
    "together": Text("Do they stay together?"),
    "fell_in_love": Text("When did each fall in love?"),
    "will_last": Text("How likely is it to last?"),
    "flash_forward": Text("Some time later…"),
}


def wording(sheet: Sheet, question: Question, who: Seat | None = None) -> str:
    """Unescaped."""
    if who is None:
        return _QUESTIONS[question]()
    return tr("When did {character} fall in love?", character=sheet.characters[who].name)


def asked(sheet: Sheet, ending: Ending) -> list[tuple[str, Said]]:
    """Each question with its answers, if it has any. Release 1.0.0 stored one for both characters."""
    both, later = _joint(sheet, ending, "fell_in_love"), _joint(sheet, ending, "flash_forward")
    each = [
        (wording(sheet, "fell_in_love", who), [(None, text)] if text else [])
        for who, text in enumerate(ending.in_love)
        if text or not both[1]
    ]
    return [
        _joint(sheet, ending, "together"),
        *([both] if both[1] else []),
        *each,
        _joint(sheet, ending, "will_last"),
        *([later] if later[1] else []),
    ]


def answers(sheet: Sheet, ending: Ending) -> list[tuple[str, Said]]:
    return [(question, said) for question, said in asked(sheet, ending) if said]


def _joint(sheet: Sheet, ending: Ending, question: Question) -> tuple[str, Said]:
    """Answers that differ only in case or a full stop are the same."""
    different: dict[str, tuple[Seat | None, str]] = {}
    for by in (*PLAYERS, None):
        if text := ending.text(question, None, by):
            different.setdefault(likeness(text).rstrip(".。"), (by, text))
    said = list(different.values())
    return wording(sheet, question), [(None, said[0][1])] if len(said) == 1 else said


def is_long(answer: str) -> bool:
    return len(answer) > ON_PANEL
