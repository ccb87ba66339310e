import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.drawing.lettering import SERIF, Style, drawable


@pytest.mark.parametrize("text", ["Zoë", "Nguyễn", "Мария", "θάλασσα", "“Ace” & co.", "???"])
def test_latin_greek_and_cyrillic_are_drawn_as_typed(text):
    assert drawable(text, "stand-in") == text


@pytest.mark.parametrize("text", ["さくら", "ليلى", "שרה", "प्रिया", "Li 明", "🌸", "🌸!", "👩‍🚀", ""])
def test_text_that_would_lose_letters_or_be_blank_gets_its_stand_in(text):
    assert drawable(text, "stand-in") == "stand-in"


def test_emoji_are_left_out_beside_words_and_leave_a_dot_between_them():
    assert drawable("Mia🌸Rose 👩‍🚀", "stand-in") == "Mia • Rose"


def test_accents_cannot_be_piled_out_of_their_line():
    assert len(drawable("x" + "\u0301" * 40, "stand-in")) == 2


@given(
    st.text("aW -é", min_size=1, max_size=60).map(lambda text: " ".join(text.split())), st.integers(60, 300)
)
def test_wrapping_loses_nothing_and_fits(text, width):
    style = Style(23, SERIF)
    lines = style.wrap(text, width)
    assert all(style.width(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_text_that_is_cut_short_says_so():
    assert Style(20).wrap("one two three four five six seven", 80, most=2) == ["one two", "three f…"]
