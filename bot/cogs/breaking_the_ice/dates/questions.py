"""The questions that close the story."""

from bot.games.breaking_the_ice.events import Question
from bot.games.breaking_the_ice.sheet import PLAYERS, Sheet
from bot.games.breaking_the_ice.stages import Ending
from bot.games.protocol import Seat
from bot.language import Text, tr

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


def asked(sheet: Sheet, ending: Ending) -> list[tuple[str, str]]:
    """Each question with its answer, which may be blank. Release 1.0.0 stored one for both characters."""
    both = [(wording(sheet, "fell_in_love"), ending.fell_in_love)] if ending.fell_in_love else []
    each = [(wording(sheet, "fell_in_love", who), ending.in_love[who]) for who in PLAYERS]
    later = [(wording(sheet, "flash_forward"), ending.flash_forward)] if ending.flash_forward else []
    return [
        (wording(sheet, "together"), ending.together),
        *both,
        *((question, answer) for question, answer in each if answer or not both),
        (wording(sheet, "will_last"), ending.will_last),
        *later,
    ]


def answers(sheet: Sheet, ending: Ending) -> list[tuple[str, str]]:
    return [(question, answer) for question, answer in asked(sheet, ending) if answer]
