from dataclasses import replace

import pytest

from bot.games.breaking_the_ice import events
from bot.games.breaking_the_ice import moves as m
from bot.games.breaking_the_ice import stages as at
from bot.games.breaking_the_ice.sheet import Category, Character, Trait, Word
from bot.games.breaking_the_ice.turn_state import Die, Turn
from bot.games.protocol import Rating
from testkit.romance import JON, MARA, Play, traits

NOBODY = (Character(), Character())
BARE = (Character("Mara", "sea green"), Character("Jon", "rust"))


def word(web, *words, parent="latest"):
    return m.AddWords((m.Branch(web, words, parent),))


def both(*words):
    return m.AddWords((m.Branch(0, words), m.Branch(1, words)))


def test_genre_and_rating_take_both_players():
    play, move = Play(at.Tone(), genre=""), m.SetTone("Noir", Rating.PG_13)
    assert play.needs_both(move)
    play.refuses(0, m.SetTone(""), "Genre is blank")(0, move)
    assert (play.sheet.genre, play.outcome.rating, play.stage) == ("Noir", Rating.PG_13, at.Names())


def test_each_character_needs_a_colour_but_no_switch():
    play = Play(at.Names(), characters=NOBODY)
    play.refuses(0, m.Describe(0, name="Mara"), "colour is blank")
    play(0, m.Describe(0, "Mara", "red"))
    assert (play.stage, play.awaited) == (at.Names(), {1})
    assert play(0, m.Describe(1, "Jon", "rust", "City")).stage == at.Webs()
    assert play.sheet.characters[1] == Character("Jon", "rust", "City")


@pytest.mark.parametrize(
    ("stage", "move"),
    [
        (at.Tone(), m.Describe(0, "A", "red")),
        (at.Tone(), m.Retell(genre="Noir")),
        (at.Names(), word(0, "sea")),
        (at.Names(), m.RewordWeb(0)),
        (at.Webs(), m.Introduce(m.Describe(0, colour="red"), word(0, "sea"))),
        (at.Webs(), m.SetTraits(0, traits())),
        (at.Traits(), m.Describe(0, conflict="Shy")),
        (at.Traits(), m.SkipWebs()),
        (at.Setting(), m.Retell(setting="Rome")),
        (at.Setting(), m.Correct(permanent=2)),
        (at.Setting(), m.OpenDate(0)),
        (at.Setting(), m.SetTone("Noir")),
    ],
)
def test_setting_up_goes_in_order(stage, move):
    Play(stage, setting="").refuses(0, move, "That is for when you are .*[.] Now you are")


def test_each_player_starts_their_own_web_and_then_they_alternate():
    play = Play(at.Webs())
    assert play.awaited == {0, 1}
    play.refuses(0, word(1, "iron"), "not your go on Jon's web")(0, word(0, "sea"))
    assert play.awaited == {1}
    play.refuses(0, word(0, "salt"), "partner's go")(1, both("gull"))
    assert play.sheet.characters[0].web == (Word("sea", None, 0), Word("gull", 0, 1))
    assert play.outcome.events == [events.WordsAdded(0, ("gull",)), events.WordsAdded(1, ("gull",))]


def test_a_word_hangs_from_the_colour_or_any_earlier_word():
    play = Play(at.Webs())(0, word(0, "a"))(1, word(0, "b", parent="colour"))(0, word(0, "c", parent=0))
    play.refuses(1, word(0, "d", parent=3), "already in the web").refuses(
        1, word(0, "d", parent=-1), "already"
    )
    assert [w.parent for w in play(1, word(0, "d")).sheet.characters[0].web] == [None, None, 0, 2]


def test_a_go_takes_a_word_and_only_one():
    play = Play(at.Webs()).refuses(0, word(0), "at least one").refuses(0, word(0, ""), "blank")
    play.refuses(0, word(0, "a", "b"), "this go takes 1")


