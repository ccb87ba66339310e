import io
from dataclasses import replace

from PIL import Image

from bot.cogs.breaking_the_ice.keepsake.figures import Figure, arc_figure, web_figure
from bot.cogs.breaking_the_ice.keepsake.pair import pair
from tests.support.pictures import without_system_fonts
from tests.support.stories import first_turn, romance

TEXT_BLOCK_INCHES = 4.3


def marguerite(*words, colour="sea green"):
    partner, _ = pair(first_turn().table, {})
    web = tuple(replace(word, text=text) for word, text in zip(partner.character.web, words, strict=False))
    return replace(partner, character=replace(partner.character, colour=colour, web=web))


def test_figures_are_opaque_on_white_and_fine_enough_for_a_print_shop():
    images = {}
    web_figure(marguerite("tide", "harbour"), images)
    arc_figure(romance().state.sheet, images)
    assert list(images) == ["web-0.png", "arc.png"]
    for file in images.values():
        image = Image.open(io.BytesIO(file))
        assert image.width >= 300 * TEXT_BLOCK_INCHES
        assert not image.has_transparency_data
        assert image.convert("RGB").getpixel((0, image.height - 1)) == (255, 255, 255)


def test_a_web_is_described_by_its_words_without_spoilers_or_a_colour_code():
    figure = web_figure(marguerite("tide", "||the twin||", colour="teal (#008080)"), {})
    assert figure == Figure("web-0.png", "Marguerite's word web: teal, tide and (spoiler).")


def test_a_word_that_is_only_an_emoji_is_set_under_the_picture():
    figure = web_figure(marguerite("tide", "🎸", colour="#3FA7D6"), {})
    assert (figure.file, figure.words) == ("web-0.png", "tide · 🎸")


def test_a_web_that_the_host_has_no_font_for_is_set_as_text():
    with without_system_fonts():
        page = first_turn(lambda text: "潮" if text == "tide" else text).page()
    assert page.tells_in_order("Where Marguerite began", "sea green · 潮 · harbour")
    assert page.tags.count("figure") == 1
