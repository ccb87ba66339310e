"""A form that is open while the partner plays on, or writes in the same one, loses nothing."""

import re

from bot.engine.story.narration import split
from bot.engine.table import Actor, Sitter
from bot.engine.view import whole_view
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.stages import BetweenTurns, Doubts, Ending, Saves
from bot.games.breaking_the_ice.turn_state import Die
from testkit.romance import Play, game_at, seat_couple
from tests.support.club import form_controls
from tests.support.pictures import ParsedBook
from tests.support.stories import first_turn

LATE = Trait(Category.WORK, "Always late")


async def opened(player, label):
    """simcord cannot submit a form once the panel that opened it has been replaced."""
    return await player.press_id(player.find(label)[1])


async def test_how_it_leaves_them_is_taken_after_the_next_turn_an_undo_and_a_rewording(club):
    await seat_couple(club, BetweenTurns(1, 1, 1, False))
    await (await club.ada.press("Tell how it leaves them")).fill(unmoved="Coldly.")
    form = await club.ada.press("Reword how it leaves them")
    await club.ben.press("Next Turn, without rolling")
    await club.ben.press("Undo")
    await club.ben.press("Next Turn")
    assert (await club.table()).body.undos == 1
    assert "> **Ada**, after Date 1, Turn 1: Shyly." in (await form.fill(unmoved="Shyly.")).public
    recap = await club.ben.slash("table recap")
    assert "How Date 1, Turn 1 leaves them\nShyly." in recap
    assert "Coldly" not in recap


def test_only_its_own_player_tells_of_a_turn_and_only_if_it_ended_with_no_gain():
    play, late = Play(), moves.TellUnmoved("Apart.", (1, 1))
    play.refuses(0, late, "not over")(0, moves.Stop())(0, moves.NextTurn()).refuses(1, late, "Active Player")
    play(1, moves.Stop())(0, moves.EndDate())(0, late).refuses(0, late, "Nothing was different")
    assert "Apart" not in repr(RULES.reworded(play.game, "unmoved 1.1", "Apart.", ""))
    Play(BetweenTurns(1, 1, 1, True))(0, moves.NextTurn()).refuses(0, late, "had a gain")


def test_late_words_are_set_in_the_book_with_their_own_turn_and_date():
    story = first_turn()
    story.play(0, moves.Stop())
    story.play(1, moves.NextTurn())
    story.write(1, "He tries again.")
    story.play(1, moves.Stop())
    story.play(0, moves.Correct(temporary=1))
    story.play(0, moves.EndDate(roll=True), 1)
    story.play(0, moves.LetFade())
    story.write(0, "Thursday comes.")
    story.play(0, moves.TellUnmoved("Coldly.", (1, 1)))
    story.play(1, moves.SaveLevel(1, LATE, "He oversleeps.", 1))
    story.play(0, moves.TellUnmoved("Shyly.", (1, 1)))
    story.play(1, moves.TellUnmoved("Apart.", (1, 2)))
    order = ["Shyly", "He tries", "Apart", "He oversleeps", "Always late", "second Date", "Thursday"]
    for edition in ("story", "dice"):
        told = re.findall("|".join([*order, "Coldly"]), story.page(edition=edition).text)
        assert told[-len(order) - 1 :] == [*order, "Always late"]
        assert "Coldly" not in told


def test_a_setback_and_the_posts_about_it_stay_with_the_date_that_it_follows():
    story = first_turn()
    story.play(0, moves.Stop())
    story.play(0, moves.Correct(temporary=1))
    story.play(0, moves.EndDate(roll=True), 1)
    story.write(1, "The phone rings out.")
    story.play(1, moves.SaveLevel(1, LATE, "He oversleeps.", 1), 6)
    stored, passages = split(RULES, story.entries[-1])
    assert ([each.text for each in passages], "oversleeps" in repr(stored)) == (["He oversleeps."], False)
    story.write(1, "He sends flowers.")
    story.play(0, moves.NextTurn(roll=True))
    story.write(1, "Thursday comes.")
    order = "The phone", "He oversleeps", "Always late", "He sends", "second Date", "Thursday"
    assert story.page().tells_in_order(*order)