def test_the_webs_are_done_at_twelve_words_six_from_each():
    play = Play(at.Webs())(0, word(0, "w"))
    for go in range(11):
        play(1 - go % 2, both("w"))
    assert play.stage == at.Webs()
    assert play(0, word(1, "w")).stage == at.Traits()
    assert [[w.by for w in c.web] for c in play.sheet.characters] == [[0, 1] * 6, [1, 0] * 6]


def test_three_words_a_go_takes_both_and_still_gives_six_each():
    play = Play(at.Webs())(0, word(0, "a"))
    assert play.needs_both(m.PaceWebs(3))
    play(0, m.PaceWebs(3)).refuses(0, m.PaceWebs(3), "already")
    play(1, word(0, "b", "c", "d"))(0, word(0, "e", "f", "g"))(1, word(0, "h"))
    play.refuses(0, word(0, "i", "j", "k"), "this go takes 2")(0, word(0, "i", "j"))
    play(1, word(0, "k"))(1, word(0, "l"))
    web = play.sheet.characters[0].web
    assert (len(web), sum(w.by for w in web), [w.parent for w in web]) == (12, 6, [None, *range(11)])


def test_skipping_the_webs_takes_both():
    play = Play(at.Webs())
    assert play.needs_both(m.SkipWebs())
    assert play(0, m.SkipWebs()).stage == at.Traits()


def test_a_character_starts_with_four_to_six_traits_unless_both_agree_and_no_empty_category():
    play = Play(at.Traits(), characters=BARE)
    assert [n for n in range(3, 9) if not play.needs_both(m.SetTraits(0, traits(n - 2)))] == [4, 5, 6]
    play.refuses(0, m.SetTraits(0, traits(4, 0, 0)), "under Work or Play")
    play.refuses(0, m.SetTraits(0, (*traits(), Trait(Category.SELF, ""))), "blank")
    assert play(1, m.SetTraits(0, traits(2, 2, 2))).stage == at.Traits()
    assert play(1, m.SetTraits(1, traits())).stage == at.Conflicts()


def test_the_four_to_six_limit_binds_only_the_starting_traits():
    play = Play(at.Opening())(0, m.SetTraits(0, traits(48, 1, 1)))
    assert len(play.sheet.characters[0].traits) == 50
    play.refuses(0, m.SetTraits(0, traits(49, 1, 1)), "room for 50")


def test_each_character_has_a_conflict_and_then_both_agree_the_setting():
    play = Play(
        at.Conflicts(), characters=(replace(MARA, conflict=""), replace(JON, conflict="")), setting=""
    )
    play.refuses(0, m.Describe(0, conflict=""), "blank")
    assert play(0, m.Describe(0, conflict="Shy")).awaited == {1}
    assert play(0, m.Describe(1, conflict="Married")).stage == at.Setting()
    assert play.needs_both(m.SetSetting("Rome"))
    play.refuses(0, m.SetSetting(""), "blank")(0, m.SetSetting("Rome"))
    assert (play.stage, play.sheet.setting) == (at.Opening(), "Rome")


def test_either_player_edits_either_side_and_only_what_they_changed():
    play = Play()(1, m.Describe(0, name="Maya", switch="Tall"))
    assert play.sheet.characters == (replace(MARA, name="Maya", switch="Tall"), JON)
    assert play.outcome.events == [
        events.Wrote("name", 0, ("Maya",), ("Mara",)),
        events.Wrote("switch", 0, ("Tall",)),
    ]
    play.refuses(0, m.Describe(0, name="Maya"), "Nothing was different")
    play(0, m.Retell(genre="Farce"))(0, m.Retell(setting="Oslo")).refuses(0, m.Retell(genre=""), "blank")
    assert (play.sheet.genre, play.sheet.setting, play.stage) == ("Farce", "Oslo", Turn(1, 1, 0))


def test_moving_a_trait_to_another_category_is_an_edit():
    moved = (*MARA.traits[1:], Trait(Category.PLAY, "Self 0"))
    assert Play()(0, m.SetTraits(0, moved)).outcome.events == [events.Wrote("traits", 0, ("Self 0",))]


