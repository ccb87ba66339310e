"""Where each game's book puts the prose and the dice."""

import re

import pytest

from bot.engine.events import Undone
from bot.games.breaking_the_ice import moves as date
from bot.games.breaking_the_ice.turn_state import Awards
from bot.games.two_dice import moves as deed
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.ui.keepsake.web_page import web_page
from testkit.romance import CONFLICT
from tests.support.stories import adventure, first_turn, party, portrait, romance

WREN, OSK, EEL = 1, 2, 3
FORCE = ActionType.FORCE


def after_a_turn():
    story = first_turn()
    story.play(0, date.RollAttraction(), 2)
    story.play(0, date.Stop())
    return story


def test_dice_lie_between_the_paragraphs_where_they_fell():
    story = first_turn()
    story.write(0, "She is late.")
    story.play(0, date.RollAttraction(), 5)
    story.write(1, "He has waited.")
    story.write(1, "He would again.")
    for face in (6, 2):
        story.play(1, date.AwardBonus(), face)
    told = "MargueriteShe is late. Attraction 5 TheoHe has waited. He would again. Bonus 6 2"
    assert told in story.page(edition="dice").text


@pytest.mark.parametrize("roll", [False, True])
def test_a_turns_outcome_goes_with_it_though_the_next_turn_was_begun_first(roll):
    story = after_a_turn()
    story.play(0, date.NextTurn(roll))
    story.write(0, "She leaves without a word.")
    story.write(1, "A week passes.")
    story.write(0, "So it does.")
    assert story.page(edition="dice").tells_in_order(
        "no closer", "She leaves", "Turn 2", "A week passes", "So it does"
    )


@pytest.mark.parametrize("gains", [False, True])
def test_a_turns_outcome_goes_with_it_though_the_date_was_ended_first(gains):
    story = first_turn()
    story.play(0, date.RollAttraction(), 5)
    story.play(1, CONFLICT, 5, 6 if gains else 1, 1)
    story.play(0, date.RaiseAttraction() if gains else date.Stop())
    story.play(0, date.EndDate())
    story.write(0, "She finds the words.")
    story.write(1, "He walks her home.")
    then = [] if gains else ["The second Date", "Turn 1"]
    assert story.page(edition="dice").tells_in_order("She finds", "They say goodbye", *then, "He walks")


@pytest.mark.parametrize(
    ("ended_by", "order"), [(0, ("second Date", "Thursday")), (1, ("Thursday", "second Date"))]
)
def test_a_player_who_has_written_their_turn_and_ends_the_date_writes_next_in_the_new_one(ended_by, order):
    story = first_turn()
    story.write(0, "She waves from the quay.")
    story.play(0, date.RollAttraction(), 2)
    story.play(0, date.Stop())
    story.play(ended_by, date.EndDate())
    story.write(0, "Thursday comes.")
    assert story.page().tells_in_order("She waves", *order)


def test_an_aside_in_a_form_is_left_out_as_one_in_chat_is():
    story = party()
    story.play(0, deed.OpenScene("The Weir", "It rains. ((The map is pinned.)) It pours."))
    assert "It rains. It pours." in story.page(edition="dice").text


def test_a_passage_that_runs_leftwards_takes_its_name_and_quotes_with_it():
    story = party()
    story.write(1, "> “הגשם יורד”, said Wren.")
    story.write(2, "“Rain”, or הגשם.")
    html = web_page(*story.volumes()).decode()
    assert re.findall(r'<div class="passage"(.*?)>', html) == [' dir="rtl"', ""]


def test_once_an_outcome_is_told_the_guide_can_open_the_next_turn():
    story = after_a_turn()
    story.write(0, "She leaves without a word.")
    story.play(0, date.NextTurn())
    story.write(0, "It is raining on the bakery.")
    assert story.page(edition="dice").tells_in_order("She leaves", "Turn 2", "It is raining")


def test_an_asks_narration_is_told_once_whether_added_to_granted_or_posted_too():
    story = first_turn()
    story.play(0, date.RollAttraction(), 2)
    story.play(0, date.Ask(Awards(bonus=1), "She trips."))
    story.play(0, date.Ask(Awards(bonus=1), "She trips. He catches her."))
    story.play(1, date.Grant())
    story.write(0, "She counts the lights along the coast.")
    story.play(1, date.AwardBonus(post=1))
    assert re.findall("She trips|He catches|She counts", story.page(edition="dice").text) == [
        "She trips",
        "He catches",
        "She counts",
    ]


def test_only_the_last_telling_of_a_turn_with_no_gain_stands():
    story = after_a_turn()
    story.play(0, date.TellUnmoved("Coldly."))
    story.play(0, date.TellUnmoved("Shyly."))
    assert re.findall("Coldly|Shyly", story.page(edition="dice").text) == ["Shyly"]


def test_answers_that_differ_are_both_set_under_their_writers_names():
    story = romance()
    story.play(1, date.Answer(together="Not for long.", will_last="Most likely"))
    text = story.page().text
    assert re.search(r"together\?\s*Ada\s*Yes, though .*?Ben\s*Not for long", text)
    assert text.count("Most likely") == 1
    assert re.search(r"last\?\s*Most likely", text)


def test_each_character_has_their_own_answer_and_an_old_one_for_both_stays():
    story = romance()
    assert story.page(edition="dice").tells_in_order("When did each fall in love?", "He, at the seals.")
    story.play(0, date.Answer(in_love=("At the door.", "On the ferry.")))
    assert story.page(edition="dice").tells_in_order(
        "When did Marguerite", "At the door.", "When did Theo", "On the ferry."
    )


