import itertools
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.cogs.breaking_the_ice import pictures
from bot.cogs.breaking_the_ice.inspiration import PROMPTS, inspire
from bot.cogs.breaking_the_ice.pictures import arc, web
from bot.games.breaking_the_ice.sheet import Category, Character, DateLevels, Sheet, Trait, Word
from bot.games.breaking_the_ice.turn_state import Die, Turn
from bot.ui.drawing.canvas import Box, Canvas
from bot.ui.drawing.lettering import MissingFont
from bot.ui.drawing.look import GOLD, IVORY, ROSE, WIDTH
from tests.support.pictures import area, blots, needs_noto, seen, without_system_fonts
from tests.support.stories import romance

STORY = romance()
SHEET = STORY.state.sheet
LONG = "the long slow walk home along the winter harbours"
CHAIN, STAR = [None, *range(11)], [None] * 12
WITH_TEXT = [pictures.sheet_picture, pictures.webs_picture, pictures.arc_picture]

shapes = st.tuples(*(st.sampled_from([None, *range(place)]) for place in range(12)))
phrases = st.lists(
    st.sampled_from(["i", "harbour", "Friday nights", LONG, "W" * 50]), min_size=12, max_size=12
)


def with_web(texts, parents, colour="red"):
    return Character("Ada", colour, web=tuple(map(Word, texts, parents, itertools.cycle((0, 1)))))


def along(path):
    for (x0, y0), (x1, y1) in itertools.pairwise(path):
        yield from ((x0 + (x1 - x0) * step / 40, y0 + (y1 - y0) * step / 40) for step in range(41))


