"""The book without its dice."""

import re
from dataclasses import replace

import pytest

from bot.engine.events import Corrected
from bot.engine.story.book_details import BookDetails
from bot.games.breaking_the_ice import moves as date
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.two_dice import moves as deed
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.store.queries.story.pictures import COVER, BookPicture
from bot.ui.keepsake.web_page import web_page
from tests.support.stories import adventure, first_turn, party, portrait, romance

WREN, OSK, EEL = 1, 2, 3
FORCE = ActionType.FORCE
HIT, MISS, BOTH = (4, 1), (1, 1), (4, 4)


def html_of(story, *chapters):
    (volume,) = story.volumes()
    return "".join(piece for number in chapters for piece in volume.chapters[number].pieces)


def told(story, *chapters):
    """A line for each paragraph, with a speaker's name in capitals."""
    html = re.sub(r'class="speaker".*?</p>', lambda name: name[0].upper(), html_of(story, *chapters or [1]))
    return [
        line.strip()
        for line in re.sub("<.*?>", "", re.sub("(?i)</p>|</h3>", "\n", html)).split("\n")
        if line.strip()
    ]


@pytest.mark.parametrize("play", [romance, adventure])
def test_it_has_none_of_the_dice_headings_and_verdicts_that_the_other_edition_has(play):
    story = play()
    game_talk = re.compile(
        r"Turn \d|no closer|Attraction|Rated|Round \d|Encounter|Struck|Wound \d|Eel-man \d|d10"
    )
    assert story.page(edition="dice").labels
    assert len(set(game_talk.findall(story.page(edition="dice").text))) >= 4
    assert (story.page().labels, game_talk.findall(story.page().text)) == ([], [])


def test_an_ornament_stands_between_turns_and_never_twice_or_at_the_edge_of_a_chapter():
    story = first_turn()
    for text in ("Marguerite is late.", "", "Marguerite leaves.", ""):
        if text:
            story.write(0, text)
        story.play(story.state.stage.active, date.RollAttraction(), 2)
        story.play(story.state.stage.active, date.Stop())
        story.play(0, date.NextTurn())
    assert told(story)[:3] == ["Marguerite is late.", "◆", "Marguerite leaves."]
    assert told(story).count("◆") == 1


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ("Marguerite held the jar.", False),
        ('"No," said Marguerite, and held the jar.', False),
        ("*Marguerite's hands were cold.*", False),
        ("The rain had stopped, and the harbour smelled of tar.", False),
        ("She held the jar.", True),
        ("I hold the jar.", True),
        ("*waves*", True),
        ("Theo looks at me.", True),
        ('"Call me Marguerite."', True),
        ("- Marguerite, je m'appelle Marguerite.", True),
        ("The jar slips out of her hands.", True),
        ("||Marguerite|| holds the jar.", True),
        ("Marguerites grow there.", True),
    ],
)
def test_a_speaker_is_named_only_where_the_passage_does_not_say(text, is_named):
    story = first_turn()
    story.write(1, "Theo waits.")
    story.write(0, text)
    assert ("MARGUERITE" in told(story)) == is_named


def test_scenery_is_named_where_it_would_pass_for_the_speaker_above():
    for text, is_named in [("It goes wrong at once.", True), ("The wind takes Marguerite's hat.", False)]:
        story = first_turn()
        story.write(1, '"Go on, then."')
        story.write(0, text)
        assert ("MARGUERITE" in told(story)) == is_named


def test_the_narrator_is_named_only_where_their_words_would_pass_for_a_players():
    story = party()
    for seat, text in enumerate(["It rains.", "Wren waits.", "", "It pours.", "I run.", "", "You slip."]):
        if text:
            story.write(seat % 3, text)
    assert told(story)[:-1] == [
        "It rains.",
        "Wren waits.",
        "It pours.",
        "WREN",
        "I run.",
        "NARRATOR",
        "You slip.",
    ]


def test_the_front_has_the_pair_as_they_began_with_corrections_and_the_back_has_the_rest():
    story = romance()
    story.ended = False
    for who, (typo, right) in enumerate([("Cannot sleep", "Cannot ever sleep"), ("oven", "big oven")]):
        traits = [
            Trait(t.category, t.text.replace(typo, right)) for t in story.state.sheet.characters[who].traits
        ]
        story.play(who, date.SetTraits(who, (*traits, Trait(Category.SELF, f"In love {who}"))))
    later = {"Her start date moves up", "The big oven breaks", "Hums when nervous", "In love 0", "In love 1"}
    front, back = (set(re.split("<br/>|<.*?>", html_of(story, chapter))) for chapter in (0, -1))
    assert {"Cannot ever sleep", "Night baker"} <= front - back
    assert later <= back - front
    assert "A setback for Theo: The big oven breaks" in told(story)


def test_the_front_has_a_heros_first_looks_and_nobody_whom_they_have_yet_to_meet():
    story = party()
    story.play(1, deed.Act((WREN,), FORCE))
    story.play(
        1, deed.Edit(WREN, looks="A roof-runner in a borrowed postman's coat. Lost one eye to the abbot.")
    )
    story.play(0, deed.CreateNpcs("The drowned abbot", 6, 6, "Green."))
    assert "borrowed" in html_of(story, 0)
    assert "abbot" not in html_of(story, 0)
    assert story.page().tells_in_order("How they stand", "Lost one eye", "Along the way", "drowned abbot")


