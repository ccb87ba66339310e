"""What the random player types and picks."""

import itertools

from testkit.standin.exchange import UPLOAD
from tests.support.adventure import portrait
from tests.support.markup import AWKWARD, BLANK, OTHER_SCRIPTS, in_other_script, longest

STRING, INTEGER, BOOLEAN, USER, ATTACHMENT = 3, 4, 5, 6, 11
PASSAGE_LIMIT = 4000

_WORDS = ("tide", "lantern", "Mara", "Goblin", "rust", "sea green", "a kind word", "Åsa", "7")
_DICE = (
    "d20",
    "5d6",
    "2d6+1 # to hit",
    "4d6-1",
    "d100+d8",
    "30d6",
    "1000d1000",
    "1001d6",
    "0d0",
    "d",
    "3d6+",
)
_NUMBERS = ("0", "1", "12", "50", "-1", "9" * 30, "²", "٣")


class Typist:
    """While `careful`, it means what it types."""

    def __init__(self, chance):
        self.chance, self.careful = chance, False
        self.names = []
        """Those that it has given to characters."""
        self._numbers = itertools.count()

    def phrase(self, limit):
        chance, number = self.chance, next(self._numbers)
        luck = chance.random()
        if luck < 0.45:
            return f"{chance.choice(_WORDS)} {number}"[:limit]
        if luck < 0.55:
            script = chance.choice(list(OTHER_SCRIPTS))
            return in_other_script(script, min(limit, chance.choice((50, 200, 2000, 6000))), str(number))
        if luck < 0.8 or self.careful:
            return f"{chance.choice(AWKWARD)}{chance.choice(('', number))}"[:limit]
        if luck < 0.92:
            return longest(min(limit, chance.choice((50, 200, 2000, 6000))), number)
        return chance.choice((*BLANK, *_NUMBERS))[:limit]

    def passage(self, limit):
        """Story, whose ordinary markup is meant to show. It goes without the tracer that would flag that."""
        return self.phrase(limit).replace("zq", "zp")

    def answers(self, controls):
        """For a form. What is left out keeps what it showed."""
        answers = {}
        for key, control in controls.items():
            filled = control.get("value") or any(o.get("default") for o in control.get("options", ()))
            if self.chance.random() < (0.6 if filled else 0 if control.get("required") else 0.3):
                continue
            if control["type"] == UPLOAD:
                answers[key] = self.chance.choice((portrait(), ("notes.txt", b"no picture")))
            else:
                answers[key] = self.picks(control) if "options" in control else self._typed(key, control)
        self.names += [answers["name"]] if answers.get("name") else []
        return answers

    def options(self, select):
        return select["options"]

    def picks(self, select):
        most = select.get("max_values", 1)
        many = self.chance.choice((1, 2, 2, 3, most))
        values = [option["value"] for option in self.options(select)]
        return self.chance.sample(values, min(len(values), max(select.get("min_values", 1), min(many, most))))

    def option(self, declared, people, files):
        """A value for one option of a command, within what Discord's own client enforces."""
        chance, kind = self.chance, declared["type"]
        if declared.get("choices"):
            return chance.choice(declared["choices"])["value"]
        if kind == INTEGER:
            least, most = declared.get("min_value", -(2**53)), declared.get("max_value", 2**53)
            return chance.choice((least, most, min(max(chance.randint(1, 12), least), most)))
        if kind == STRING and declared["name"] == "dice" and chance.random() < 0.8:
            return chance.choice(_DICE)
        if kind == STRING and declared["name"] == "text":
            return self.passage(PASSAGE_LIMIT)
        if kind == STRING:
            return self.phrase(declared.get("max_length", 6000))
        return chance.choice({BOOLEAN: (True, False), USER: people, ATTACHMENT: files}[kind])

    def _typed(self, key, box):
        limit = box["max_length"]
        if key == "text" and limit == PASSAGE_LIMIT:
            return self.passage(limit)
        if limit < 10 and self.chance.random() < 0.9:
            return self.chance.choices(("1", "2", "3", "6", "50"), (80, 30, 15, 5, 1))[0][:limit]
        lines = self.chance.choice((1, 1, 2, 3)) if box["style"] == 2 else 1
        return "\n".join(self.phrase(limit) for _ in range(lines))[:limit]
