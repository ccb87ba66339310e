import itertools
from dataclasses import replace

import pytest

from bot.ui.drawing import Die, Group, dice_picture, sprites
from bot.ui.drawing.dice import MOST_DICE, arrange
from bot.ui.drawing.look import GOLD, IVORY, NIGHT, WIDTH
from tests.support.pictures import area, blots, seen


def alone(die):
    return seen(dice_picture([Group("", [die])]))


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("was", [None, 2])
def test_a_d6_shows_as_many_whole_pips_as_its_face(face, was):
    pips = [size for size in blots(alone(Die(face, was=was)), NIGHT, least=150) if size < 400]
    assert len(pips) == face


def test_each_familiar_die_has_an_outline_of_its_own():
    outlines = {alone(Die(1, sides)).tobytes() for sides in (4, 6, 8, 10, 12, 20, 1000)}
    assert len(outlines) == 7


def test_every_face_looks_different():
    assert len({alone(Die(face, 1000)).tobytes() for face in (*range(1, 21), 100, 999, 1000)}) == 23


def test_a_dies_states_differ_in_shape_and_not_only_in_colour():
    states = [
        {},
        {"success": True},
        {"selected": True},
        {"was": 1},
        {"dropped": True},
        {"marks": 1},
        {"marks": 2},
    ]
    silhouettes = [
        alone(replace(Die(3), **state)).convert("L").point(lambda level: level > 40).tobytes()
        for state in states
    ]
    for one, other in itertools.combinations(silhouettes, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > 100


def test_only_a_success_is_gold():
    assert area(alone(Die(5, success=True)), GOLD) > 1000
    assert area(alone(Die(5, success=False)), GOLD) == area(alone(Die(5)), GOLD) == 0


@pytest.mark.parametrize("count", [1, 5, 6, 9, 17, 28, MOST_DICE])
def test_every_die_is_on_the_tray(count):
    image = seen(dice_picture([Group("", [Die(1)] * count)]))
    assert len(blots(image, IVORY, least=400)) == count
    assert image.width == WIDTH


@pytest.mark.parametrize("groups", [[Group("d6", [Die(1)] * 1000)], [Group("W" * 200, [Die(1)])] * 100])
def test_a_huge_roll_makes_a_small_picture_off_the_event_loop(groups):
    picture = dice_picture(groups)
    assert picture.slow
    assert seen(picture).height < 450
    assert len(picture.draw()) < 20_000


def test_groups_keep_their_order_as_they_wrap():
    groups = [Group(name, [Die(face)] * 4) for face, name in enumerate("abcd", 1)]
    _, rows = arrange(groups)
    assert len(rows) > 1
    assert [group for row in rows for group in row] == groups


def test_the_alt_text_says_all_that_the_picture_shows():
    dice = [Die(6, success=True, was=2), Die(7, 8, dropped=True)]
    assert dice_picture([Group("Bonus", dice)]).alt == "Bonus: 6 (success, was 2), 7 (d8, dropped)."


def test_dice_that_differ_only_in_their_numerals_share_a_sprite():
    assert sprites.die_sprite(Die(17, 100, was=3), 72) is sprites.die_sprite(Die(940, 1000, was=8), 72)
