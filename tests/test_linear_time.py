"""Whatever reads players' text takes time in step with its length, so that no post can stall the bot."""

import re
import unicodedata
from functools import partial

import pytest

from bot.games.text import normalized
from testkit.growth import Attack, outgrows, worst
from testkit.patterns import attacks_on, every_pattern, patterns_in, run
from testkit.scans import SCANS

MARKS = "\u0301\u0316"
"""Two accents in the order that Unicode's normal forms reverse."""


def test_every_pattern_in_the_bot_is_linear():
    patterns = every_pattern()
    assert len(patterns) > 100
    slow = {(module, pattern): worst(work, attacks_on(pattern)) for module, pattern, work in patterns}
    assert {where: attack for where, attack in slow.items() if attack} == {}


@pytest.mark.parametrize(
    "source",
    [
        r'ASIDE = re.compile(r"\(ooc:[^)]*\)"); ASIDE.sub("", "")',
        r'def trimmed(text): return re.sub(r"a[^!]*!", "", text)',
        r'RULES = [re.compile(written) for written in ("fine", r"x1*1*!")]',
    ],
)
def test_a_planted_quadratic_pattern_is_found_wherever_it_is_written(source):
    exec(source, namespace := {"re": re})
    found = patterns_in(source, namespace).items()
    assert any(worst(partial(run, pattern, methods), attacks_on(pattern)) for pattern, methods in found)


@pytest.mark.parametrize(
    ("scan", "attack"),
    [
        ("table talk", Attack("", "(ooc:")),
        ("table talk", Attack("", "`a` ((b)) ")),
        ("table talk", Attack("(ooc:", " :) (")),
        ("table talk", Attack("", "@Ada ")),
        ("table talk", Attack("", "(lol)\n")),
        ("Markdown", Attack("```", "\n")),
        ("Markdown", Attack("", "http://a\\*|")),
        ("Markdown", Attack("", "http://a\\**|")),
        ("Markdown", Attack("", " *a __b `c")),
        ("a book's prose", Attack("'a ", "dogs' \"b 'em ")),
        ("a book's prose", Attack("", "[a](http://b\n***\n- `c` ")),
        ("escaping", Attack("", "||a\n1.")),
        ("a pasted web", Attack("", "a, b\n")),
        ("a pasted web", Attack("", ">")),
        ("a pasted web", Attack("", "a\t“b · ")),
        ("a name", Attack("a", MARKS)),
        ("a character's name", Attack("a", MARKS)),
        ("a proxy's name", Attack("", "[a]")),
        ("a colour", Attack("a", MARKS)),
        ("an export's checksum", Attack("a", MARKS)),
        ("an edited quotation", Attack("", "".join(f"{word} " for word in range(120)))),
    ],
    ids=lambda each: each if isinstance(each, str) else ascii(each.repeated[:12]),
)
def test_a_scan_is_linear_on_the_text_that_is_hardest_for_it(scan, attack):
    assert not outgrows(SCANS[scan], attack)


@pytest.mark.parametrize("form", ["NFC", "NFKC", "NFKD"])
def test_a_pile_of_accents_has_the_normal_form_that_python_gives_it(form):
    text = f"ﬁe{MARKS * 40}é\u0f73ｶﾞ{MARKS}\u1100\u1161 a{MARKS}"
    assert normalized(form, text) == unicodedata.normalize(form, text)
