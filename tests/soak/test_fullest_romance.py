"""Breaking the Ice with every field at its limit, full of markup that grows when escaped."""

import pytest

from bot.engine.moves import AddLimits
from bot.engine.table import Actor
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.sheet import Category, Character, DateLevels, Trait, Word
from bot.games.breaking_the_ice.turn_state import Awards, CompatibilityDice, Die, Request, Turn
from testkit.romance import seat_couple
from tests.support.club import controls_of
from tests.support.markup import as_read, longest

LIMITS = [longest(200, f"L{n}") for n in range(50)]
SHARED = tuple(longest(200, f"C{n}") for n in range(25))
FAILED, REROLLED = Die(1), Die(6, was=2)
SHOWN = tuple(CompatibilityDice(index, (REROLLED,)) for index in range(24))
ASKED = Request(Awards(3, 90, True, tuple(range(24))), longest(2000))

ANSWERS = [longest(2000, f"A{n}") for n in range(4)]


def character(tag, words=12, traits=50):
    web = tuple(Word(longest(50, f"{tag}w{n}"), 0 if n else None, n % 2) for n in range(words))
    held = tuple(Trait([*Category][n % 3], longest(200, f"{tag}t{n}")) for n in range(traits))
    name, colour = longest(50, f"{tag}n"), longest(50, f"{tag}c")
    return Character(name, colour, longest(200, f"{tag}s"), web, held, longest(200, f"{tag}x"))


SHEET = {
    "genre": longest(200, "G"),
    "setting": longest(2000, "S"),
    "characters": (character("M", 24), character("J", 24)),
    "compatibilities": SHARED,
    "doubts": longest(2000, "D"),
    "permanent": 9,
    "temporary": 90,
}
STAGES = {
    "names": (at.Names(), {}),
    "webs": (at.Webs(3), {"characters": (character("M", 11), character("J", 11))}),
    "pasted webs": (at.Webs(to_paste=(0, 1)), {}),
    "traits": (at.Traits(), {}),
    "webs before traits": (at.Traits(), {"characters": (character("M", 24, 0), character("J", 24, 0))}),
    "conflicts": (at.Conflicts(), {}),
    "opening": (at.Opening(), {}),
    "a new turn": (Turn(3, 20, 0), {}),
    "a turn's dice": (Turn(3, 20, 0, (FAILED,) * 99, compatibilities=SHOWN), {}),
    "re-rolled dice": (Turn(3, 20, 0, (REROLLED,) * 98 + (FAILED,), compatibilities=SHOWN), {}),
    "a request": (Turn(3, 20, 0, (FAILED,) * 99, (), (), SHOWN, ASKED, with_guide=True), {}),
    "on trust": (
        Turn(3, 20, 0, (FAILED,) * 99, compatibilities=SHOWN),
        {"house_rules": HouseRules(6, 6, True)},
    ),
    "between turns": (at.BetweenTurns(3, 20, 0, False), {}),
    "saves": (at.Saves(2, 0, (Die(1, was=2),) * 89 + (FAILED,)), {}),
    "doubts": (at.Doubts(0), {}),
    "final levels": (at.FinalLevels(), {}),
    "ending": (
        at.Ending(*ANSWERS, tuple(ANSWERS[:2])),
        {"permanent": 99, "temporary": 0, "arc": (DateLevels(99, 99),) * 3},
    ),
}


@pytest.fixture
async def club(club, text_stays_text):
    club.ada, club.ben = club.player(longest(32, "a")), club.player(longest(32, "b"))
    return club


async def seat_fullest(club, stage, changes):
    await seat_couple(club, stage, **SHEET | changes)
    table = await club.table()
    actor = Actor(club.ada.id, "Ada", table.channel_id, table.updated_at)
    await club.engine.play(table.id, actor, AddLimits(tuple(LIMITS[:25]), tuple(LIMITS[25:])))


