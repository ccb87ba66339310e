"""Mentions, spoilers and other scripts, followed from where they are typed to wherever they show."""

import re
from dataclasses import replace

import pytest

from testkit.romance import JON, MARA, seat_couple
from tests.support.adventure import create
from tests.support.markup import as_read
from tests.support.pictures import without_system_fonts

EMOJI, TIME = "<:wave:799999999999999999>", "<t:1800000000:D>"
NAMES = "@Cleo :wave: in #games on 15 January 2027"
NAMES_IN_A_BOOK = NAMES.replace(":wave:", "(wave)")
LONG_SPOILER = "The heir is ||" + "Aldric, " * 20 + "alive|| still"


@pytest.fixture
async def club(club):
    await club.ada.slash("adventure start")
    await create(club.ben, "Mira", 10, 8)
    return club


@pytest.fixture
def codes(club):
    return f"<@{club.cleo.id}> {EMOJI} in <#{club.channel.id}> on {TIME}"


async def book_of(player):
    files = [
        file for message in (await player.slash("table keepsake")).messages for file in message.attachments
    ]
    return (await next(file for file in files if file.filename.endswith(".html")).read()).decode()


def uncovered(text):
    """What a reader sees before tapping anything."""
    return re.sub(r"(?s)\|\|.+?\|\|", "▓", re.sub(r"(?s)\\.", "", text))


@pytest.mark.parametrize("option", ["dice", "label"])
async def test_a_rolls_label_names_its_codes_and_pings_nobody(club, codes, option):
    seen = await club.ben.slash(
        "roll", **{"dice": "2d6"} | {option: f"2d6 {codes}" if option == "dice" else codes}
    )
    assert "2d6" in seen.public
    assert NAMES in as_read(seen.public)
    assert club.cleo.id not in club.pinged()


async def test_an_intent_typed_in_a_command_or_a_form_is_named_in_the_channel_the_log_and_the_book(
    club, codes
):
    assert NAMES in as_read((await club.ben.slash("act", type="force", intent=f"Call {codes}")).public)
    await club.ada.slash("round start")
    await (await club.ben.press("Finesse")).fill(intent=f"Follow {codes}")
    await club.ada.slash("round resolve")
    await club.ada.press("Post one action")
    log, book = as_read((await club.ben.slash("table log")).text), await book_of(club.ben)
    for text, names in ((as_read(club.transcript()), NAMES), (log, NAMES), (book, NAMES_IN_A_BOOK)):
        assert f"Call {names}" in text
        assert f"Follow {names}" in text
    assert club.cleo.id not in club.pinged()


async def test_a_kept_message_is_named_and_covered_in_the_book(club, codes):
    message = await club.ben.say(f"She writes to {codes}. ||Aldric lives.||")
    await club.ben.see(club.ben.member.context_menu(club.channel, "Keep this moment", message))
    book = await book_of(club.ben)
    assert NAMES_IN_A_BOOK in book
    assert re.search(r'class="spoiler"[^>]*><span>Aldric lives', book)
    assert str(club.cleo.id) not in book


async def test_a_line_in_spoiler_bars_is_announced_covered_and_left_out_of_its_menu(club):
    await club.ben.slash("table safety")
    await (await club.ben.press("Add a Line")).fill(lines=f"{LONG_SPOILER}\n||Aldric's\nAldric's||")
    assert "The heir is ||Aldric" in club.transcript()
    shown = await club.ben.slash("table safety")
    assert "The heir is (spoiler) still]" in shown
    await club.ben.press("The heir is")
    assert "A proposal waits" in await club.panel()
    everything = (club.transcript(), shown.text, (await club.ben.slash("table log")).text)
    assert "Aldric" not in "".join(map(uncovered, everything))


@pytest.mark.parametrize("options", [{"dice": "d20 ||Aldric||"}, {"label": LONG_SPOILER}])
async def test_a_rolls_label_stays_covered(club, options):
    seen = await club.ben.slash("roll", **options)
    assert "||Aldric" in seen.public
    assert "Aldric" not in uncovered(seen.public)


async def test_a_thread_is_named_without_its_titles_spoiler_or_codes(club):
    await club.ada.slash("adventure start", title=f"||Aldric|| and <@{club.cleo.id}>", where="thread")
    (thread,) = club.channel.threads
    assert "(spoiler) and @Cleo" in thread.name


@pytest.mark.parametrize(
    ("command", "options"),
    [("act", {"type": "force"}), ("say", {"text": "Hello."}), ("character sheet", {})],
)
async def test_a_name_is_suggested_without_its_spoiler_and_the_suggestion_is_accepted(club, command, options):
    await create(club.ada, "The Stranger ||Aldric||", 6, 6)
    (choice,) = await club.ada.member.autocomplete(club.channel, command, "character", "strang")
    assert choice["name"] == "The Stranger (spoiler)"
    seen = await club.ada.slash(command, character=choice["name"], **options)
    assert "The Stranger" in seen
    assert "Nobody" not in seen
    # An embed's title or author covers nothing, and neither does a picture's description.
    (embed,) = seen.messages[0].embeds
    bare = [embed.title, embed.author.name, *(file.description for file in seen.messages[0].attachments)]
    assert "Aldric" in seen
    assert "Aldric" not in uncovered(seen.text) + "".join(filter(None, bare))


async def test_without_the_fonts_a_message_keeps_its_words_and_goes_without_its_picture(club):
    sheets = []
    for name in ("Mara", "さくら"):
        channel = club.guild.create_text_channel("romance")
        await seat_couple(club, channel=channel, characters=(replace(MARA, name=name), JON))
        with without_system_fonts():
            sheets.append(await club.ben.at(channel).slash("date sheet"))
    latin, japanese = sheets
    assert "さくら" in japanese
    assert [any(message.attachments for message in seen.messages) for seen in (latin, japanese)] == [
        True,
        False,
    ]
