"""Input one past each limit is refused privately, with the cause, and changes nothing."""

import gzip

import pytest

from bot.app import create_bot
from bot.games.breaking_the_ice.stages import BetweenTurns
from bot.settings import Settings
from testkit.romance import seat_couple
from tests.support.markup import BLANK

MIB = 2**20


@pytest.fixture
async def ada(standin, settings):
    """The stand-in, unlike Discord's own client, lets any text through."""
    bot = await standin.attach(create_bot(settings))
    ada = standin.player("Ada", standin.guild().channel())
    ada.table = lambda: bot.services.engine.at(ada.channel.id)
    return ada


async def refused(ada, act, why):
    before = await ada.table()
    seen = await act()
    assert why in seen.private
    assert not seen.public
    assert await ada.table() == before


async def test_the_romance_takes_no_text_past_its_limit_and_no_blank(ada):
    await ada.slash("date start", partner=ada)
    form = await ada.slash("date next")
    await refused(ada, lambda: form.fill(genre="g" * 201), "Shorten it to 200")
    for blank in BLANK:
        await refused(ada, lambda blank=blank: form.fill(genre=blank), "is blank")
    await form.fill(genre="g" * 200)
    form = await ada.slash("date next")
    await refused(ada, lambda: form.fill(name="n" * 51, colour="red"), "Shorten it to 50")
    for name in ("n" * 50, "Jon"):
        await (await ada.slash("date next")).fill(name=name, colour="red")
    form = await ada.slash("date next")
    await refused(ada, lambda: form.fill(word0="w" * 51), "Shorten it to 50")
    await ada.press("Skip the webs")
    form = await ada.slash("date next")
    await refused(ada, lambda: form.fill(self="t" * 201 + "\nKind", work="a", play="b"), "Shorten it to 200")
    await form.fill(self="t" * 200 + "\nKind", work="a", play="b")


async def test_a_sheet_takes_no_fifty_first_trait_and_no_twenty_sixth_compatibility(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    before = await club.table()
    for label, key, many, why in [
        ("Mara: Traits", "self", 49, "room for 50"),
        ("Compatibilities", "names", 26, "25"),
    ]:
        await club.ada.slash("date edit")
        seen = await (await club.ada.press(label)).fill(
            **{key: "\n".join("x" * n for n in range(1, many + 1))}
        )
        assert why in seen.private
    assert await club.table() == before


async def test_the_adventure_takes_nothing_past_its_limits(ada):
    await ada.slash("adventure start")
    form = await ada.slash("character create")
    dice = {"action": "6", "approach": "8"}
    await refused(ada, lambda: form.fill(name="n" * 51, **dice), "Shorten it to 50")
    await refused(ada, lambda: form.fill(name="Rat\n" + "l" * 2001, **dice), "Shorten it to 2,000")
    for blank in BLANK:
        await refused(ada, lambda blank=blank: form.fill(name=blank, **dice), "is blank")
    await form.fill(name="Rat", count="50", **dice)
    await (await ada.slash("character create")).fill(name="Cat", **dice)
    await refused(ada, lambda: ada.slash("round start", characters="Rat, Cat"), "50")
    await refused(ada, lambda: ada.slash("contest start", characters="Rat, Cat"), "50")
    act = {"type": "force", "character": "Cat", "intent": "i" * 201}
    await refused(ada, lambda: ada.slash("act", **act), "Shorten it to 200")
    await ada.slash("table safety")
    form = await ada.press("Add a Line")
    await refused(ada, lambda: form.fill(lines="l" * 201), "Shorten it to 200")
    await refused(ada, lambda: form.fill(veils="\n".join(map(str, range(51)))), "holds 50")


async def test_the_free_roller_takes_nothing_past_its_limits(ada):
    for options, why in [
        ({"dice": "1001d6"}, "1,000"),
        ({"dice": "d1001"}, "1,000"),
        ({"dice": "d6" + "+1" * 100}, "200"),
        ({"dice": "(" * 6000}, "200"),
        ({"label": "l" * 201}, "200"),
    ]:
        await refused(ada, lambda options=options: ada.slash("roll", **options), why)


async def test_an_import_too_deep_or_too_large_is_refused(ada):
    for data, why in [
        (b'{"state":' + b"[" * 10_000 + b"]" * 10_000 + b"}", "nested deeper"),
        (b'{"state":' * 10_000 + b"1" + b"}" * 10_000, "nested deeper"),
        (b"[" * 10_000 + b"]" * 10_000, "not a game"),
        (b" " * (8 * MIB + 1), "over 8 MiB"),
        (gzip.compress(b"{") + gzip.compress(b" " * MIB, 1) * 256, "larger than any in an export"),
    ]:
        await refused(ada, lambda data=data: ada.slash("table import", file=("game.json", data)), why)


async def test_a_thirty_first_move_in_ten_seconds_is_refused(club, database_url):
    club.settings = Settings(database_url=database_url)
    await club.restart()
    rolls = [await club.ada.slash("roll") for _ in range(31)]
    assert [bool(roll.public) for roll in rolls] == [True] * 30 + [False]
    assert "more than 30 moves in 10 seconds" in rolls[-1].private
    assert (await club.ben.slash("roll")).public
