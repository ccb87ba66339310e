"""Several people write in one entry, and an erasure takes only one person's words."""

from bot.engine.erasure import erase_account
from bot.engine.table import Actor
from tests.cogs.two_dice.reading import downloaded
from tests.support.adventure import change_entry, picked, write_in_journal, write_note


async def left_without_ben(party):
    await erase_account(party.engine, Actor(party.ben.id, "Ben", party.channel.id, 0))
    assert "xyzzy" not in await downloaded(party.ada, "table export")
    journal = (await party.table()).state.journal
    return [[line for line in entry.lines if not line.startswith("(erased")] for entry in journal]


async def test_their_lines_go_reworded_or_not_and_the_others_lines_stay(party):
    await write_in_journal(party.ben, "3 xyzzy flares\nA xyzzy ring")
    await change_entry(party.ada, 1, text="2 xyzzy flares\nA xyzzy ring\nThe deed to the mill")
    await write_in_journal(party.ada, "The well is dry")
    await change_entry(party.ben, 2, text="The well is dry\nAsk xyzzy")
    assert await left_without_ben(party) == [["The deed to the mill"], ["The well is dry"]]


async def test_their_characters_gear_goes_and_what_only_passed_through_their_hands_stays(party):
    await write_note(party.ada, "The Sword of Dawn")
    form = await party.ada.press("Reveal")
    await form.fill(carrier=picked(form, "carrier", "Mira"))
    await change_entry(party.ben, 1, carrier="party's")
    await write_in_journal(party.cleo, "2 torches", "Oskar")
    await write_in_journal(party.ben, "3 torches", "Mira")
    await change_entry(party.ben, 3, text="2 torches")
    assert await left_without_ben(party) == [["The Sword of Dawn"], ["2 torches"]]
    assert "The Sword of Dawn" in await party.ada.slash("adventure notes")


async def test_another_persons_line_stays_covered_and_is_not_theirs_for_quoting_a_word(party):
    await write_in_journal(party.ben, "||xyzzy suspects:\nthe xyzzy miller||")
    await change_entry(party.ada, 1, text="||xyzzy suspects:\nBrother Anselm\nthe xyzzy miller||")
    await write_in_journal(party.ben, "The abbot?")
    await change_entry(party.ada, 2, text="They say that the abbot left by the north gate.")
    left = await left_without_ben(party)
    assert left == [["||Brother Anselm||"], ["They say that the abbot left by the north gate."]]


async def test_an_entry_that_its_stand_ins_make_too_long_for_a_form_is_shown_whole_and_never_cut(party):
    theirs = "\n".join(f"xyzzy {n}" for n in range(350))
    await write_in_journal(party.ben, theirs)
    await change_entry(party.ada, 1, text=f"{theirs}\nThe deed")
    assert await left_without_ben(party) == [["The deed"]]
    assert "too long for a form" in (await change_entry(party.ada, 1, carrier="Oskar")).private
    assert "The deed" in await party.cleo.slash("adventure journal")
