"""Side threads in the book."""

import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from bot.engine.story.book_details import BookDetails
from bot.games.breaking_the_ice import moves as date
from bot.games.two_dice import moves as deed
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.ui.keepsake.printing import pdf
from bot.ui.keepsake.web_page import web_page
from tests.support.stories import adventure, first_turn, party, romance

CELLAR, ROOF, UNJOINED = 9001, 9002, 9003
NAMES = {CELLAR: "Cellar", ROOF: "Roof"}
PLACES = {"h": None, "c": CELLAR, "r": ROOF, "u": UNJOINED}
WREN, OSK = 1, 2
_MARKS = re.compile(
    r'<header class="thread">(.*?)</header>|(thread-end)'
    r"|(?<![</])\b([hcr]\d+|(?:roll|try)\d+|Round \d|Turn \d)\b"
)


def played(script, story=None):
    """`c` is a post in the cellar, `h` one at home, `*c` a roll made in the cellar, and `|` a new scene.

    Each is numbered by its place in the script. Ben's Wren does it all, unless `'` gives it to Cleo's Osk.
    """
    story = story or party()
    story.details = BookDetails(threads=NAMES)
    for number, word in enumerate(script.split(), 1):
        seat, word = 2 if word.endswith("'") else 1, word.rstrip("'")
        if word == "|":
            story.play(0, deed.OpenScene(""))
        elif word.startswith("*"):
            act = deed.Act((seat,), ActionType.FORCE, f"roll{number}")
            story.play(seat, act, 4, 1, thread=PLACES[word[1]])
        else:
            story.write(seat, f"{word}{number}", thread=PLACES[word])
    return story


def outline(story, edition="dice", **more):
    """Headings are in brackets, `/` is where the main story resumes, and `|` is between two chapters."""
    chapters = [each for volume in story.volumes(edition=edition, **more) for each in volume.chapters]
    return " | ".join(filter(None, (_outline("".join(each.pieces)) for each in chapters)))


def _outline(html):
    words = (
        word or ("/" if end else f"[{' '.join(re.sub('<.*?>', ' ', heading).split())}]")
        for heading, end, word in _MARKS.findall(html)
    )
    return " ".join(words)


@pytest.mark.parametrize(
    ("script", "book"),
    [
        ("h c h c h", "h1 [Cellar] c2 c4 / h3 h5"),
        ("r c r c", "[Roof] r1 r3 [Cellar] c2 c4"),
        ("h *c h c", "h1 [Cellar] roll2 c4 / h3"),
        ("h *c h", "h1 [Cellar] roll2 / h3"),
        ("h *u h", "h1 roll2 h3"),
    ],
)
def test_a_thread_is_one_section_where_it_began(script, book):
    assert outline(played(script)) == book


@pytest.mark.parametrize(
    ("script", "book"),
    [
        ("h c *h c *h c h", "h1 [Cellar] c2 roll3 c4 roll5 c6 / h7"),
        ("c *h r *h r *h", "[Cellar] c1 roll2 [Roof] r3 roll4 r5 roll6"),
        ("c *h h", "[Cellar] c1 / roll2 h3"),
        ("c *h h c *h c *h c", "[Cellar] c1 roll2 c4 roll5 c6 roll7 c8 / h3"),
    ],
)
def test_moves_fall_among_a_threads_posts_while_nobody_writes_elsewhere(script, book):
    assert outline(played(script)) == book


@pytest.mark.parametrize(
    ("script", "book"),
    [
        ("c h' *h' *c h' c", "[Cellar] c1 roll4 c6 / h2 roll3 h5"),
        ("h' c *h' c h'", "h1 [Cellar] c2 c4 / roll3 h5"),
        ("c r' *r' *c c *r' r' *c", "[Cellar] c1 roll4 c5 roll8 [Roof] r2 roll3 roll6 r7"),
        ("c h' *h' h' c *h c", "[Cellar] c1 c5 c7 / h2 roll3 h4 roll6"),
    ],
)
def test_when_a_party_is_split_each_place_keeps_its_own_moves(script, book):
    assert outline(played(script)) == book


