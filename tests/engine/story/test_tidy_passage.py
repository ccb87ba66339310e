import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.story.passage import tidy_passage


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("a   b `c   d`\te ", "a b `c   d` e"),
        ("Look:  \r\n```\n+--+  N\n|  |\t^ \n```  so", "Look:\n```\n+--+  N\n|  |\t^ \n``` so"),
        ("it`s   open", "it`s open"),
        ("\ufffc  `a\u202e  b`", "\ufffc `a  b`"),
        ("```ansi\n\x1b[2;31mRed\x1b[0m  alert\n```", "```ansi\nRed  alert\n```"),
    ],
)
def test_only_code_keeps_runs_of_spaces(typed, stored):
    assert tidy_passage(typed) == stored


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"` \t\n\ra\u200b\u2800\ufffc\x1b", "```", "[0m"])).map("".join))
def test_a_stored_passage_is_read_back_unchanged_and_is_no_longer_than_what_was_typed(typed):
    stored = tidy_passage(typed)
    assert tidy_passage(stored) == stored
    assert len(stored) <= len(typed)
