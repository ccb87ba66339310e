import pytest

from bot.cogs.breaking_the_ice.setup.web_text import read_web, words_in

CHAIN = "blue>sea sea>night night>denim"
BRANCHED = "blue>sea sea>salt sea>gull blue>sky"


def links(web):
    return " ".join(f"{'blue' if w.parent is None else web[w.parent].text}>{w.text}" for w in web)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sea\nnight\ndenim", CHAIN),
        ("\ufeffsea\r\n\r\nnight \r\ndenim\r\n", CHAIN),
        ("sea, night,denim,", CHAIN),
        ("Blue:\nsea\nnight\ndenim", CHAIN),
        ("- sea,\n- night,\n- denim", CHAIN),
        ("sea, night,\ndenim", CHAIN),
        ("sea、night，denim", CHAIN),
        ("Blue -> sea --> night → denim", CHAIN),
        ("blue => sea > night ➡️ denim", CHAIN),
        ("1. sea\n2. night\n3) denim", CHAIN),
        ("  sea\n  night\n  denim", CHAIN),
        ("sea\n  night\n    denim", CHAIN),
        ("sea\n  salt\n  gull\nsky", BRANCHED),
        ("blue\n\tsea\n\t\tsalt\n\t\tgull\n\tsky", BRANCHED),
        ("Blue:\n- sea\n  - salt\n  - gull\n- sky", BRANCHED),
        ("• sea\n\u00a0\u00a0◦ salt\n\u00a0\u00a0◦ gull\n• sky", BRANCHED),
        ("blue -> sea -> salt\nsea -> gull\nblue -> sky", BRANCHED),
        ("● sea\r\n\t○ salt\r\n\t○ gull\r\n● sky", BRANCHED),
        ("\uf0b7\tsea\n\uf0b7\tnight\n\uf0b7\tdenim", CHAIN),
        ("- [ ] sea\n- [x] night\n☐ denim", CHAIN),
        ("# Blue\n- sea\n  - salt\n  - gull\n- sky", BRANCHED),
        ("sea -> salt, gull\nsky", BRANCHED),
        ("sea ->\n  salt\n  gull\nsky", BRANCHED),
        ("sea, salt\nsky, kite", "blue>sea sea>salt blue>sky sky>kite"),
        ("1,000 ships, half-light, 3:15", "blue>1,000 ships 1,000 ships>half-light half-light>3:15"),
        ("||sea, night||", "blue>||sea|| ||sea||>||night||"),
        (" , ->\n", ""),
    ],
)
def test_a_web_is_read_as_people_write_one(text, expected):
    assert links(read_web(text, "blue", 0)) == expected


def test_added_words_go_on_from_the_latest_or_branch_from_the_word_that_they_start_with():
    earlier = read_web("sea, night", "blue", 0)
    assert links(read_web("denim", "blue", 1, earlier)) == CHAIN
    assert links(read_web("Sea -> salt", "blue", 1, earlier)) == "blue>sea sea>night sea>salt"


def test_a_go_is_split_at_commas_arrows_and_line_ends():
    assert words_in("sea, late night\ndenim -> rivets") == ("sea", "late night", "denim", "rivets")
