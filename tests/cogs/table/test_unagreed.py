"""The words of a proposal that is not agreed stay in the channel and the log, and in their form."""

import pytest

from bot.games.breaking_the_ice.sheet import Character
from bot.games.breaking_the_ice.stages import BetweenTurns, Setting, Tone, Traits
from testkit.romance import JON, seat_couple

NOTE = "**Ada** proposed this, and it was not agreed:\n> "


async def assert_kept(club, words):
    assert club.transcript().count(words.rpartition(": ")[2]) == 1
    assert NOTE + words in club.transcript()
    assert NOTE + words in (await club.cleo.slash("table log")).private


async def propose_setting(player, setting):
    await (await player.press("Propose a Setting")).fill(setting=setting)


@pytest.mark.parametrize("fate", ["turned down", "withdrawn", "countered", "a seat is left", "the game ends"])
async def test_a_setting_stays_however_its_proposal_goes(club, fate):
    await seat_couple(club, Setting(), setting="")
    await propose_setting(club.ada, "A lighthouse")
    match fate:
        case "countered":
            await propose_setting(club.ben, "A night train")
        case "a seat is left":
            await club.ben.slash("table seat", remove=club.ben)
            await club.ben.press("Give up my seat")
        case "the game ends":
            await club.ben.slash("table end")
            await club.ben.press("End the game")
        case _:
            await (club.ada if fate == "withdrawn" else club.ben).press("Not this")
    await assert_kept(club, "Setting: A lighthouse")
    if fate != "the game ends":
        assert (await club.ada.press("Propose a Setting")).shown("setting") == "A lighthouse"


async def test_lapsed_traits_reopen_after_a_restart_until_the_sheet_s_are_rewritten(club):
    await seat_couple(club, Traits(), characters=(Character("", "green"), JON), setting="")
    await (await club.ada.slash("date next")).fill(
        name="Ines", self="Shy", work="Vet", play="Go", conflict="Owes"
    )
    await (await club.ben.press("'s Traits")).fill(name="Mara", self="Bold\nLoud", work="Cook", play="Darts")
    await assert_kept(club, "Traits: Shy · Vet · Go\n> Conflict: Owes\n> Name: Ines")

    async def form_of(player):
        await player.slash("date edit")
        return await player.press("Mara: Traits")

    await club.restart()
    assert (await form_of(club.ada)).shown("self") == "Shy"
    await (await form_of(club.ben)).fill(work="Chef")
    assert (await form_of(club.ada)).shown("self") == "Bold\nLoud"


async def test_compatibilities_that_another_correction_displaces_can_be_sent_again(club):
    async def edit(player, part, **answers):
        await player.slash("date edit")
        return await (await player.press(part)).fill(**answers)

    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await edit(club.ada, "Compatibilities", names="Both fear geese")
    await edit(club.ben, "Attraction", temporary="1")
    await assert_kept(club, "Compatibilities: Both fear geese")
    await club.ada.press("Agree")
    assert "for Ben to agree" in (await edit(club.ada, "Compatibilities")).private
    await club.ben.press("Agree")
    assert (await club.table()).state.sheet.compatibilities == ("Both fear geese",)


async def test_a_setting_that_went_with_its_genre_opens_the_setting_s_own_form(club):
    await seat_couple(club, Tone(), setting="")
    await (await club.ada.press("Propose Genre")).fill(genre="Noir", setting="Wet docks")
    await (await club.ben.press("Propose Genre")).fill(genre="Farce", setting="")
    await club.ada.press("Agree")
    await assert_kept(club, "Genre: Noir\n> Setting: Wet docks")
    assert (await club.ada.press("Propose a Setting")).shown("setting") == "Wet docks"


async def test_words_that_are_agreed_leave_nothing_extra_even_by_way_of_a_counter_proposal(club):
    await seat_couple(club, Tone(), setting="")
    await (await club.ada.press("Propose Genre")).fill(genre="Noir")
    await (await club.ben.press("Propose Genre")).fill(rating="G")
    await club.ada.press("Agree")
    assert "not agreed" not in club.transcript() + (await club.ada.slash("table log")).private
    assert not (await club.table()).body.unagreed


async def test_a_proposal_sent_from_edit_again_says_who_is_to_agree(club):
    await seat_couple(club, Setting(), setting="")
    await propose_setting(club.ada, "\u200b")
    assert "for Ben to agree" in (await (await club.ada.press("Edit again")).fill(setting="Docks")).private


async def test_a_proposal_can_be_turned_down_in_a_pause_that_it_cannot_be_accepted_in(club):
    await seat_couple(club, Setting(), setting="")
    await propose_setting(club.ada, "A lighthouse")
    await club.ben.press("Pause")
    assert "Accept the proposal" not in await club.panel()
    await club.ben.press("Turn the proposal down")
    await assert_kept(club, "Setting: A lighthouse")