async def test_a_setback_that_comes_after_the_last_try_is_kept_and_rolls_nothing(club):
    await seat_couple(club, Saves(1, 0, (Die(1),)), temporary=1)
    first, second = [await opened(player, "Tell of a setback") for player in (club.ada, club.ben)]
    club.will_roll(6)
    assert "> **Ada**: She sleeps." in (await first.fill(setback="Tired", narration="She sleeps.")).public
    late = await second.fill(setback="Rude", narration="He snaps.")
    assert "> **Ben**: He snaps." in late.public
    assert "no die was rolled" in await club.panel()
    sheet = (await club.table()).state.sheet
    assert (sheet.attraction, sheet.characters[1].traits[-1].text) == (2, "Rude")
    club.will_roll(1, 2)
    await club.ben.slash("date next")
    assert len((await club.table()).state.stage.attraction) == 2


async def test_doubts_that_both_write_at_once_are_both_kept_and_each_posted_once(club):
    await seat_couple(club, Doubts(0))
    first, second = [await player.slash("date next") for player in (club.ada, club.ben)]
    await first.fill(doubts="Lisbon")
    assert (
        "> **Ben**, on what is at stake: The ring\n" in (await second.fill(doubts="The ring")).public + "\n"
    )
    assert (await club.table()).state.sheet.doubts == "Lisbon\nThe ring"


async def test_both_answers_are_kept_and_the_closed_game_shows_each_once(club):
    await seat_couple(club, Ending())
    first, second = [await opened(player, "Answer") for player in (club.ada, club.ben)]
    await first.fill(together="Maybe", love0="On the ferry", will_last="For years")
    await second.fill(together="No", love1="Never", will_last="for years.")
    again = await club.ada.press("Answer")
    assert "agree with “No”" in str(again.modal)
    await again.fill(together="Yes")
    late = await opened(club.ada, "Flash forward")
    await (await club.ben.press("Flash forward")).fill(flash_forward="Word " * 50 + "last")
    await club.ben.press("Close the story")
    await club.ada.press("Agree")
    assert re.findall("(?i)for years|Maybe|Word last", club.transcript()) == ["Word last", "For years"]
    await late.fill(flash_forward="Two tickets.")
    panel = await club.panel()
    assert "Do they stay together?\nAda: Yes\nBen: No\n" in panel
    assert "Some time later…\nAda: Two tickets.\nBen: Word" in panel
    log = (await club.ben.slash("table log")).text
    assert re.findall("story was closed|ended the game|tableside verify", log) == [
        "story was closed",
        "tableside verify",
    ]
    table = await club.table()
    reader = club.bot.services.stories.reader
    told = [each.text for each in await reader.latest(await whole_view(club.engine, table), 20)]
    assert table.ended
    assert {"Yes", "No", "Two tickets."} <= set(told)
    assert "Maybe" not in told


async def test_the_book_signs_an_answer_with_its_writer_after_their_seat_has_changed_hands(club):
    await seat_couple(club, Ending())
    await (await club.ada.press("Answer")).fill(together="Yes", will_last="For years")
    await (await club.ben.press("Answer")).fill(together="No")
    await club.ben.slash("table seat", offer_to=club.cleo)
    await club.ben.press("Offer Ben's seat")
    await club.cleo.press("Agree")
    await club.ada.press("Agree")
    await (await club.cleo.press("Answer")).fill(will_last="A week")
    files = (file for each in (await club.ada.slash("table keepsake")).messages for file in each.attachments)
    page = ParsedBook((await next(file for file in files if file.filename.endswith(".html")).read()).decode())
    assert re.search(r"Ada\s*Yes\s*Ben\s*No.*Cleo\s*A week", page.text, re.DOTALL)


async def test_one_account_in_both_seats_has_one_answer_to_a_joint_question(club):
    actor = Actor(club.ada.id, "Ada", club.channel.id, 0, guild_id=club.guild.id)
    await club.engine.open(1, RULES, actor, [Sitter(club.ada.id, "Ada")] * 2, game_at(Ending()))
    first, second = [await club.ada.slash("date next") for _ in range(2)]
    assert list(form_controls(first.modal)) == ["together", "love0", "love1", "will_last"]
    await first.fill(together="Yes")
    assert "Nothing was different" in (await second.fill(together="Yes")).private
    await (await club.ada.press("Answer")).fill(together="No")
    assert "Do they stay together?\nNo\n" in await club.panel()
