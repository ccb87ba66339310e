from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import BetweenTurns, Ending
from testkit.romance import game_at, seat_couple
from tests.support.club import form_controls


async def test_one_press_opens_the_next_turn_and_rolls_its_attraction(club):
    await seat_couple(club, BetweenTurns(1, 1, 1, True), temporary=1)
    assert "Next it is Ben's Turn, with Jon. “Next Turn” rolls 2 Attraction dice" in await club.panel()
    await club.ben.press("Next Turn")
    turn = (await club.table()).state.stage
    assert (turn.number, len(turn.attraction)) == (2, 2)


async def test_one_account_in_both_seats_hears_each_name_once(club):
    actor = Actor(club.ada.id, "Ada", club.channel.id, 0, guild_id=club.guild.id)
    await club.engine.open(
        1, RULES, actor, [Sitter(club.ada.id, "Ada")] * 2, game_at(BetweenTurns(1, 1, 1, True))
    )
    assert "Next it is Jon's Turn. " in (await club.ada.slash("table show")).public
    await club.ada.press("Next Turn")
    assert "Turn 2: Jon has" in await club.panel()


async def test_each_player_says_when_their_own_character_fell_in_love(club):
    await seat_couple(club, Ending())
    await (await club.ada.press("Answer")).fill(together="Yes", love0="On the ferry", will_last="Yes")
    assert "Over to Ben." in await club.panel()
    form = await club.ben.slash("date next")
    assert list(form_controls(form.modal)) == ["together", "love1", "will_last"]
    await form.fill(love1="Never")
    panel = await club.panel()
    assert "When did Mara fall in love?\nOn the ferry\nWhen did Jon fall in love?\nNever" in panel


async def test_an_old_answer_for_both_characters_still_shows(club):
    await seat_couple(club, Ending("Yes", "Both on the ferry", "Who knows"))
    panel = await club.panel()
    assert "When did each fall in love?\nBoth on the ferry" in panel
    assert "When did Mara" not in panel
