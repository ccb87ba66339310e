"""Webs as people paste them, for Mara, who loves blue. The right answers are model-labelled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.breaking_the_ice.setup.web_text import read_web, web_description, web_words
from bot.games.breaking_the_ice.sheet import Character, Word
from bot.games.breaking_the_ice.stages import BetweenTurns
from bot.games.protocol import Refusal
from bot.games.text import tidy
from testkit.romance import JON, seat_couple

CHAIN = "blue>sea sea>salt salt>chips"
BRANCHED = "blue>sea sea>salt sea>gull blue>sky"
EARLIER = read_web("sea -> salt, gull\nsky", "blue", 1)


def links(text, earlier=()):
    web = read_web(text, "blue", 0, earlier, "Mara")
    return " ".join(f"{'blue' if w.parent is None else web[w.parent].text}>{w.text}" for w in web)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("blue\n1. sea\n2. salt\n3. chips", "blue>sea sea>salt salt>chips"),
        (" sea\nsalt\nchips", "blue>sea sea>salt salt>chips"),
        ("Mara's web:\nsea\nsalt\nchips", "blue>sea sea>salt salt>chips"),
        ("sea - salt - chips", "blue>sea sea>salt salt>chips"),
        ("sea\tsalt\tchips", "blue>sea sea>salt salt>chips"),
        ("blue → sea → salt · sea → gull · blue → sky", "blue>sea sea>salt sea>gull blue>sky"),
        ("hi-vis, deep-sea diver", "blue>hi-vis hi-vis>deep-sea diver"),
        ("sea\nsalt\n\tchips", "blue>sea blue>salt salt>chips"),
        ("7 seas\n9 lives\nJ. Smith", "blue>7 seas 7 seas>9 lives 9 lives>J. Smith"),
        ("1,5 litre, 1914–18, AC/DC", "blue>1,5 litre 1,5 litre>1914–18 1914–18>AC/DC"),
        ('"salt, vinegar", « oui : non »', "blue>salt, vinegar salt, vinegar>oui : non"),
        ("sea:\n- salt\n- gull", "blue>sea sea>salt sea>gull"),
        ("## sea\nsalt\ngull", "blue>sea sea>salt sea>gull"),
        ("sea:\nsalt\nsky:\nkite", "blue>sea sea>salt blue>sky sky>kite"),
        ("spider web\nred", "blue>spider web spider web>red"),
        ("||sea - salt\tchips||", "blue>||sea|| ||sea||>||salt|| ||salt||>||chips||"),
    ],
)
def test_a_pasted_web_is_read_as_it_was_meant(text, expected):
    assert links(text) == expected


def test_a_list_is_a_chain_whatever_it_was_copied_with():
    texts = [
        "sea\n salt\nchips",
        "    sea\nsalt\nchips",
        "# Mara (blue)\nsea\nsalt\nchips",
        "blue:\nsea\nsalt\nchips",
        "Mara\n\nsea\nsalt\nchips",
        "## Words\n---\n* **sea**\n* *salt*\n* `chips`",
        "**Mara’s word web**\r\nBlue\r\n- sea\r\n- salt\r\n- chips",
        "Toile de Mara\u00a0:\nsea\u00a0– salt\u202f—\u00a0chips",
        "Telaraña de palabras\n1º sea\n2º salt\n3º chips",
        "Teia da Mara: sea; salt; chips.",
        "blue\n   1) sea\n   2) salt\n   3) chips",
        "1 - sea\n2 - salt\n3 - chips",
        "a. sea\nb. salt\nc. chips",
        "1.sea\n2.salt\n3.chips",
        "Word\t\n1\tsea\n2\tsalt\n3\tchips",
        "\u00a0sea—salt—chips",
        "sea / salt / chips",
        "blue · sea · salt · chips",
        "| sea | salt | chips |\n|---|---|---|",
        "```text\nsea\nsalt\nchips\n```",
        ">>> sea\nsalt\nchips",
        "Mara's web: “sea”, “salt”, “chips”",
    ]
    assert {text: links(text) for text in texts} == dict.fromkeys(texts, CHAIN)


def test_branches_are_kept_however_they_were_drawn():
    texts = [
        "sea\tsalt\r\n\tgull\r\nsky\t\r\n",
        "blue\tsea\tsalt\nblue\tsea\tgull\nblue\tsky",
        "sea\tsalt\n sea \t gull\nsky",
        "sea,salt,\nsea,gull,\nsky,,",
        "blue > sea, sea > salt, sea > gull, blue > sky",
        "sea\u00a0: salt, gull\nsky",
        "sea:\n  salt\n  gull\nsky",
        "## sea\n- salt\n- gull\n## sky",
        "1. sea\n1.1 salt\n1.2 gull\n2. sky",
        "1. sea\na) salt\nb) gull\n2. sky",
        "•\tsea\no\tsalt\no\tgull\n•\tsky",
        "> - sea\n>  - salt\n>  - gull\n> - sky",
        "sea\n salt\n gull\nsky",
        "blue\n├── sea\n│   ├── salt\n│   └── gull\n└── sky",
        "**Web:** **blue** → sea → salt · *sea* → gull · *blue* → sky",
    ]
    assert {text: links(text) for text in texts} == dict.fromkeys(texts, BRANCHED)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("see\n  salt\n  gull\nsky", BRANCHED.replace("sea", "see")),
        ("sea\nsalt\ntern\nsky", BRANCHED.replace("gull", "tern")),
        ("Mara's web: “sea”, “salt”, “gull”, “sky”", BRANCHED),
        ("sea, salt, gull, sky, kite", f"{BRANCHED} sky>kite"),
        ("sea > salt > gull > sky", "blue>sea sea>salt salt>gull gull>sky"),
        ("blue > sea > tide", f"{BRANCHED} sea>tide"),
        ("kite, salt", f"{BRANCHED} sky>kite kite>salt"),
    ],
)
def test_a_correction_takes_the_webs_place_and_other_words_are_added(text, expected):
    assert links(text, EARLIER) == expected


def test_a_word_with_a_comma_stays_whole_when_the_list_from_the_edit_form_is_corrected():
    earlier = read_web("sea > “salt, vinegar”, gull", "blue", 0)
    assert links("sea\nsalt, vinegar\ntern", earlier) == "blue>sea sea>salt, vinegar sea>tern"


def test_two_webs_at_once_are_refused():
    with pytest.raises(Refusal, match="more than one web"):
        links("Mara's web: sea, salt\nJon's web: iron, nail")


async def test_a_correction_that_leaves_words_out_names_them_and_waits_to_be_told(club):
    await seat_couple(
        club, BetweenTurns(1, 1, 0, True), characters=(Character("Mara", "blue", web=EARLIER), JON)
    )
    await club.ben.slash("date edit")
    seen = await (await club.ben.press("Mara: add to the web")).fill(web="sea\n  salt\nsky")
    assert "That leaves out “gull”" in seen.private
    await (await club.ben.press("Edit again")).fill(how="replace")
    assert [word.text for word in (await club.table()).state.sheet.characters[0].web] == [
        "sea",
        "salt",
        "sky",
    ]


async def test_the_form_shows_the_web_and_says_where_new_words_go(club):
    await seat_couple(
        club, BetweenTurns(1, 1, 0, True), characters=(Character("Mara", "blue", web=EARLIER), JON)
    )
    await club.ben.slash("date edit")
    form = await club.ben.press("Mara: add to the web")
    assert "**blue** → sea → salt · *sea* → gull" in str(form.modal)
    assert "New words go on from “sky”" in str(form.modal)
    await form.fill(web="kite")
    web = (await club.table()).state.sheet.characters[0].web
    assert web[web[-1].parent].text == "sky"


PIECES = ["sea", "Sea", "blue", "a long way down", "Web", "1", "é", " ", " - ", " · ", " [2]", "->", "…"]
TEXTS = st.lists(st.sampled_from([*PIECES, *'→,;:.*_`\\"“”«»|#-/@']), min_size=1, max_size=3).map("".join)
WORDS = (st.sampled_from(PIECES[:4]) | TEXTS.map(tidy)).filter(lambda text: text and "||" not in text)


@st.composite
def characters(draw):
    texts = draw(st.lists(WORDS, min_size=1, max_size=10))
    web = tuple(Word(text, draw(st.sampled_from([None, *range(at)])), 0) for at, text in enumerate(texts))
    return Character("Mara", draw(WORDS), web=web)


def as_drawn(markdown):
    """What selecting it on screen copies, where a phone's Copy Text gives the Markdown itself."""
    return re.sub(r"\\(.)|\*", lambda markup: markup[1] or "", markdown)


