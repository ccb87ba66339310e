"""/table keepsake, as its readers get it."""

import io
import re
import zipfile

from bot.cogs.story import keepsake
from bot.cogs.table.access import CUT_SHORT
from tests.cogs.story.writing import agree, book_of
from tests.support.pictures import ParsedBook


def files_in(seen):
    return [file for message in seen.messages for file in message.attachments]


async def test_it_comes_privately_as_a_page_and_then_an_epub_and_says_who_is_missing(club, adventure):
    await club.ben.say("Wren tests the chain.")
    await club.cleo.say("Osk prays.")
    seen, page = await book_of(club.cleo)
    assert [file.filename.rpartition(".")[2] for file in files_in(seen)] == ["html", "epub"]
    with zipfile.ZipFile(io.BytesIO(await files_in(seen)[1].read())) as epub:
        assert b"Wren tests the chain." in epub.read("book/chapter-2-1.xhtml")
    assert ("Wren tests the chain." in page, "Osk prays." in page, seen.public) == (True, False, "")
    assert "not said yes in `/table story`: **Cleo**" in seen.private
    await club.cleo.press("Keep my posts", on=seen.messages[-1])
    assert "Osk prays." in (await book_of(club.cleo))[1]


async def test_an_onlooker_gets_the_dice_and_none_of_the_writing(club, adventure):
    await club.ben.say("Wren tests the chain.")
    await club.ben.slash("act", type="force", intent="haul on it")
    assert "tests the chain" in (await book_of(club.ben))[1]
    seen, page = await book_of(club.player("Dan"))
    assert ("haul on it" in page, "tests the chain" in page) == (True, False)
    assert "only to those who have held a seat" in seen.private


async def test_a_former_narrator_gets_it_and_from_elsewhere_it_stops_at_her_last_move(club, adventure):
    await club.ada.say("The bell rings once.")
    await club.ada.slash("adventure narrator", member=club.ben)
    await club.ben.press("Agree")
    await club.ben.say("It rings again.")
    await club.cleo.slash("act", type="force", intent="haul on it")
    assert re.findall("rings once|rings again|haul", (await book_of(club.ada))[1]) == [
        "rings once",
        "rings again",
        "haul",
    ]
    elsewhere = club.ada.at(club.guild.create_text_channel("elsewhere"))
    await elsewhere.slash("table list")
    seen = await elsewhere.press("Keepsake")
    page = ParsedBook((await files_in(seen)[0].read()).decode())
    assert re.findall("rings once|rings again|haul", page.text) == ["rings once"]
    assert CUT_SHORT() in seen.private


async def test_it_names_the_house_rules_and_shows_no_fingerprint_or_seed(club, adventure):
    await club.ada.slash("table options")
    await (await club.ada.press("Change")).fill(rollable_first="on")
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    assert b"House rules" not in await files_in(await club.ben.press("Keepsake"))[0].read()
    page = ParsedBook((await files_in(await club.ben.press("With dice"))[0].read()).decode())
    assert page.tells_in_order("The end", "House rules", "Rollable slots first: On")
    digits = re.compile("[0-9a-f]{16}")
    assert not digits.search(page.text)
    assert digits.search((await club.ben.slash("table log")).text)


async def test_volumes_come_in_order_with_every_passage(club, adventure, monkeypatch):
    monkeypatch.setattr(keepsake, "MOST_BYTES", 560_000)
    await agree(club.cleo)
    for night in range(30):
        await club.ben.say(f"Night {night}. {'語' * 1900}")
    seen = await club.ada.slash("table keepsake")
    pages = [file for file in files_in(seen) if file.filename.endswith(".html")]
    assert len(files_in(seen)) == 2 * len(pages) > 2
    assert all(f"volume-{number}." in page.filename for number, page in enumerate(pages, 1))
    whole = "".join([(await page.read()).decode() for page in pages])
    assert re.findall(r"Night (\d+)", whole) == [str(night) for night in range(30)]
    assert f"Volume {len(pages)}, the last." in seen.private


async def test_the_story_is_the_default_and_the_dice_are_one_option_or_press_away(club, adventure):
    await club.ben.slash("act", type="force", intent="haul on it")
    story = await club.ben.slash("table keepsake")
    pressed = await club.ben.press("With dice")
    asked = await club.ben.slash("table keepsake", edition="dice")
    pages = [files_in(seen)[0] for seen in (story, pressed, asked)]
    assert [bool(ParsedBook((await page.read()).decode()).labels) for page in pages] == [False, True, True]
    assert pages[0].filename.replace(".html", "-with-dice.html") == pages[1].filename


async def test_what_the_narrator_wrote_before_the_first_character_is_the_prologue(club):
    await club.ada.slash("adventure start", title="L'Été: the ||drowned|| bell")
    await agree(club.ada)
    await club.ada.say("The bell has not rung for a hundred years.")
    await club.ben.say("making my character now")
    await (await club.ben.slash("character create")).fill(name="Wren", action="10", approach="8")
    await agree(club.ben)
    await club.ben.say("Wren tests the chain.")
    seen, page = await book_of(club.ben)
    assert re.findall("Prologue|hundred years|making my|The tale|the chain", page.partition("The cast")[2])[
        -4:
    ] == ["Prologue", "hundred years", "The tale", "the chain"]
    assert "making my" not in page
    assert files_in(seen)[0].filename == "lété-the-bell.html"
