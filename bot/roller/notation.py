"""Reading what people type into /roll. Whatever could mean two things is refused, never guessed."""

import re
from typing import NamedTuple

from bot.games.protocol import Refusal
from bot.games.text import PHRASE_LIMIT, tidy
from bot.language import Plural
from bot.roller import mistakes
from bot.roller.expression import LONGEST_EXPRESSION, MOST_DICE, MOST_MODIFIER, MOST_SIDES, Expression, Pool
from bot.roller.label import read_label

_FAMILIAR_DICE = (4, 6, 8, 10, 12, 20, 100)
_LONGEST_INPUT = 2 * (LONGEST_EXPRESSION + PHRASE_LIMIT)

# One character for one, so that the label can be cut from the text as it was typed. NFKC would
# also turn "2d6²" into "2d62".
_LOOKALIKES = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("−–—‐‑、", "-----,")

_PASTED = re.compile(
    r"""(?:[/!.]?r(?:oll)?\ (?:dice:\ ?)?)? (?:(`++|\*\*|"|')(.*?)\1 | [\[{“]++(.*?)[\]}”]+)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ON_A_GROUP = re.compile(r" ?(?:[kd][hl](?![^\W\d])|(?:[kt]|>=?|≥) ?\d)", re.IGNORECASE)
_SPACED_DROP = re.compile(r" [dD] ?0*([1-9]\d*)")
_ONE_POOL = re.compile(r" ?\d*[dD]\d+ ?")
_TERM = re.compile(
    r"""
    \ ?(?P<joint>[-+,]?)\ ?
    (?:
        (?:
            (?P<count>\d*+)(?P<gap>\ ?)[dwдк](?P<sides>\d++|\ ?%|\ \d++(?![dwдк]))
          | (?P<sixes>\d++)(?:\ ?(?:dice|die)\b|\ d$|[dwдк](?:(?=k[hl]|t\d)|(?![^\W\d])))
        )
        (?:\ ?(?P<keep>k[hl]|d[hl])(?![^\W\d])(?:\ ?(?P<kept>\d++)(?![dwдк]))?)?
      | (?P<number>\d++)
    )
    (?:\ ?(?:>=|≥|t)\ ?(?P<target>\d++))?
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Reading(NamedTuple):
    expression: Expression
    label: str = ""
    perhaps_sides: int = 0
    """Set if a bare number, read as that many d6, is also the name of a familiar die."""


def read(typed: str) -> Reading:
    """The dice and label in `typed`, or a `Refusal` that names the cause."""
    if len(typed) > _LONGEST_INPUT:
        raise Refusal(mistakes.TOO_LONG)
    typed = _unwrapped(typed)
    text = typed if typed.isascii() else typed.translate(_LOOKALIKES)
    terms, end = [], 0
    while end < len(text) and (term := _TERM.match(text, end)):
        terms.append(term)
        end = term.end()
    if end > LONGEST_EXPRESSION:
        raise Refusal(mistakes.TOO_LONG)
    if not terms:
        raise mistakes.without_dice(text)
    lone_number = len(terms) == 1 and terms[0]["number"] and not terms[0]["joint"]
    label = read_label(text[end:], typed[end:], after_number=bool(lone_number)) if end < len(text) else ""
    if not lone_number:
        return Reading(_sum(terms), label)
    count = int(terms[0]["number"])
    expression = _checked([_pool(count, 6)], 0, terms[0]["target"])
    return Reading(expression, label, count if count in _FAMILIAR_DICE and not expression.target else 0)


def _unwrapped(typed: str) -> str:
    """Without stray space, or the command and brackets that come along when a roll is pasted."""
    text = " ".join(typed.split()) if typed.isascii() and typed.isprintable() else tidy(typed)
    if text[:1].isdigit() or not (pasted := _PASTED.match(text)):
        return text
    inside, after = pasted[2] or pasted[3] or "", text[pasted.end() :]
    if inside and re.match(r"[dD][\d%]", after):  # "[[2d6]]d6"
        raise Refusal(mistakes.RUN_TOGETHER)
    if pasted[3] and _ON_A_GROUP.match(after) and not _ONE_POOL.fullmatch(inside):
        raise Refusal(
            "Keeping, dropping or counting across a group in brackets is not supported. "
            "For dice of one kind write them together, as in 2d20kh1."
        )
    return " ".join(f"{inside} {after}".split())


def _sum(terms: list[re.Match[str]]) -> Expression:
    pools: list[Pool] = []
    modifier = 0
    for term in terms:
        joint, count, gap, sides, sixes, keep, kept, number, target = term.groups()
        first = term is terms[0]
        if target and len(terms) > 1:
            raise Refusal(
                "A target on a sum is ambiguous: it could be for each die or for the total. "
                "Use one kind of die and no modifier, as in 5d6>=5, or leave the target out."
            )
        if first and joint in ("+", "-") and sides and not count:
            raise mistakes.signed_die(joint, sides.strip())
        if joint in ("", ",") and not first:
            _check_listed(term, pools)
            if not count and sides and terms[terms.index(term) - 1]["sixes"]:  # "3 dice d8"
                raise mistakes.unsigned(term)
        if number:
            modifier += -int(number) if joint == "-" else int(number)
            continue
        if count and gap and sides[0] != " " and not first:
            raise mistakes.spaced_count(count, sides)
        faces = 6 if sixes else 100 if sides[-1] == "%" else int(sides)
        pools.append(_pool(int(count or sixes or 1), faces, keep, kept, joint == "-"))
    return _checked(pools, modifier, target)


def _check_listed(term: re.Match[str], pools: list[Pool]) -> None:
    """A space or a comma adds dice to dice, as in "d6 d8". Anything else needs a sign."""
    if term["number"] or not pools:
        raise mistakes.unsigned(term)
    if term[0][0] not in " ,":
        raise Refusal(mistakes.RUN_TOGETHER)
    if (drop := _SPACED_DROP.match(term[0])) and int(drop[1]) < max(2, sum(pool.count for pool in pools)):
        raise mistakes.spaced_drop(int(drop[1]))


def _pool(count: int, sides: int, keep: str = "", kept: str = "", subtracted: bool = False) -> Pool:
    if not count:
        raise Refusal("That is no dice at all. Roll at least one.")
    if not sides:
        raise Refusal("A die needs sides: from 1 to {most:,}.", most=MOST_SIDES)
    if sides > MOST_SIDES:
        raise Refusal(
            Plural(
                "That is over {n:,} side, the most that a die can have.",
                "That is over {n:,} sides, the most that a die can have.",
                MOST_SIDES,
            )
        )
    return Pool(count, sides, _keep(count, keep.lower(), int(kept or 1)) if keep else 0, subtracted)


def _keep(count: int, how: str, number: int) -> int:
    kept = number if how[0] == "k" else count - number
    if kept > count:
        raise Refusal("That keeps more dice than are rolled. Keep {most:,} or fewer.", most=count)
    if kept < 1:
        raise Refusal("That keeps no dice. Keep at least one.")
    return kept if how in ("kh", "dl") else -kept


def _checked(pools: list[Pool], modifier: int, target: str | None) -> Expression:
    if not pools:
        raise Refusal("I see numbers there, but no dice. Try {examples}.", examples=mistakes.EXAMPLES)
    if pools[0].subtracted:
        raise Refusal(
            "A roll cannot start with negative dice. Put the dice that are added first, as in d8-d4."
        )
    dice = 0
    for pool in pools:
        dice += pool.count
    if dice > MOST_DICE:
        raise Refusal(mistakes.TOO_MANY_DICE)
    if abs(modifier) > MOST_MODIFIER:
        raise Refusal("The most that can be added or taken away is {most:,}.", most=MOST_MODIFIER)
    if target and not 1 <= int(target) <= pools[0].sides:
        raise Refusal(
            "A target is compared with each die, never the total, so here it must be from 1 to {sides:,}.",
            sides=pools[0].sides,
        )
    return Expression(tuple(pools), modifier, int(target) if target else 0)
