"""Webs and the sheet are given once: as a picture, or in words where the picture lacks some."""

from dataclasses import replace

import pytest

from bot.games.breaking_the_ice.sheet import Category, Character, Trait, Word
from bot.games.breaking_the_ice.stages import Conflicts, Traits, Webs
from testkit.romance import JON, MARA, seat_couple
from tests.support.pictures import without_system_fonts


def webbed(character, *words):
    return replace(character, traits=(), web=tuple(Word(word, None, 0) for word in words))


async def finish_the_webs(club, word):
    await seat_couple(club, Webs(), characters=(webbed(MARA, "harbour", word), webbed(JON, "orchard")))
    await club.ada.press("Skip the webs")
    await club.ben.press("Agree")
    return club.transcript(), "".join(file.description for each in club.public() for file in each.attachments)


async def test_finished_webs_are_a_picture_whose_description_has_their_words(club):
    text, pictured = await finish_the_webs(club, "gull")
    assert ("gull" in pictured, "orchard" in pictured) == (True, True)
    assert ("gull" in text, "orchard" in text) == (False, False)


@pytest.mark.parametrize("word", ["||the twin||", "🎸", "I ❤️ NY"])
async def test_a_web_that_the_picture_cannot_show_whole_is_also_in_words(club, word):
    text, pictured = await finish_the_webs(club, word)
    assert (word in text, "orchard" in text, "twin" in pictured) == (True, False, False)


async def test_without_a_font_both_webs_are_in_words(club):
    with without_system_fonts():
        text, pictured = await finish_the_webs(club, "潮")
    assert ("潮" in text, "orchard" in text, pictured) == (True, True, "")


async def test_a_sheet_too_long_for_its_pictures_description_keeps_its_words(club):
    traits = tuple(Trait(Category.SELF, f"{n} " + "ab " * 40 + "end") for n in range(12))
    await seat_couple(club, characters=(replace(MARA, traits=traits), JON))
    seen = await club.ada.slash("date sheet")
    assert (seen.private.count("ab"), seen.pictured.endswith("…")) == (12 * 40, True)


async def test_each_conflict_is_told_once_as_it_is_written(club):
    await seat_couple(club, Conflicts(), characters=tuple(replace(one, conflict="") for one in (MARA, JON)))
    await (await club.ada.press("Write Mara's Conflict")).fill(conflict="Lisbon")
    await (await club.ben.press("Write Jon's Conflict")).fill(conflict="The ring")
    assert [club.transcript().count(text) for text in ("Lisbon", "The ring")] == [1, 1]


async def test_an_unnamed_character_has_one_name(club):
    await seat_couple(club, Traits(), characters=(MARA, Character(colour="rust")))
    sheet, form = await club.ada.slash("date sheet"), await club.ben.slash("date next")
    shown = await club.panel(), sheet.private, sheet.pictured, form.modal["title"]
    assert all("Character 2" in text for text in shown)


async def test_stray_bars_in_one_trait_do_not_uncover_the_spoiler_in_another(club):
    traits = (Trait(Category.SELF, "Hot || cold"), Trait(Category.WORK, "A ||spy||"))
    await seat_couple(club, characters=(replace(MARA, traits=traits), JON))
    hints = repr([row.to_dict() for row in (await club.panel_message()).components])
    for shown in (hints, (await club.ben.slash("date sheet")).pictured):
        assert ("Hot" in shown, "spy" in shown) == (True, False)
