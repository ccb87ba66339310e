import pytest

from bot.games.protocol import Refusal
from bot.roller.notation import read
from bot.roller.roll import add_dice, reroll, roll, select


def showing(*faces):
    queue = list(faces)
    return lambda count, sides: tuple(queue.pop(0) for _ in range(count))


def rolled(typed, *faces):
    return roll(read(typed).expression, showing(*faces))


@pytest.mark.parametrize(
    ("typed", "faces", "total", "dropped"),
    [
        ("2d6+1", (3, 5), 9, set()),
        ("d20-d4-1", (12, 3), 8, set()),
        ("4d6kh3", (2, 6, 2, 4), 12, {2}),
        ("d4+2d20kl1", (1, 17, 9), 10, {1}),
    ],
)
def test_the_total_is_the_kept_dice_and_the_modifier(typed, faces, total, dropped):
    dice = rolled(typed, *faces)
    assert (dice.total, dice.dropped) == (total, dropped)


def test_d6_succeed_on_5_and_6_unless_a_target_is_named():
    assert rolled("3d6", 4, 5, 6).successes == {1, 2}
    assert rolled("3d6>=6", 4, 5, 6).failed == {0, 1}


def test_other_dice_neither_succeed_nor_fail_without_a_target():
    dice = rolled("d6+d8", 1, 8)
    assert dice.successes == dice.failed == set()


def test_a_dropped_die_is_no_success():
    assert rolled("3d6kl1>=5", 6, 5, 6).successes == {1}


def test_rerolled_dice_keep_their_places_and_earlier_faces():
    dice = reroll(select(rolled("3d6", 1, 2, 3), {0, 2}), showing(4, 5))
    dice = reroll(select(dice, {2}), showing(6))
    assert (dice.faces, dice.earlier, dice.rerolls) == ((4, 2, 6), ((1,), (), (3, 5)), 2)
    assert not dice.selected


def test_a_die_is_rerolled_with_its_own_sides():
    dice = reroll(select(rolled("d6+d20", 1, 1), {0, 1}), lambda count, sides: (sides,))
    assert dice.faces == (6, 20)


def test_a_reroll_needs_a_selection_of_dice_that_exist():
    with pytest.raises(Refusal, match="No dice are selected"):
        reroll(rolled("d6", 1), showing())
    with pytest.raises(Refusal, match="no such die"):
        select(rolled("d6", 1), {1})


def test_endless_rerolls_forget_only_the_oldest_faces():
    dice = rolled("1000d1000", *[1] * 1000)
    for face in range(2, 105):
        dice = reroll(select(dice, {0}), showing(face))
    assert dice.earlier[0] == tuple(range(4, 104))


def test_added_dice_join_those_already_rolled_up_to_the_limit():
    dice = add_dice(rolled("d6", 2), 2, showing(5, 6))
    assert (str(dice.expression), dice.faces) == ("3d6", (2, 5, 6))
    with pytest.raises(Refusal, match="1,000"):
        add_dice(dice, 998, showing())
