import re

import pytest

from bot.games.two_dice import moves
from bot.games.two_dice.dice import ActionType, Ruling
from tests.support.stories import adventure, romance

both = pytest.mark.parametrize("play", [romance, adventure])


def when(story, holds):
    """The page as it first was when `holds` of the state."""
    return story.page(next(then for then in story.history if holds(then[0].state)), "dice")


@both
@pytest.mark.parametrize("typed", ['"><script>x</script>', "</style><img src=x>", "[b](c) {{7*7}} <spoiler>"])
def test_html_and_links_typed_anywhere_stay_text(play, typed):
    page = play(lambda text: typed + text[:12]).page(edition="dice")
    ordinary = play().page(edition="dice")
    assert typed in page.text
    assert typed not in page.style
    assert set(page.tags) == set(ordinary.tags)
    assert {name for name, _ in page.attributes} == {name for name, _ in ordinary.attributes}


@both
def test_a_keepsake_runs_nothing_and_loads_nothing(play):
    page = play().page(edition="dice")
    assert not {"script", "link", "iframe", "object"} & set(page.tags)
    assert all(
        value.startswith(("#", "data:image/")) for name, value in page.attributes if name in ("src", "href")
    )
    assert set(re.findall(r"url\((.{5})", page.style)) == {"data:"}
    assert "@import" not in page.style


@both
def test_there_is_a_keepsake_at_every_point_of_a_game(play):
    story = play()
    for table, entries in story.history:
        assert ("The end" if table.ended else "To be continued") in story.page((table, entries), "dice").text


def test_the_romance_is_told_from_the_pair_to_the_closing_answers():
    assert (
        romance()
        .page(edition="dice")
        .tells_in_order(
            *(
                "Marguerite & Theo",
                "Told by Ada and Ben",
                "Ferry pilot",
                "Night baker",
            ),
            *("The first Date", "Turn 1 · Marguerite", "hear the seals", "Attraction rises to 2"),
            *(
                "Turn 2 · Theo",
                "He keeps that one too",
                "drops the loaf",
                "no closer",
                "in common: Awake at 4 a.m.",
            ),
            *("A setback for Theo: The oven breaks", "fades all the same", "reached 3, and 2 lasted"),
            *(
                "The second Date",
                "It saves a level",
                "Will she still go north?",
                "The third Date",
                "Final Levels",
            ),
            *("Do they stay together?", "two winters", "A bakery in Tromsø", "The end", "Emily Care Boss"),
        )
    )


def test_the_romance_shows_each_turns_dice_as_they_fell():
    labels = romance().page(edition="dice").labels
    assert labels[:5] == ["5 (success)", "6 (success)", "5 (success)", "1", "3"]
    assert labels[5:9] == ["5 (success)", "2", "2", "1 (was 2)"]


def test_an_unfinished_turn_keeps_its_dice():
    page = when(romance(), lambda game: getattr(game.stage, "bonus", ()))
    assert "The scene is unfinished" in page.text
    assert page.labels[:2] == ["5 (success)", "6 (success)"]


def test_the_adventure_is_told_from_the_cast_to_the_fallen():
    page = adventure().page(edition="dice")
    assert page.tells_in_order(
        *(
            "The Bell under Marrowmere",
            "roof-runner",
            "Eel-man × 2",
            "cross the weir",
            "marks Wound 7: rope burn",
        ),
        *("something rings once", "Who carries the lantern", "go again", "Brother Osk wins", "Round 1"),
        *("drowned nave", "Eel-man 1 falls", "Struck", "Complication from Wound 7", "recovers", "The fallen"),
    )
    assert page.text.count("Eel-man 1 falls") == 1


def test_a_round_half_told_keeps_only_the_lines_posted():
    story = adventure()
    page = when(story, lambda state: getattr(state.stage, "posted", 0))
    assert "drowned nave" in page.text
    assert "open the sluice" not in page.text
    assert "open the sluice" in story.page(edition="dice").text


def test_a_later_ruling_changes_an_action_where_it_stands():
    story = adventure()
    story.play(1, moves.Act((1,), ActionType.FORCE, "lift the grate"), 1, 1)
    story.keep(0, "It gives.")
    story.play(0, moves.Rule(1, story.state.character(1).rolls, Ruling.EASY))
    page = story.page(edition="dice")
    assert page.tells_in_order("lift the grate 1 1 force · Success by ruling", "It gives.")
    assert page.text.count("lift the grate") == 1