def test_a_web_is_reworded_in_place():
    play = Play(characters=(replace(MARA, web=(Word("a", None, 0), Word("b", 0, 1))), JON))
    play.refuses(0, m.RewordWeb(0, ("a",)), "the web has 2").refuses(0, m.RewordWeb(0, ("a", "b")), "Nothing")
    assert play(0, m.RewordWeb(0, ("a", "c"))).sheet.characters[0].web == (
        Word("a", None, 0),
        Word("c", 0, 1),
    )
    assert play.outcome.events == [events.Wrote("web", 0, ("c",), ("b",))]


def test_attraction_and_the_number_of_compatibilities_are_corrected_between_turns_by_both():
    play = Play(at.BetweenTurns(1, 1, 1, True), compatibilities=("Jazz",))
    for move in (m.Correct(permanent=2), m.Correct(temporary=3), m.Correct(compatibilities=("Jazz", "Dogs"))):
        assert play.needs_both(move)
        Play(Turn(1, 1, 0, (Die(1),)), compatibilities=("Jazz",)).refuses(0, move, "only between Turns")
        Play(at.Saves(1, 0, (Die(1),)), temporary=1).refuses(0, move, "only between Turns")
        play(0, move)
    assert (play.sheet.permanent, play.sheet.temporary, play.sheet.compatibilities) == (
        2,
        3,
        ("Jazz", "Dogs"),
    )


def test_a_turn_without_dice_allows_a_correction_only_where_no_gap_came_before_it():
    Play(Turn(1, 2, 0)).refuses(0, m.Correct(permanent=2), "only between Turns")
    Play(Turn(2, 1, 0, (Die(1),))).refuses(0, m.Correct(permanent=2), "only between Turns")
    assert Play(Turn(2, 1, 0))(0, m.Correct(permanent=2)).sheet.permanent == 2


@pytest.mark.parametrize(
    ("stage", "following"),
    [
        (at.EndOfDate(1, 1), Turn(2, 1, 1)),
        (at.EndOfDate(2, 1), at.Doubts(1)),
        (at.FinalLevels(), at.Ending()),
    ],
)
def test_correcting_the_last_temporary_level_away_leaves_nothing_to_roll(stage, following):
    play = Play(stage, temporary=2)
    assert play(0, m.Correct(temporary=1)).outcome.state.stage == stage
    assert play(0, m.Correct(temporary=0)).outcome.state.stage == following


def test_a_compatibility_is_reworded_alone_at_any_time():
    play, move = (
        Play(Turn(1, 1, 0, (Die(1),)), compatibilities=("Jazz",)),
        m.Correct(compatibilities=("Blues",)),
    )
    assert not play.needs_both(move)
    assert play(1, move).sheet.compatibilities == ("Blues",)


def test_a_correction_keeps_within_the_sheet():
    play = Play(at.Opening())
    play.refuses(0, m.Correct(permanent=0), "first level").refuses(0, m.Correct(temporary=-1), "below 0")
    play.refuses(0, m.Correct(40, 1), "up to 40").refuses(0, m.Correct(compatibilities=("",)), "blank")
    play.refuses(0, m.Correct(compatibilities=("x",) * 26), "room for 25")
    play(0, m.Correct(39, 1, tuple(map(str, range(25)))))
    assert play.sheet.attraction == 40
    Play(at.Ending()).refuses(0, m.Correct(temporary=1), "no level is temporary")


def test_a_name_can_wait_until_the_traits_and_no_longer():
    play = Play(at.Names("none"), characters=NOBODY)(0, m.Describe(0, colour="red"))(
        1, m.Describe(1, "Jon", "rust")
    )
    assert play.stage == at.Traits()
    play.refuses(0, m.SetTraits(0, traits()), "name is blank")(0, m.SetTraits(0, traits(), name="Poppy"))
    play.refuses(0, m.Describe(0, name=""), "name is blank")