@pytest.mark.parametrize("after_the_ending", [False, True])
def test_looks_that_are_wholly_rewritten_are_at_the_front_only_as_a_correction(after_the_ending):
    story = party()
    story.play(1, deed.Act((WREN,), FORCE))
    story.play(1, deed.Edit(WREN, looks="Tall, grey, one-eyed."))
    if after_the_ending:
        story.entries[-1] = replace(story.entries[-1], events=(Corrected(), *story.entries[-1].events))
    assert ("one-eyed" in html_of(story, 0)) == after_the_ending


@pytest.mark.parametrize(
    ("reason", "is_told"), [("for the jar", False), ("He waves, and drops the loaf in the harbour.", True)]
)
def test_a_guides_note_is_told_if_it_is_narration_and_not_if_it_is_a_reason(reason, is_told):
    story = first_turn()
    story.play(0, date.RollAttraction(), 2)
    story.play(1, date.AwardBonus(reason), 2)
    assert (reason in story.page().text, reason in story.page(edition="dice").text) == (is_told, True)


@pytest.mark.parametrize(
    ("intent", "faces", "line"),
    [
        ("Cross the weir", HIT, "Wren manages to cross the weir."),
        ("try to lift the grate.", MISS, "Wren tries to lift the grate, and fails."),
        ("swat the eel", MISS, "Wren tries to swat the eel, and fails."),
        ("swats the eel", MISS, "Swats the eel. Wren fails."),
        ("with the oar", HIT, "With the oar. Wren succeeds."),
        ("swing my axe", BOTH, "Swing my axe. Wren succeeds brilliantly."),
        ("I kick the door!", MISS, "I kick the door! Wren fails."),
        ("", HIT, "Wren makes a move, and it works."),
    ],
)
def test_an_action_that_nobody_narrated_is_one_line(intent, faces, line):
    story = party()
    story.play(1, deed.Act((WREN,), FORCE, intent), *faces)
    assert told(story)[:-1] == [line]


def test_an_action_gets_no_line_once_its_attempt_and_outcome_are_both_written():
    story = party()
    story.write(1, "Wren heaves.")
    story.play(1, deed.Act((WREN,), FORCE, "lift the grate"), *HIT)
    story.write(2, "Osk watches.")
    assert told(story)[:-1] == ["Wren heaves.", "Osk watches.", "Wren manages to lift the grate."]
    story.play(2, deed.Act((OSK,), FORCE, "pray"), *MISS)
    story.write(0, "It gives.")
    story.play(1, deed.Act((WREN,), FORCE, "jump down"), *MISS)
    story.write(0, "Something rings.")
    story.play(0, deed.Harm((WREN,), Track.WOUND, "a turned ankle", 3))
    assert told(story)[:-1] == [
        *("Wren heaves.", "Osk watches.", "It gives.", "Wren tries to jump down, and fails."),
        *("Something rings.", "Wren is hurt: a turned ankle."),
    ]


def test_a_round_has_its_posts_and_its_narration_and_no_struck_action_or_extra():
    story = party()
    story.write(0, "Eels!")
    story.play(0, deed.StartRounds((WREN, OSK, EEL)))
    story.write(1, "Wren lunges.")
    for seat, who, intent in ((1, WREN, "kick"), (2, OSK, "pray"), (0, EEL, "bite")):
        story.play(seat, deed.Act((who,), FORCE, intent), *HIT)
    story.play(0, deed.Amend(WREN, narration="Her boot lands."))
    story.play(0, deed.Strike(OSK, struck=True))
    story.play(0, deed.PostRound())
    story.write(0, "They circle.")
    story.write(2, "Osk stands.")
    assert told(story)[:-1] == [
        "Eels!",
        "◆",
        "Wren lunges.",
        "Her boot lands.",
        "They circle.",
        "◆",
        "Osk stands.",
    ]


def test_what_became_of_them_includes_the_unharmed():
    assert told(adventure(), -2) == ["Wren", "Unharmed", "Brother Osk", "Shaken: the faces in the water"]


def test_what_comes_before_the_first_hero_is_a_prologue_even_without_scenes():
    story = party()
    story.write(0, "Long ago.")
    story.passages[0] = replace(story.passages[0], after=0)
    story.write(1, "Wren waits.")
    (volume,) = story.volumes()
    assert [each.heading.title for each in volume.chapters[1:3]] == ["Prologue", "The tale"]
    story.details = BookDetails(chapters={0: "Low water"})
    assert [each.heading.title for each in story.volumes()[0].chapters[1:3]] == ["Prologue", "Low water"]


@pytest.mark.parametrize("edition", ["story", "dice"])
def test_the_writers_names_and_chosen_pictures_are_in_it_and_other_attachments_leave_no_line(edition):
    story = first_turn()
    story.write(0, "Marguerite draws.", attachments=("||map.png||", "IMG_4471.jpg"))
    story.write(1, "", attachments=("IMG_4472.jpg",))
    story.pictures = [
        BookPicture(9, 1, 1, "||map.png||", portrait()),
        BookPicture(COVER, None, 1, "", portrait()),
    ]
    story.details = BookDetails("Slack Water", "A winter", "For B.", "", {1: "The jar"}, {1: "A. Quill"})
    page, (volume,) = story.page(edition=edition), story.volumes(edition=edition)
    assert page.tells_in_order(
        "Slack Water", "A winter", "A. Quill and Ben", "The first DateThe jar", "draws"
    )
    assert not re.search("IMG|map.png|Ada|Theo ?To be", page.text)
    assert volume.book.cover.picture == portrait()
    assert re.search('title="Spoiler"><span><img src="data:image/jpeg', web_page(volume).decode())
