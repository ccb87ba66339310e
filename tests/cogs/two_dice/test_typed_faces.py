import pytest

from bot.cogs.two_dice.actions.real_dice import faces
from bot.games.protocol import Refusal
from tests.cogs.two_dice.reading import downloaded
from tests.support.adventure import picked
from tests.support.club import form_controls


@pytest.fixture
async def party(party):
    await party.ada.slash("table options")
    await (await party.ada.press("Change…")).fill(real_dice="on")
    return party


def test_faces_are_read_as_people_type_them_and_never_guessed():
    for typed in (
        "5 6",
        " 5,6",
        "5, 6",
        "5/6",
        "5+6",
        "5-6",
        "5 AND 6",
        "5 & 6",
        "(5, 6)",
        "５，６",
        "5 et 6",
    ):
        assert faces(typed) == (5, 6)
    assert (faces("10 0"), faces(" ")) == ((10, 0), None)
    for typed in ("56", "5", "2d6", "5 or 6", "5 6 7", "-5 6", "d8 5", "five six", "5 600"):
        with pytest.raises(Refusal, match="as two faces"):
            faces(typed)


async def test_faces_last_through_the_choice_of_a_type_and_are_marked_wherever_they_show(party):
    assert "Hand-rolled: 5 6" in (await party.ben.slash("act", rolled="5, 6")).private
    assert "**Overwhelming success** · hand-rolled" in (await party.ben.press("Force 56%")).public
    assert "hand-rolled" in (await party.cleo.slash("table log")).text
    assert "2 hand-rolled dice are left out." in (await party.cleo.press("Dice against chance")).text
    await party.ada.slash("round start")
    await (await party.ben.press("Finesse")).fill(rolled="0 3")
    assert "hand-rolled" in await party.panel()
    assert "hand-rolled" in (await party.ada.slash("round resolve")).private
    assert "`3` **Mira** · ✅ **Success** · hand-rolled" in (await party.ada.press("Post and end")).public
    book = await downloaded(party.ben, "table keepsake", edition="dice")
    assert (book.count("· hand-rolled"), book.count("Hand-rolled dice are real ones")) == (2, 1)


async def test_a_refusal_comes_before_the_choice_of_a_type_and_gives_back_what_was_typed(party):
    refused = (await party.cleo.slash("act", rolled="7 2", intent="Lift the cart")).private
    assert all(
        part in refused for part in ("Action die is a d6, which cannot show 7", "Lift the cart", "7 2")
    )


async def test_a_contest_and_its_re_roll_ask_for_faces_and_an_empty_box_has_the_bot_roll(party):
    await party.ada.slash("contest start", characters="Mira, Oskar")
    await (await party.ben.press("Force")).fill(rolled="4 1")
    await (await party.cleo.press("Force")).fill(rolled="1 4")
    await party.ada.press("roll again")
    assert "hand-rolled" in (await (await party.ben.press("Force")).fill(rolled="4 4")).public
    await (await party.cleo.press("Force")).fill()
    assert [action.by_hand for action in (await party.table()).state.last_contest.actions] == [True, False]


async def test_undoing_real_dice_needs_the_narrator_and_only_they_can_be_typed_again(party):
    for rolled in ("1 1", ""):
        await (await party.ben.press("Force")).fill(rolled=rolled)
        await party.ben.slash("table undo")
        assert len((await party.table()).state.recent) == 1
        await party.ada.press("Agree")
    assert "rolled" not in form_controls((await party.ben.press("Force")).modal)


async def test_the_narrators_fullest_form_takes_faces_for_one_npc(party):
    form = await party.ada.press("Force")
    await form.fill(who=picked(form, "who", "Goblin 1"), rolled="6 8", seen="hidden")
    (action,) = (await party.table()).state.recent
    assert (action.by_hand, action.hidden, action.initiative) == (True, True, 8)


async def test_hidden_real_dice_are_in_no_other_players_tally(party):
    await party.ben.slash("act", type="force", rolled="1 2", hidden=True)
    for player, is_told in ((party.cleo, False), (party.ben, True)):
        await player.slash("table log")
        assert ("hand-rolled" in (await player.press("Dice against chance")).text) == is_told