def test_steps_that_were_answered_ahead_are_passed_over():
    play = Play(at.Traits(), characters=BARE, setting="")(1, m.SetSetting("Rome.\nIn August."))
    assert play.stage == at.Traits()
    play(0, m.SetTraits(0, traits(), "Shy"))(1, m.SetTraits(1, traits(), "Married"))
    assert (play.stage, play.sheet.setting) == (at.Opening(), "Rome.\nIn August.")
    play.refuses(0, m.SetSetting("Oslo"), "has been agreed")


def test_an_agreed_number_of_traits_can_be_reworded_alone():
    play = Play(at.Traits(), characters=BARE)(0, m.SetTraits(0, traits(5)))
    assert not play.needs_both(m.SetTraits(0, traits(4, 2)))
    assert play.needs_both(m.SetTraits(0, traits(6)))


def test_the_webs_can_begin_with_the_colours_and_the_goes_still_alternate():
    play = Play(at.Names("three"), characters=NOBODY)
    play.refuses(1, m.Introduce(m.Describe(0, colour="red"), word(0, "a")), "not your go")
    play.refuses(0, m.Introduce(m.Describe(0, colour="red"), word(0, "a", "b", "c", "d")), "takes 3")
    play(0, m.Introduce(m.Describe(0, colour="red"), word(0, "a", "b", "c")))
    play(1, m.Introduce(m.Describe(1, colour="rust"), both("d", "e", "f")))
    assert (play.stage, play.awaited) == (at.Webs(3), {0})
    assert [len(character.web) for character in play.sheet.characters] == [6, 3]


def chain(size):
    return tuple(Word(f"w{n}", n - 1 if n else None, 0) for n in range(size))


def test_webs_made_elsewhere_take_agreement_and_may_have_any_size_up_to_24():
    play = Play(at.Webs(), characters=BARE).refuses(0, m.SetWeb(0, chain(11)), "both agree")
    assert play.needs_both(m.PaceWebs(1, pasted=True))
    play(0, m.PaceWebs(1, pasted=True)).refuses(0, word(0, "a"), "Paste each one whole")
    play.refuses(0, m.SetWeb(0, chain(25)), "room for 24").refuses(0, m.SetWeb(0), "no words")
    play.refuses(0, m.SetWeb(0, (Word("a", 0, 0),)), "already in the web")
    assert play(0, m.SetWeb(0, chain(11))).awaited == {1}
    assert play(0, m.SetWeb(1, chain(24))).stage == at.Traits()


def test_going_back_from_pasting_grows_only_the_web_that_is_short():
    play = Play(at.Webs(to_paste=(0, 1)), characters=BARE)(0, m.SetWeb(0, chain(20)))(0, m.PaceWebs(3))
    assert play.awaited == {1}
    play.refuses(1, word(0, "a"), "not your go")(1, word(1, "a"))


def test_no_name_is_given_twice_but_a_game_that_has_repeats_plays_on():
    play = Play(at.BetweenTurns(1, 1, 0, True), compatibilities=("Jazz",))
    play.refuses(0, m.Describe(1, name="MARA"), "two characters called")
    play.refuses(0, m.Correct(compatibilities=("Jazz", "jazz")), "there twice")
    won = Turn(1, 1, 0, (Die(6),) * 4)
    Play(won, compatibilities=("Jazz",)).refuses(0, m.MakeCompatibility("JAZZ"), "already")

    old = Play(won, characters=(MARA, MARA), compatibilities=("Jazz", "Jazz"))
    old(0, m.Describe(1, colour="red"))(0, m.SetTraits(1, traits(3)))(0, m.MakeCompatibility("Dogs"))
    old.refuses(0, m.Correct(compatibilities=("Jazz",) * 3), "there twice")
    assert old(0, m.Correct(compatibilities=("Jazz", "Jazz", "Cats"))).sheet.compatibilities[2] == "Cats"
