import pytest

from bot.engine.story.earlier_releases.quotations import repeating
from bot.engine.story.passage import Passage, id_at
from bot.engine.story.proxy_names import proxy_key, readings
from bot.engine.story.story import CompressedPassages, without_proxy_originals
from bot.engine.story.table_talk.proxy_replies import without_proxy_reply
from bot.engine.story.table_talk.sifting import in_character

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
        ("(ooc: never closed\nShe waits. [ooc: hi]", "She waits."),
        ("（（ちょっと待って））雨が降っている。", "雨が降っている。"),
        ("// cw ||\nhe dies||", "||\nhe dies||"),
        ("((cw ||)) he dies||", "|| he dies||"),
        ("((back now)\nShe lifts the latch.\n((your go))", "She lifts the latch."),
        ("((back now\nShe lifts the latch.\n((your go))", "She lifts the latch."),
        ("The note says :(( and she folds it. ((your go))", "The note says :(( and she folds it."),
        ("It blinks :'(( and droops (sadly (again))", "It blinks :'(( and droops (sadly (again))"),
        ("It wakes:\n```\n// override\nf((1))\n```\n// brb", "It wakes:\n```\n// override\nf((1))\n```"),
        ("She types `open((3))`. ((use `/roll`))", "She types `open((3))`."),
    ],
)
def test_asides_are_taken_out_and_nothing_else(typed, story):
    assert in_character(typed) == story


@pytest.mark.parametrize(
    "shown", ["zoe o'hara", "ZOË O’HARA", "Zoë O'Hara | she/her", "Zoë O'Hara [ferry]", "Zoë O'Hara - 24 🌊"]
)
def test_a_proxys_name_matches_whatever_its_case_accents_and_tag(shown):
    assert proxy_key("Zoë O'Hara") in readings(shown)


@pytest.mark.parametrize(
    "shown",
    [
        *("[Harbour] Ilse", "🌊 Ilse", "❄️Ilse❄️", "『Ilse』", "🌊【Ilse】🌊", "«Ilse» | she/her", "<3> Ilse"),
        *("✦Harbour✦ Ilse", "(NPC) [Harbour] 👩\u200d🚀 Ilse (she/her)", "Ilse\u200a\u17b5", "Il\u00adse"),
        *(
            "[Harbour] - Ilse",
            "[Harbour] | Ilse",
            "🌊 Ilse 🌊 she/her",
            "⭐ Ilse | ⭐ Stars",
            "『Ilse』 (she/her)",
        ),
        *(
            "🌊Ilse🌊 she/her",
            "[Ilse]",
            "🌊 (Ilse) | she/they",
            "【Harbour】 Ilse",
            "[Harbour] 『Ilse』",
            "⭐Ilse (⭐Sky)",
        ),
    ],
)
def test_a_tag_in_front_and_what_cannot_be_seen_are_passed_over(shown):
    assert "ilse" in readings(shown)


@pytest.mark.parametrize(
    "shown",
    [
        *(
            "Mara Voss",
            "Maran",
            "Mara-Lee",
            "Mara's cat",
            "Not Mara",
            "[Harbour] Mara Voss",
            "[Mara",
            "🌊",
            "",
        ),
        *("[Mara] Ilse", "[Mara] 🌊 Ilse", "✦Mara✦ Ilse", "Ilse | Mara", "Ilse (Mara)", "『Ilse』 | Mara"),
        *("『Ilse』 [Mara]", "[Mara] 『Ilse』", "🌊 Ilse 🌙 Mara"),
        *(
            "🌙 Ilse | 🌙 Mara",
            "⭐ Ilse (⭐Mara)",
            "⭐ Ilse ⭐ Mara",
            "[Mara] - Ilse",
            "[Mara] | Ilse",
            "[Ilse] (Mara)",
        ),
        *("【Mara】『Ilse』", "『Ilse』 «Mara»", "🌊✦Mara✦ Ilse", "[Mara] Ilse she/her", "[Mara] Ilse/Osk"),
    ],
)
def test_another_name_is_not_guessed_at(shown):
    assert "mara" not in readings(shown)


@pytest.mark.parametrize(
    "reply",
    [
        "> Osk weeps.\n@Cleo - [jump](https://discord.com/channels/1/2/3)\n",
        "> Osk weeps.\n> And again.\n@Cleo Voss - [jump](<https://discord.com/channels/1/2/3>)\n",
        "> [Reply to](<https://discord.com/channels/1/2/3>): @Cleo\n> Osk weeps.\n",
        "",
    ],
)
@pytest.mark.parametrize(
    "post", ["Wren nods.", "Wren reads:\n> Keep out - [map](https://example.com)\nShe goes in."]
)
def test_a_proxys_reply_loses_the_words_that_it_quotes_and_no_others(reply, post):
    assert without_proxy_reply(reply + post) == post


def test_what_was_typed_for_a_proxy_is_not_told_beside_its_copy():
    stored = [
        passage(0, f"m: {LONG}"),
        passage(1, LONG, speaker="Mara"),
        passage(60, "No."),
        passage(61, "No."),
    ]
    assert [each.text for each in without_proxy_originals(stored)] == [LONG, "No.", "No."]


def test_a_proxys_copy_is_paired_within_its_own_thread_whatever_is_posted_between():
    typed, copy = passage(0, f"m: {LONG}", thread=7), passage(2, LONG, speaker="Mara", thread=7)
    assert list(without_proxy_originals([typed, at_home := passage(1, "No."), copy])) == [at_home, copy]
    assert len(list(without_proxy_originals([passage(0, f"m: {LONG}"), copy]))) == 2


@pytest.mark.parametrize(
    ("edited", "is_quoted"),
    [
        ("She stops the engine in mid-channel, so that he hears the seals.", True),
        ("seals the hear can he that so channel mid in engine the cuts She", False),
    ],
)
def test_an_earlier_releases_quotation_gives_way_to_its_post_after_a_light_edit(edited, is_quoted):
    quotation = passage(1, LONG, after=2, source="quoted")
    assert repeating([quotation], [passage(0, edited, edited=True)]) == [quotation] * is_quoted


def test_packed_passages_come_back_whole_and_in_order():
    many = [passage(number, f"Bell {number}. 🔔") for number in range(250)]
    packed = CompressedPassages(many[:30])
    packed.extend(many[30:])
    assert list(packed) == many
