from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, features

from bot.ui.drawing.fonts import missing_scripts
from bot.ui.drawing.lettering import SERIF, MissingFont, Style, drawable
from bot.ui.drawing.runs import runs
from tests.support.pictures import fonts_looked_up_afresh, needs_noto, without_system_fonts

SCRIPTS = ["さくら", "김민준", "ليلى", "שרה", "น้ำผึ้ง", "प्रिया", "Li 明"]


def drawn(text):
    image = Image.new("L", (300, 80))
    Style(30).write(ImageDraw.Draw(image), (30, 50), text, 255)
    return image


@pytest.mark.parametrize("text", ["Zoë", "Nguyễn", "Мария", "θάλασσα", "“Ace” & co.", "???"])
def test_latin_greek_and_cyrillic_are_drawn_as_typed(text):
    assert drawable(text, "stand-in") == text


@pytest.mark.parametrize("text", ["🌸", "🌸!", "👩‍🚀", "❤️", ""])
def test_text_that_would_be_blank_gets_its_stand_in(text):
    assert drawable(text, "stand-in") == "stand-in"


def test_a_picture_leaves_spoilers_out():
    assert drawable("The ||butler|| did it", "") == "The (spoiler) did it"


@needs_noto
@pytest.mark.parametrize("text", SCRIPTS)
def test_other_scripts_are_drawn_as_typed_and_not_as_boxes(text):
    assert drawable(text, "stand-in") == text
    assert drawn(text).getbbox()
    assert len({drawn(letter).tobytes() for letter in text}) == len(set(text))


@pytest.mark.parametrize("text", SCRIPTS)
def test_without_the_fonts_there_is_no_picture(text):
    with without_system_fonts(), pytest.raises(MissingFont):
        drawable(text, "stand-in")


@needs_noto
def test_without_shaping_only_the_scripts_that_need_none_are_drawn():
    with fonts_looked_up_afresh(), patch.object(features, "check", return_value=False):
        assert missing_scripts() == ["Arabic", "Hebrew", "Thai", "Hindi"]
        assert drawn("Tokyo駅").getbbox()


@needs_noto
@pytest.mark.parametrize("joined", ["لا", "ببب", "क्ष"])
def test_letters_that_join_are_narrower_together(joined):
    style = Style(40)
    assert style.width(joined) < 0.9 * sum(map(style.width, joined))


@needs_noto
@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("שלום עולם?", ["?", "עולם", "שלום"]),
        ("عام 2024", ["2024", "عام"]),
        ("קפה 10:30 Tel Aviv", ["Tel Aviv", "10:30", "קפה"]),
        ("Ada and שרה לוי 2, too", ["Ada and", "2", "לוי", "שרה", ", too"]),
        ("Tokyo駅 2", ["Tokyo", "駅", "2"]),
    ],
)
def test_words_are_laid_out_in_their_own_direction(line, from_the_left):
    assert [run.text.strip() for run in runs(line) if run.text.strip()] == from_the_left


@needs_noto
@pytest.mark.parametrize("text", ["क्षत्रिय" * 4, "ที่เชียงใหม่" * 4, "夏休み。" * 6])
def test_a_line_never_breaks_within_a_syllable_or_before_a_full_stop(text):
    for width in range(70, 130, 7):
        lines = Style(23).wrap(text, width)
        assert "".join(lines) == text
        assert not any(line[0] in "्िี่ั。" or line[-1] in "्เใ" for line in lines)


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