@settings(max_examples=60)
@given(phrases, shapes, st.sampled_from(["red", "W" * 50]))
@example(["W" * 50] * 12, CHAIN, "W" * 50)
@example(["W" * 50] * 12, STAR, "W" * 50)
@example(["i"] * 5 + ["harbour"] * 3 + ["i"] * 4, [None] * 8 + [0, 0, 0, 7], "red")
@example(["W" * 50] * 12, [None, *range(6), *[6] * 5], "W" * 50)
def test_web_labels_are_whole_and_never_overlap_or_hide_a_branch(texts, parents, colour):
    labels = web.labels(with_web(texts, parents, colour))
    for label, text in zip(labels, [colour, *texts], strict=True):
        assert "".join(label.lines).replace(" ", "") == text.replace(" ", "")
        assert -WIDTH / 2 < label.box.left < label.box.right < WIDTH / 2
    for a, b in itertools.combinations((label.box for label in labels), 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top
    for place, parent in enumerate(parents, 1):
        spots = [Box.around(point, 1, 1) for point in along(labels[place].branch)]
        touched = {n for n, label in enumerate(labels) if any(map(label.box.overlaps, spots))}
        assert touched == {place, 0 if parent is None else parent + 1}


def test_words_stay_where_they_are_as_a_web_grows():
    character = SHEET.characters[0]
    whole = web.labels(character)
    for words in range(12):
        assert web.labels(replace(character, web=character.web[:words])) == whole[: words + 1]


@needs_noto
@pytest.mark.parametrize("word", ["春", "바다", "قمر", "ירח", "ทะเล", "समुद्र"])
def test_a_word_in_another_script_is_drawn_as_it_was_written(word):
    assert [label.lines for label in web.labels(with_web(["tea", word], CHAIN))] == [["red"], ["tea"], [word]]


def test_a_spoiler_or_an_emoji_keeps_its_place_in_a_web():
    labels = web.labels(with_web(["||the twin||", "🎸"], CHAIN))
    assert [label.lines for label in labels] == [["red"], ["(spoiler)"], ["•"]]


def test_a_turn_shows_its_dice():
    turn = Turn(1, 1, 0, attraction=(Die(5), Die(2)), bonus=(Die(6),))
    picture = pictures.turn_picture(turn)
    assert picture.alt == "Attraction: 5 (success), 2. Bonus: 6 (success)."
    assert len(blots(seen(picture), GOLD, least=400)) == turn.successes == 2


def test_a_turns_picture_stays_low_through_a_whole_game():
    games = [table.state for table, _ in STORY.history if isinstance(table.state.stage, Turn)]
    assert max(seen(pictures.turn_picture(game.stage)).height for game in games) <= 170


@pytest.mark.parametrize(("permanent", "temporary"), [(1, 0), (3, 2), (6, 4)])
def test_the_sheet_fills_a_box_for_each_permanent_level_and_ticks_the_temporary(permanent, temporary):
    image = seen(pictures.sheet_picture(Sheet(permanent=permanent, temporary=temporary)))
    boxes = image.crop((120, image.height - 46, WIDTH, image.height))
    assert len(blots(boxes, ROSE, least=400)) == permanent
    assert len(blots(boxes, IVORY, least=25)) == temporary


def test_each_card_of_the_sheet_wears_its_favourite_colour():
    image = seen(
        pictures.sheet_picture(Sheet(characters=(Character("A", "#000080"), Character("B", "gold"))))
    )
    upper, lower = image.crop((0, 0, WIDTH, 70)), image.crop((0, 70, WIDTH, image.height))
    assert area(upper, (0, 0, 128)) > 5000 < area(lower, (255, 215, 0))
    assert area(lower, (0, 0, 128)) == area(upper, (255, 215, 0)) == 0


def written_on(picture, monkeypatch):
    texts = []
    monkeypatch.setattr(Canvas, "text", lambda _canvas, _at, text, *_: texts.append(text))
    picture.draw()
    return " ".join(texts)


def with_long_traits(count):
    longest = (f"{n} {LONG} {LONG} {LONG} {LONG}"[:196] + " end" for n in range(count))
    traits = tuple(map(Trait, itertools.cycle(Category), longest))
    return Sheet(characters=(Character("Ada", traits=traits), Character("Ben")))


def test_the_sheet_has_twelve_of_the_longest_traits_whole_under_self_work_and_play(monkeypatch):
    sheet = with_long_traits(12)
    written = written_on(pictures.sheet_picture(sheet), monkeypatch).replace("\N{NO-BREAK SPACE}", " ")
    for category in Category:
        listed = " · ".join(sheet.characters[0].traits_of(category))
        assert " ".join(f"{category} {listed}".split()) in written


def test_the_sheet_says_where_to_read_traits_that_are_too_many_to_draw(monkeypatch):
    written = written_on(pictures.sheet_picture(with_long_traits(50)), monkeypatch)
    assert (written.count("/date sheet"), "harbours" in written) == (3, False)


def test_the_arc_is_as_high_as_attraction_was():
    sheet = Sheet(arc=(DateLevels(4, 2), DateLevels(3, 3), DateLevels(8, 5)))
    markers = arc.markers(sheet)
    heights = [(arc.FLOOR - marker.at[1]) / (arc.FLOOR - arc.TOP) * 8 for marker in markers]
    assert heights == pytest.approx([1, 4, 2, 3, 3, 8, 5])
    image = seen(pictures.arc_picture(sheet))
    assert [image.getpixel(marker.at) == ROSE for marker in markers] == [True, False] * 3 + [True]


def drawn(draw, text):
    """The picture of a sheet that says `text` wherever a player writes."""
    traits = (Trait(Category.SELF, text),)
    one = replace(with_web([text], CHAIN, text), name=text, traits=traits, conflict=text)
    return draw(Sheet(characters=(one, one), compatibilities=(text,))).draw()


@needs_noto
@pytest.mark.parametrize("draw", WITH_TEXT)
def test_other_scripts_are_drawn_with_their_own_letters(draw):
    # Empty boxes would look the same for any two texts of one length.
    assert len({drawn(draw, text) for text in ("春", "秋", "ليل", "قمر")}) == 4


@pytest.mark.parametrize("draw", WITH_TEXT)
def test_without_the_fonts_there_is_no_picture_rather_than_placeholders(draw):
    with without_system_fonts(), pytest.raises(MissingFont):
        drawn(draw, "春")


@pytest.mark.parametrize("draw", WITH_TEXT)
def test_emoji_leave_no_boxes_and_spoilers_leave_no_trace(draw):
    assert drawn(draw, "🎸") == drawn(draw, "🎸🎸🎸") != drawn(draw, "Ada")
    assert drawn(draw, "||red||") == drawn(draw, "||a blue twin||")


@pytest.mark.parametrize("topic", PROMPTS)
@pytest.mark.parametrize("sheet", [SHEET, Sheet(characters=(Character("Ada"), Character("{name}")))])
def test_inspiration_is_three_varied_prompts_with_no_blank_left_empty(topic, sheet):
    chance = Random(1)
    offers = [inspire(topic, sheet, 0, chance) for _ in range(20)]
    assert {len(set(offer)) for offer in offers} == {3}
    assert len({prompt for offer in offers for prompt in offer}) >= 9
    assert not any("“”" in prompt for offer in offers for prompt in offer)


def test_every_prompt_can_come_up(monkeypatch):
    monkeypatch.setattr("bot.ui.prompts.SHOWN", 100)
    assert all(len(inspire(topic, SHEET)) == len(prompts) for topic, prompts in PROMPTS.items())


def test_inspiration_draws_on_this_games_traits():
    pair = tuple(Character(name, traits=(Trait(Category.PLAY, "juggling"),)) for name in ("Ada", "Ben"))
    assert "“juggling”" in inspire("mishap", Sheet(characters=pair))[0]
