"""Two Dice with as many characters and players as it takes, and the longest of everything."""

import pytest

from tests.support.adventure import create
from tests.support.markup import as_read, longest

BANDS = [longest(50, f"N{n}") for n in range(4)]


@pytest.fixture
async def club(club, text_stays_text):
    club.ada, club.ben = club.player(longest(32, "a")), club.player(longest(32, "b"))
    await club.ada.slash("adventure start", title=longest(50))
    await create(club.ben, longest(50, "hero"), 12, 12, looks=longest(2000))
    for band, count in zip(BANDS, (50, 50, 50, 49), strict=True):
        await create(club.ada, band, 12, 12, count=str(count))
    assert len((await club.table()).state.characters) == 200
    return club


async def test_two_hundred_characters_are_all_listed_and_one_more_is_refused(club):
    pages = [(await club.ada.slash("character list")).text]
    while "[More ▶]" in pages[-1]:
        pages.append((await club.ada.press("More ▶")).text)
    listed = as_read("".join(pages))
    assert all(f"{band} {number}**" in listed for band in BANDS for number in range(1, 50))
    assert "200" in (await create(club.ada, "One more", 6, 6)).private
    assert len((await club.table()).state.characters) == 200


async def test_every_view_opens_in_the_largest_contest_with_a_proposal_and_a_pause(club):
    assert (await club.ben.slash("character sheet")).text.count("\\*") >= 1997
    await club.ada.slash("harm", character=BANDS[0], track="wound", cause=longest(200))
    await club.ada.slash("contest start", characters=BANDS[0], stakes=longest(200))
    assert "Contest" in await club.panel()
    for label in ("My sheet", "Side roll", "Other moves", "Seats"):
        await club.ada.press(label, await club.panel_message())
    for label in ("Deal harm", "Heal", "Rule on the next"):
        await club.ada.tool(label)
    await club.ada.slash("table safety")
    await (await club.ada.press("Add a Line")).fill(lines=longest(200, "L"))
    await club.ada.slash("table safety")
    await club.ada.press("Lzq")
    await club.ben.slash("table pause")
    panel = await club.panel()
    assert "🤝 " in panel
    assert "[Resume]" in panel
    for command in ("table log", "table list", "table keepsake", "table export", "odds"):
        assert (await club.ada.slash(command)).messages
