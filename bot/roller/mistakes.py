"""What the roller says when it will not roll."""

import re

from bot.roller.expression import LONGEST_EXPRESSION, MOST_DICE, MOST_MODIFIER, MOST_SIDES

EXAMPLES = "Try 5, 3d6, 2d6+1, d6+d8, 4d6kh3 or 5d6>=5."
TOO_LONG = f"That is too long. The dice, and the label, can each take {LONGEST_EXPRESSION} characters."
NO_DICE = "That is no dice at all. Roll at least one."
ONLY_NUMBERS = f"I see numbers there, but no dice. {EXAMPLES}"
NO_SIDES = f"A die needs sides: from 1 to {MOST_SIDES:,}."
TOO_MANY_DICE = f"That is over {MOST_DICE:,} dice, the most that one roll can hold."
TOO_MANY_SIDES = f"That is over {MOST_SIDES:,} sides, the most that a die can have."
HUGE_MODIFIER = f"The most that can be added or taken away is {MOST_MODIFIER:,}."
STARTS_NEGATIVE = "A roll cannot start with negative dice. Put the dice that are added first, as in d8-d4."
TARGET_ON_SUM = (
    "A target on a sum is ambiguous: it could be for each die or for the total. "
    "Use one kind of die and no modifier, as in 5d6>=5, or leave the target out."
)
RUN_TOGETHER = "That is ambiguous. To add dice, write 4d6+d8. To drop the lowest, write 4d6kh3."
RANGE = "A bare number is that many d6. For a number from 1 to 100, write d100. A label goes after #."
REPEATS = "Several rolls in one command are not supported. Roll once, then press Roll again."
ADVANTAGE = "For advantage write 2d20kh1, and for disadvantage 2d20kl1."
GROUP = (
    "Keeping, dropping or counting across a group in brackets is not supported. "
    "For dice of one kind write them together, as in 2d20kh1."
)
_FRACTION = (
    "That is not a whole number. Dice, sides and modifiers are plain whole numbers, as in 2d6 or 1000d6."
)

# Tried in order on the text at which reading stopped. A reason may quote the groups of its pattern.
_UNREAD = [
    (re.compile(pattern, re.IGNORECASE), reason)
    for pattern, reason in (
        (r"[.,]\d|[½¼¾]", _FRACTION),
        (r"(?:[-+,]|>=?|≥|t)$", "That is unfinished: something should follow “{0}”. As in 2d6+1 or 5d6>=5."),
        (r"!|i?e\d*\b|explod", "Exploding dice are not supported. To add a label, put # before it."),
        (
            r"(?:k|keep) ?(\d{1,4})",
            "“{0}” is ambiguous: bots disagree. Write kh{1} for the highest or kl{1} for the lowest.",
        ),
        (
            r"(?:\*\*?|[×·/÷^xх]|//|times) ?(?:[(.\d]|d\d|$)|[×÷]",
            "Multiplying and dividing are not supported. Dice can be added or subtracted.",
        ),
        (
            r"[<≤=](?=[ =>]*(?:\d|$))",
            "“{0}” is not supported. Successes are counted from a face upwards, as in 5d6>=5.",
        ),
        (r"(?:with |w/ ?)?(?:dis|(?:dis)?adv(?:antage)?)\b", ADVANTAGE),
        (
            r"i?r[aor]?[<=>]* ?(?:\d|$)|re-?roll",
            "Automatic re-rolls are not supported. Roll, then tap the dice to re-roll.",
        ),
        (
            r"d?f(?:$|[-+.]| ?[-+#!])",
            "Fudge dice are not supported. 4d3-8 has the same odds as four of them.",
        ),
    )
]
_ABOVE = re.compile(r"> ?(\d{1,4})")


def unread(rest: str) -> str:
    if above := _ABOVE.match(rest):
        face = int(above[1])
        return (
            f"“{above[0]}” is ambiguous: bots disagree on whether a {face} counts. "
            f"Write >={face} if it does, or >={face + 1} if not."
        )
    for pattern, reason in _UNREAD:
        if found := pattern.match(rest):
            return reason.format(found[0], *found.groups())
    return f"“{_short(rest)}” is not supported as dice. If it is a label, put # before it. {EXAMPLES}"


def without_dice(text: str) -> str:
    if text.startswith("("):
        return f"Parentheses are not supported. {EXAMPLES}"
    if re.match(r"[.,]\d", text):
        return _FRACTION
    start = f" at the start of “{_short(text)}”" if text else ""
    return f"I see no dice{start}. {EXAMPLES}"


def unsigned(term: re.Match[str]) -> str:
    if re.match(r",\d", term[0]):
        return _FRACTION
    return f"“{_short(term[0].strip(', '))}” is ambiguous there. Put + or - before it, or # if it is a label."


def loose_count(count: str, sides: str) -> str:
    count, sides = _short(count), _short(sides)
    return f"“{count} d{sides}” is ambiguous there. Write {count}d{sides} or {count}+d{sides}."


def signed_die(sign: str, sides: str) -> str:
    die, (meaning, keep) = f"d{_short(sides)}", ("advantage", "kh") if sign == "+" else ("disadvantage", "kl")
    return f"“{sign}{die}” asks some bots for {meaning}. Write 2{die}{keep}1 for that, or {die} for one die."


def spaced_drop(number: int) -> str:
    return (
        f"“d{number}” is ambiguous there: some bots drop dice with it. "
        f"Write dl{number} to drop the lowest {number}, or +d{number} to add a die."
    )


def shorthand(word: str) -> str:
    return (
        f"“{_short(word)}” looks like another game's shorthand, which is not supported. "
        "Write out its dice, or put # before it if it is a label."
    )


def unreachable(sides: int) -> str:
    return f"A target is compared with each die, never the total, so here it must be from 1 to {sides:,}."


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:30]}…"
