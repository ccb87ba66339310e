"""Players' text stays text, however it is cut."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.text import tidy
from bot.ui.paging import chunks
from bot.ui.text import bold, clip, plain, quote
from tests.support.markup import AWKWARD, BLANK, as_read, leaks

awkward = st.lists(st.sampled_from([*"\\*_~`|<>#[]()@:.-+1a \n", "https://", "everyone", "\u202e"])).map(
    "".join
)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Hello, world. It's 5 - or so!", "Hello, world. It's 5 - or so!"),
        ("@everyone <@&1>", "@\u200beveryone \\<@\u200b&1\\>"),
        ("[a](https://b.c) [d](e)", r"\[a\](https\://b\.c) \[d\](e)"),
        ("discord.gg/x", r"discord\.gg/x"),
        ("   # a\n\t-# b\n >>> c", "\\# a\n\\-\\# b\n\\>\\>\\> c"),
        ("- a\n  12. b\n+ c", "\\- a\n12\\. b\n\\+ c"),
        ("1.", r"1\."),
        ("It is Date 1. Go on.", "It is Date 1. Go on."),
        ("a\\", r"a\\"),
        ("||a|| `b` :c:", r"\|\|a\|\| \`b\` \:c:"),
        ("\u202eabc\u2067\u206e", "abc"),
    ],
)
def test_markup_is_escaped_and_ordinary_words_are_left_alone(typed, sent):
    assert plain(typed) == sent


@pytest.mark.parametrize("blank", BLANK)
def test_what_draws_nothing_is_blank(blank):
    assert tidy(blank) == ""


def test_emoji_keep_their_joiners_and_tags():
    family, scotland = "👩‍👩‍👧", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert tidy(f"{family} {scotland}") == f"{family} {scotland}"


@given(awkward)
def test_escaped_text_reads_as_it_was_typed_and_is_at_most_twice_as_long(text):
    assert as_read(plain(text)) == tidy(text, lines=True)
    assert len(plain(text)) <= 2 * len(text)
    # Discord's parser takes a backslash as an escape only before punctuation.
    assert not re.search(r"[\\*_~`|<>#\[\]]|://|@\w", re.sub(r"\\[^0-9A-Za-z\s]", "·", plain(text)))


@given(awkward, st.integers(8, 30))
def test_no_cut_splits_an_escape_or_starts_a_list(text, limit):
    for piece in (*chunks(plain(text), limit), clip(plain(text), limit)):
        assert len(piece) <= limit
        assert not re.search(r"\\|^(-|\d+\.) ", re.sub(r"\\[^0-9A-Za-z\s]", "·", piece), re.MULTILINE)


def test_a_line_that_is_cut_stays_quoted_and_does_not_become_a_list():
    assert chunks(quote("one two three - four") + "\n- ours", 16) == ["> one two three", "> \\- four\n- ours"]


@pytest.mark.parametrize("text", AWKWARD)
def test_the_awkward_samples_leak_unless_they_are_escaped_once(text):
    def faults(markdown):
        return list(leaks({"embeds": [{"description": markdown}]}))

    assert not faults(f"{plain(text)}\n{bold(text)}\n{quote(text)}")
    assert "unescaped" in faults(text)[0]
    assert "twice" in faults(plain(plain(text)))[-1]
    assert "backslash" in next(leaks({"embeds": [{"footer": {"text": plain(text)}}]}))