@pytest.mark.parametrize("play", [romance, adventure])
def test_markup_looks_as_it_did_in_discord_and_a_spoiler_is_covered_in_any_field(play):
    story = play(lambda text: f"{text[:8]} ||hush||")
    story.words, story.portraits = str, {1: portrait()}
    story.write(1, "> *Listen*\n<b>one</b>\n<@7> <:bell:8>", attachments=("map.png",))
    html = web_page(*story.volumes()).decode().partition("</style>")[2]
    assert "<em>Listen</em></p></blockquote>" in html
    assert re.search(r"<b>one</b>@someone( \(bell\))? [A-Z]", story.page(edition="dice").text)
    assert "map.png" not in html
    assert html.count("hush") == html.count('title="Spoiler"><span>hush</span>') > 10
    assert html.count('<img src="data:image/jpeg') == 2


def test_each_scene_is_a_chapter_and_what_came_before_them_is_a_prologue():
    story = party()
    story.write(0, "Long ago.")
    story.play(0, deed.OpenScene("The Weir", "It rains."))
    story.play(0, deed.OpenScene())
    story.write(1, "Onward.")
    (volume,) = story.volumes()
    assert [each.heading.title for each in volume.chapters[1:-1]] == ["Prologue", "The Weir", "Scene 2"]
    assert "The Weir NarratorIt rains. Scene 2 WrenOnward." in story.page(edition="dice").text


def test_a_players_post_is_their_characters_only_while_they_have_exactly_one():
    story = party()
    story.write(1, "One.")
    story.play(1, deed.Create("Moth", 6, 6))
    story.write(1, "Two.")
    story.play(1, deed.Retire((WREN,)))
    story.write(1, "Three.")
    story.write(0, "Four.", speaker="Eel-man 1", character=EEL)
    assert "WrenOne. BenTwo. MothThree. Eel-man 1Four." in story.page(edition="dice").text


def test_a_rounds_posts_stand_under_it_with_its_actions_between_what_was_tried_and_what_came_of_it():
    story = party()
    story.play(0, deed.StartRounds((WREN, EEL)))
    story.play(1, deed.Act((WREN,), FORCE, "kick"))
    story.write(1, "Wren lunges.")
    story.play(0, deed.PostRound())
    story.write(0, "It goes under.")
    story.play(1, deed.Act((WREN,), FORCE, "dive"))
    story.play(0, deed.PostLine())
    assert story.page(edition="dice").tells_in_order(
        "Round 1", "Wren lunges", "kick", "It goes under", "Round 2", "dive"
    )


@pytest.mark.parametrize("in_a_round", [False, True])
def test_a_wound_is_told_once_where_it_was_dealt_with_the_number_picked_later(in_a_round):
    story = party()
    if in_a_round:
        story.play(0, deed.StartRounds((WREN, EEL)))
        story.play(0, deed.Act((EEL,), FORCE))
    story.play(0, deed.Harm((WREN,), Track.WOUND, "a bite", line=EEL if in_a_round else None))
    if in_a_round:
        story.play(0, deed.PostRound())
    story.write(0, "It lets go.")
    assert "Wren takes a Wound: a bite" in story.page(edition="dice").text
    story.play(1, deed.PickMark(WREN, 1, 4))
    tale = story.page(edition="dice").text.partition("To be continued")[0]
    assert re.findall("Wren.{,20}a bite|It lets go", tale) == ["Wren marks Wound 4: a bite", "It lets go"]


def test_a_contest_that_a_ruling_turns_has_one_verdict():
    story = party()
    story.play(0, deed.StartContest((WREN, OSK)))
    story.play(1, deed.Act((WREN,), FORCE), 4, 1)
    assert "The Contest is undecided" in story.page(edition="dice").text
    story.play(2, deed.Act((OSK,), FORCE), 1, 1)
    story.play(0, deed.Rule(WREN, 1, Ruling.HARD))
    story.play(0, deed.Rule(OSK, 1, Ruling.EASY))
    assert re.findall(r"\w+ wins", story.page(edition="dice").text) == ["Osk wins"]


def test_nothing_hidden_or_undone_is_in_the_book():
    story = party()
    story.play(0, deed.CreateNpcs("SECRET abbot", 6, 6, "SECRET looks", offstage=True))
    story.play(0, deed.WriteNote("SECRET note", version=len(story.entries) + 1))
    story.play(1, deed.Act((WREN,), FORCE, "SECRET theft", hidden=True))
    story.play(2, deed.Act((OSK,), FORCE, "SECRET slip"))
    story.log(2, [Undone(len(story.entries))])
    story.play(0, deed.StartRounds((OSK, EEL)))
    story.play(0, deed.Act((EEL,), FORCE, "SECRET ambush"))
    story.play(0, deed.Amend(EEL, narration="SECRET telling"))
    assert "SECRET" not in story.page(edition="dice").text
    assert {"note", "theft", "slip"} <= set(re.findall(r"SECRET ([a-z]+)", repr(story.entries)))
    story.play(0, deed.BringOn((story.state.offstage[0].id,)))
    story.play(0, deed.PostRound())
    assert re.findall(r"SECRET ([a-z]+)", story.page(edition="dice").text) == [
        "abbot",
        "looks",
        "ambush",
        "telling",
    ]