@pytest.mark.parametrize(
    ("script", "book"),
    [
        ("| c | c *h | c", "[Cellar] c2 | c4 roll5 | c7"),
        ("| c h | c | c", "[Cellar] c2 / h3 | [Cellar Continued] c5 | c7"),
        ("| c h | c h c", "[Cellar] c2 c5 c7 / h3 | h6"),
        ("| c | h c h h | h h h c", "[Cellar] c2 c5 c12 | h4 h6 h7 | h9 h10 h11"),
        ("| c h | c c c c c c", "[Cellar] c2 / h3 | [Cellar Continued] c5 c6 c7 c8 c9 c10"),
        ("| c r | r c | c r", "[Cellar] c2 [Roof] r3 | r5 [Cellar Continued] c6 | c8 [Roof Continued] r9"),
    ],
)
def test_a_scene_breaks_a_thread_that_carries_it_and_not_one_that_runs_on(script, book):
    assert outline(played(script)) == book


def test_the_message_that_a_thread_was_made_from_opens_it():
    story = played("h h h c h")
    story.passages[1] = replace(story.passages[1], id=CELLAR)
    assert outline(story) == "h1 [Cellar] h2 c4 / h3 h5"
    story.passages[1] = replace(story.passages[1], thread=ROOF)
    assert outline(story) == "h1 [Cellar] h2 c4 / h3 h5"


def test_a_thread_with_nothing_to_tell_has_no_heading():
    story = played("h h h")
    story.passages[1] = replace(story.passages[1], id=CELLAR)
    story.play(1, deed.WriteInJournal("A coil of line", WREN), thread=CELLAR)
    story.play(0, deed.Harm((WREN,), Track.WOUND, "", 7), thread=ROOF)
    story.write(1, "h4")
    assert outline(story, "story") == "h1 h2 h3 h4"
    assert outline(story) == "h1 h2 h3 [Roof] / h4"


def test_a_name_is_only_text_and_an_ornament_stands_in_for_none():
    story = played("c r")
    story.details = BookDetails(threads={CELLAR: "<b>*a*</b> ||b||"})
    html = "".join(story.volumes()[0].chapters[1].pieces)
    assert "<h3><bdi>&lt;b&gt;*a*&lt;/b&gt; <spoiler>b</spoiler></bdi></h3>" in html
    assert outline(story).endswith("c1 [◇] r2")


def test_the_speaker_is_named_again_after_a_heading_and_after_a_break():
    assert played("h c c h h").page().text.count("Wren") - played("h h").page().text.count("Wren") == 2


def test_a_post_is_its_characters_though_it_is_told_before_the_move_that_made_them():
    story = played("c h'")
    story.play(1, deed.Retire((WREN,)))
    story.play(1, deed.Create("Marl", 8, 8))
    story.play(2, deed.Act((OSK,), ActionType.FORCE))
    story.write(1, "c5", thread=CELLAR)
    assert re.search("Wrenc1.*Marlc5.*Oskh2", story.page().text)


def test_a_round_at_home_is_not_begun_by_a_post_in_a_thread():
    story = played("h'")
    story.play(0, deed.StartRounds((OSK,)))
    story.write(1, "c2", thread=CELLAR)
    story.write(2, "h3")
    assert outline(story) == "h1 [Cellar] c2 / Round 1 h3"


def test_a_contest_that_is_held_in_a_thread_is_told_there():
    story = played("c h'")
    story.play(0, deed.StartContest((WREN, OSK), "try3"), thread=CELLAR)
    story.play(1, deed.Act((WREN,), ActionType.FORCE), 4, 4, thread=CELLAR)
    story.play(2, deed.Act((OSK,), ActionType.FORCE), 1, 1, thread=CELLAR)
    story.write(1, "c4", thread=CELLAR)
    assert outline(story) == "[Cellar] c1 try3 c4 / h2"