async def every_page(player, seen, turn="More ▶"):
    pages = [seen.text]
    while f"[{turn}]" in pages[-1]:
        pages.append((await player.press(turn)).text)
    return pages


def card_texts(messages):
    for embed in (embed for message in messages for embed in message.embeds):
        yield embed.description or ""
        yield from (field.name + field.value for field in embed.fields)


def missing_from(pages, texts):
    """A text may run on from one field to the next."""
    read = "".join(as_read(page).replace("\n", "") for page in pages)
    return [text[:8] for text in texts if text not in read]


@pytest.mark.parametrize("name", STAGES)
async def test_the_fullest_panel_has_room_for_a_proposal_and_a_pause(club, name):
    await seat_fullest(club, *STAGES[name])
    await club.ada.slash("table safety")
    await club.ada.press("L49")
    assert "🤝 " in await club.panel()
    await club.ben.slash("table pause")
    panel = await club.panel()
    assert "🤝 " in panel
    assert "[Resume]" in panel


@pytest.mark.parametrize("name", ["webs", "a turn's dice", "a request", "saves", "ending"])
async def test_every_form_and_view_opens_from_the_fullest_panel(club, name):
    await seat_couple(club, STAGES[name][0], **SHEET | STAGES[name][1])
    panel, opened = await club.panel_message(), 0
    for source in (panel, (await club.ada.slash("date edit")).messages[0]):
        for label, custom_id, value in controls_of(source):
            if (value or custom_id).startswith("1|date.") and label != "Sheet and Traits":
                for player in (club.ada, club.ben) if source is panel else [club.ada]:
                    opened += bool((await player.press(label, source)).modal)
    assert opened >= 6


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("a request", "Give them"),
        ("re-rolled dice", "End the Turn"),
        ("saves", "Let them fade"),
        ("final levels", "Roll 124 dice"),
    ],
)
async def test_the_largest_rolls_are_shown_and_logged(club, name, label):
    await seat_couple(club, STAGES[name][0], **SHEET | STAGES[name][1])
    before = await club.panel()
    seen = await (club.ben if label == "Give them" else club.ada).press(label)
    if label == "End the Turn":
        await club.ada.press("End it with no gain")
    else:
        assert not seen.private
    assert await club.panel() != before
    assert "The log" in await club.ada.slash("table log")


async def test_all_of_the_fullest_sheet_can_be_read(club):
    await seat_fullest(club, *STAGES["a new turn"])
    texts = [SHEET["genre"], SHEET["setting"], *SHARED, *LIMITS]
    for one in SHEET["characters"]:
        texts += [one.name, one.colour, one.switch, one.conflict]
        texts += [part.text for part in (*one.web, *one.traits)]
    seen = await club.ada.slash("date sheet")
    pages = list(card_texts(seen.messages))
    while "[More ▶]" in seen.text:
        pages += card_texts((seen := await club.ada.press("More ▶")).messages)
    assert missing_from(pages, texts) == []
    assert missing_from(card_texts((await club.ada.press("Show everyone")).messages), texts) == []


async def test_the_longest_note_and_answers_can_be_read_whole(club):
    await seat_couple(club, at.Ending())
    await (await club.ada.press("Answer")).fill(together=ANSWERS[0], love0=ANSWERS[1], will_last=ANSWERS[2])
    posted = [message.content.removeprefix("> ") for message in club.public()[:-1]]
    assert missing_from(posted, ANSWERS[:3]) == []

    elsewhere = club.guild.create_text_channel("elsewhere")
    await seat_couple(club, Turn(1, 1, 0, (FAILED,)), elsewhere)
    ada = club.ada.at(elsewhere)
    await (await ada.press(": Ask")).fill(bonus="1", note=longest(2000))
    pages = await every_page(ada, await ada.slash("table log"), "◀ Back")
    assert sum(page.count("\\*") for page in pages) == longest(2000).count("*")
