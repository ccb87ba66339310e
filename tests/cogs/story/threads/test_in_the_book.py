"""A party that splits, from play to its book, its export and its players' data."""

import json

import pytest

from tests.cogs.story.writing import agree, book_of, in_files, told
from tests.support import places

BOOK = ["The cellar", "A hatch stands open.", "Wren drops in.", "pick the lock", "Wren waits.", "Osk prays."]


@pytest.fixture
async def cellar(club, adventure):
    """Ben has brought it into the game."""
    await agree(club.cleo)
    cellar = await places.public_thread(club.ben, on=await club.ada.say("A hatch stands open."))
    ben = club.ben.at(cellar)
    await ben.say("Wren drops in.")
    await club.cleo.say("Osk prays.")
    await ben.slash("act", type="finesse", intent="pick the lock")
    await ben.say("Wren waits.")
    return cellar


async def book(player):
    return told((await book_of(player, edition="dice"))[1], [*BOOK, "Wren climbs out."])


async def import_in_place(club):
    file = await places.download(await club.ada.slash("table export"))
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    await club.env.advance_time(2)
    await club.ada.slash("table import", file=file)
    await agree(club.ada)


async def test_an_import_has_the_same_section_and_its_thread_joins_again_with_nothing_doubled(club, cellar):
    assert await book(club.ada) == BOOK
    await import_in_place(club)
    assert await book(club.ada) == BOOK
    await club.ada.at(cellar).say("Wren climbs out.")
    assert await book(club.ada) == BOOK
    await club.ada.at(cellar).slash("table threads")
    await club.ada.at(cellar).press("Add this thread")
    assert await book(club.ada) == [*BOOK[:-1], "Wren climbs out.", BOOK[-1]]


async def test_an_imported_private_thread_keeps_its_section_and_what_is_said_there_next_is_withheld(
    club, adventure
):
    ada = club.ada.at(await places.private_thread(club.ada, club.ben))
    await ada.slash("say", text="Before.")
    await ada.slash("table threads")
    await ada.press("Add this thread")
    await ada.press("Add it")
    await import_in_place(club)
    await ada.slash("say", text="After.")
    assert told((await book_of(club.ada))[1], ["Before.", "After."]) == ["Before."]


async def test_a_threads_name_outlasts_a_new_title(club, cellar):
    await book_of(club.ada)
    assert "The cellar" not in await club.ada.press("Title and cover")
    await (await club.ada.press("Title, dedication, picture")).fill(title="Low water")
    assert told((await book_of(club.ada))[1], ["Low water", "The cellar"])[-2:] == ["Low water", "The cellar"]


async def test_a_threads_name_is_in_the_data_of_whoever_brought_it_in_and_is_erased_with_that(club, cellar):
    await club.cleo.at(cellar).slash("say", text="Osk follows.")
    await club.ben.slash("privacy")
    _, data = await places.download(await club.ben.press("Send me my data"))
    (detail,) = json.loads(data)["tables"][0]["details"]
    assert (detail["text"], detail["thread"]) == ("The cellar", str(cellar.id))
    await club.ben.slash("privacy")
    await club.ben.press("Delete my data")
    await club.ben.press("Delete it all")
    assert told((await book_of(club.ada))[1], ["◇", "Osk follows."]) == ["◇", "Osk follows."]
    assert await in_files(club, "The cellar") == []