def _with_posts(story, thread_of):
    """A post after every move of play."""
    first = next(e.version for e in story.entries if any(x.kind in ("turn_began", "acted") for x in e.events))
    for entry in story.entries[first - 1 : -2]:
        story.write(entry.version % 2, f"c{entry.version}", thread=thread_of(entry.version))
        story.passages[-1] = replace(story.passages[-1], after=entry.version)
    return story


@pytest.mark.parametrize("edition", ["story", "dice"])
@pytest.mark.parametrize("play", [romance, adventure])
def test_a_game_that_is_wholly_in_one_thread_reads_as_it_would_at_home_under_one_heading(play, edition):
    def pieces(thread):
        chapters = _with_posts(play(), lambda _: thread).volumes(edition=edition)[0].chapters
        return [piece for chapter in chapters for piece in (chapter.heading.title, *chapter.pieces)]

    at_home, in_thread = pieces(None), pieces(CELLAR)
    assert [each for each in in_thread if 'class="thread' not in each] == at_home
    assert len(in_thread) == len(at_home) + 1


def test_a_date_breaks_a_thread_however_little_of_it_is_there():
    story = _with_posts(romance(), lambda version: CELLAR if version % 20 == 0 else None)
    story.details = BookDetails(threads=NAMES)
    assert [re.findall(r"\[.*?]", each) for each in outline(story).split(" | ")] == [
        ["[Cellar]"],
        ["[Cellar Continued]"],
        ["[Cellar Continued]"],
    ]


def test_a_turns_heading_stands_above_the_thread_that_it_is_played_in():
    story = played("c", first_turn())
    story.play(0, date.RollAttraction(), 2)
    story.play(0, date.Stop())
    story.play(0, date.NextTurn())
    story.write(1, "r2", thread=ROOF)
    assert outline(story) == "Turn 1 [Cellar] c1 Turn 2 [Roof] r2"


@pytest.mark.parametrize("seed", range(20))
def test_in_any_order_everything_is_told_once_and_each_place_keeps_its_order(seed):
    script = random.Random(seed).choices([*"hhccrr|", "h'", "c'", "*h", "*h'", "*c", "*r", "*u"], k=40)
    told = re.findall(r"\d+", outline(played(" ".join(script))))
    assert sorted(map(int, told)) == [number for number, word in enumerate(script, 1) if word != "|"]
    for alike in (("h", "h'"), ("c", "c'", "*c"), ("r", "*r"), ("*h", "*h'", "*u", "|")):
        numbers = [int(each) for each in told if script[int(each) - 1] in alike]
        assert numbers == sorted(numbers)


def test_a_volume_that_starts_inside_a_section_repeats_its_heading():
    story = played("h")
    for number in range(2, 62):
        story.write(1, f"c{number} {'語' * 3900}", thread=CELLAR)
    story.write(1, "h62")
    first, *_, second = outline(story, room=900_000).split(" | ")
    assert first.startswith("h1 [Cellar] c2 ")
    assert re.fullmatch(r"\[Cellar Continued]( c\d+)+ / h62", second)
    assert len(story.volumes(room=1)) < 200


def test_a_book_with_no_threads_has_none_of_their_styles():
    assert b".thread" not in web_page(adventure().volumes()[0])
    assert b".thread" in web_page(played("c").volumes()[0])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
def test_sections_are_printed():
    story = played("h c r h")
    story.details = BookDetails(threads={CELLAR: "The cellar"})
    file = pdf(story.volumes(edition="print")[0])
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=file, capture_output=True, check=True).stdout
    assert re.findall(r"The cellar|\b[hcr]\d", text.decode()) == ["h1", "The cellar", "c2", "r3", "h4"]
