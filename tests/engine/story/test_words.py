import pytest

from bot.engine.story.names import folded, readings
from bot.engine.story.out_of_character import in_character
from bot.engine.story.packed import Packed
from bot.engine.story.passage import Passage, id_at
from bot.engine.story.repeats import checksum_of
from bot.engine.story.story import story_from

LONG = "She cuts the engine in mid-channel so that he can hear the seals."


def passage(second, text, after=1, **more):
    return Passage(id_at(1_800_000_000 + second), 1, 7, "Ada", 0, after, text, **more)


@pytest.mark.parametrize(
    ("typed", "story"),
    [
        ("She waits. ((brb)) He comes.", "She waits. He comes."),
        ("She waits.\n((one\nand two))\n\nHe comes.", "She waits.\n\nHe comes."),
        ("She waits. ((sorry (really)))", "She waits."),
        ("// dinner\nShe waits.\nOOC: back", "She waits."),
        ("*((just asking))*", ""),
        ("See https://example.com//map (twice).", "See https://example.com//map (twice)."),
        ("She frowns (( and never closes it", "She frowns (( and never closes it"),
        ("She waits. *((ok?))* He is **late**.", "She waits. He is **late**."),
        ("She waits. ||*((cw: grief))*|| He comes.", "She waits. He comes."),
        ("*((brb)) She waits. ((back))*", "*She waits.*"),
        ("She waits.\n((sorry))\n-# ((your go))\n> ((hm)) ((no))\nHe comes.", "She waits.\nHe comes."),
        ("She waits.\n((brb)) He comes.", "She waits.\nHe comes."),
        ("**OOC:** dog\n-# // phone\n*ooc*: hi\nShe waits.", "She waits."),
        ("(ooc: lovely) She waits. [OOC: sorry]", "She waits."),
        ("（（ちょっと待って））雨が降っている。", "雨が降っている。"),
        ("// cw ||\nhe dies||", "||\nhe dies||"),
        ("((cw ||)) he dies||", "|| he dies||"),
    ],
)
def test_asides_are_taken_out_and_nothing_else(typed, story):
    assert in_character(typed) == story


@pytest.mark.parametrize(
    "shown", ["zoe o'hara", "ZOË O’HARA", "Zoë O'Hara | she/her", "Zoë O'Hara [ferry]", "Zoë O'Hara - 24 🌊"]
)
def test_a_proxys_name_matches_whatever_its_case_accents_and_tag(shown):
    assert folded("Zoë O'Hara") in readings(shown)


@pytest.mark.parametrize("shown", ["Mara Voss", "Maran", "Mara-Lee", "Mara's cat", "Not Mara"])
def test_another_name_is_not_guessed_at(shown):
    assert "mara" not in readings(shown)


def test_a_move_does_not_tell_again_what_a_passage_has_or_what_was_left_out():
    left_out = passage(9, "", left_out=True, checksum=checksum_of("Pizza is here"))
    story = story_from([passage(0, f"*{LONG}* Neither speaks."), left_out], [])
    assert story.tells(LONG, 2)
    assert story.tells("Pizza is here!", 2)
    assert not story.tells("He names each light along the coast by its rhythm.", 2)


def test_a_moment_that_was_kept_as_a_move_is_told_once_even_if_its_message_was_edited():
    edited = passage(0, LONG.replace("seals", "gulls"), edited=True)
    moments = [passage(5, text, after=2, source="kept") for text in (LONG, "He listens.", "He listens.")]
    assert [each.text for each in story_from([edited], moments).passages] == [edited.text, "He listens."]


def test_what_was_typed_for_a_proxy_is_not_told_beside_its_copy():
    stored = [
        passage(0, f"m: {LONG}"),
        passage(1, LONG, speaker="Mara"),
        passage(60, "No."),
        passage(61, "No."),
    ]
    assert [each.text for each in story_from(stored, []).passages] == [LONG, "No.", "No."]


def test_packed_passages_come_back_whole_and_in_order():
    many = [passage(number, f"Bell {number}. 🔔") for number in range(250)]
    packed = Packed(many[:30])
    packed.extend(many[30:])
    assert (list(packed), len(packed), packed[120], packed[-1]) == (many, 250, many[120], many[-1])