@settings(max_examples=150)
@given(characters())
def test_a_web_that_is_shown_is_pasted_back_the_same_onto_nothing_or_over_itself(mara):
    def pasted(text, earlier=()):
        return read_web(text, mara.colour, 0, earlier, mara.name)

    for shown in (web_words(mara), as_drawn(web_words(mara)), f"Mara's word web: {web_description(mara)}"):
        assert pasted(shown) == pasted(shown, mara.web) == mara.web
    assert pasted(web_words(mara, limit=16), mara.web) == mara.web
    edit_form = "\n".join(word.text for word in mara.web)
    assert pasted(edit_form, mara.web) == mara.web


def test_a_spoiler_that_was_copied_from_the_screen_stays_covered():
    web = read_web("sea, ||a wreck off the point||, gull", "blue", 0)
    assert read_web("blue → sea → a wreck off the point → gull", "blue", 0, web) == web
    assert "wreck" not in web_description(Character(colour="blue", web=web))


async def test_a_correction_does_not_take_out_a_word_that_was_added_while_its_form_was_open(club):
    await seat_couple(
        club, BetweenTurns(1, 1, 0, True), characters=(Character("Mara", "blue", web=EARLIER), JON)
    )
    forms = []
    for player in (club.ada, club.ben):
        await player.slash("date edit")
        forms.append(await player.press("Mara: add to the web"))
    await forms[0].fill(web="sky -> kite")
    await forms[1].fill(web="sea -> salt, gull\nsky -> rain")
    assert "kite" in repr((await club.table()).state)
    again = await club.ben.press("Edit again")
    assert (again.shown("web"), "kite" in str(again.modal)) == ("sea -> salt, gull\nsky -> rain", True)
    await again.fill(web="sky -> rain")
    web = (await club.table()).state.sheet.characters[0].web
    assert [word.text for word in web[-2:]] == ["kite", "rain"]


def test_a_description_that_is_pasted_back_keeps_the_words_that_it_leaves_out():
    mara = Character(colour="blue", web=read_web("sea, ||a wreck||, gull, ||a bell||", "blue", 0))
    assert read_web(web_description(mara), "blue", 0, mara.web) == mara.web
