"""The log names players as they were, and marks all of an undone move."""

from dataclasses import replace

from bot.engine.moves import FreeSeats, GiveSeat, Leave, TakeSeat, Undo
from bot.games.breaking_the_ice.moves import Describe, OpenDate, SetTone
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.breaking_the_ice.stages import Game as Romance
from bot.games.breaking_the_ice.stages import Names, Opening
from bot.games.protocol import Rating
from bot.games.two_dice.moves import OpenScene, SetAway
from testkit.direct import Game
from testkit.romance import game_at
from tests.support.places import download


def newcomer(club, game, name="Dan"):
    player = club.player(name)
    game.names[player.id] = name
    return player


async def test_old_lines_name_whoever_held_the_seat_then_even_after_an_import(club, adventure):
    game = adventure.game
    dan = newcomer(club, game)
    for _ in range(12):
        await game.play(club.ada.id, OpenScene())
    await game.play(club.ada.id, SetAway(1))
    await game.play(club.ada.id, FreeSeats(club.ben.id))
    await game.agreed(dan.id, TakeSeat(1))
    await game.play(dan.id, SetAway(1, away=False))
    here = await club.ada.slash("table log")
    file = await download(await club.ada.slash("table export"))
    elsewhere = club.ada.at(club.guild.create_text_channel("annexe"))
    await elsewhere.slash("table import", file=file)
    for log in (here, await elsewhere.slash("table log")):
        assert "**Ben** is away" in log
        assert "**Ada** freed Ben's seat.\n**Dan** took Ben's seat.\n👋 **Dan** is back." in log


async def test_an_undo_names_whoever_held_the_seat_then_when_asked_proposed_and_done(club, adventure):
    game = adventure.game
    await game.play(club.ben.id, SetAway(1))
    player = club.ben
    for name in ("Dan", "Eve"):
        await game.play(player.id, Leave())
        await game.agreed((player := newcomer(club, game, name)).id, TakeSeat(1))
    assert "**Ben** is away" in (await club.ada.slash("table undo")).private
    await player.slash("table undo")
    assert "take back this move:\n> 💤 **Ben** is away" in await player.slash("table show")
    assert "the last move.\n> 💤 **Ben** is away" in (await club.ada.press("Agree")).public


async def test_the_coin_chose_someone_who_was_there(club):
    ada, ben = club.ada, club.ben
    names, place = {ada.id: "Ada", ben.id: "Ben"}, {"table_id": club.channel.id, "guild_id": club.guild.id}
    game = await Game.start(club.engine, ROMANCE, ada.id, ben.id, names=names, **place)
    await club.engine.amend(club.channel.id, lambda table: replace(table, state=game_at(Opening())))
    club.will_roll(2)
    await game.agreed(ada.id, OpenDate(None))
    await game.agreed(ben.id, GiveSeat(1, newcomer(club, game).id, "Dan"))
    assert "The coin chose **Ben**" in await ada.slash("table log")


async def test_a_partner_who_never_moved_is_not_mistaken_for_the_next(club, romance, moderator):
    game = romance.game
    await club.engine.amend(club.channel.id, lambda table: replace(table, state=Romance(stage=Names())))
    await game.play(club.ada.id, Describe(1, colour="Teal"))
    assert "Character 2's favourite colour" in await club.ada.slash("table log")
    await moderator.slash("table seat", remove=club.ben)
    await moderator.press("Free the seat")
    await game.agreed(newcomer(club, game).id, TakeSeat(1))
    log = await club.ada.slash("table log")
    assert ("Character 2's favourite colour" in log, "**Dan** took seat 2." in log) == (True, True)


async def test_an_erased_player_is_not_named_and_their_lines_pass_to_nobody(club, adventure):
    game = adventure.game
    await game.play(club.ada.id, SetAway(1))
    await game.play(club.ben.id, Leave())
    await game.agreed(newcomer(club, game).id, TakeSeat(1))
    assert "**Ben** is away" in await club.ada.slash("table log")
    await club.ben.slash("privacy")
    await club.ben.press("Delete")
    await club.ben.press("Delete")
    log = await club.ada.slash("table log")
    assert ("Ben" in log, "**(erased)** is away" in log, "**Dan** took seat 2." in log) == (False, True, True)


async def test_the_channel_is_told_whose_seat_was_taken(club, adventure):
    for player, told in ((club.ben, "took their seat again"), (club.player("Dan"), "took Ben's seat")):
        await adventure.game.play(club.ben.id, Leave())
        await player.slash("table seat")
        await player.press("Take Ben's seat")
        assert told in (await club.ada.press("Agree")).public


async def test_every_line_of_an_undone_move_is_marked_and_the_page_still_fits(club, adventure):
    await adventure.game.play(club.ada.id, OpenScene("The ford", "\n".join("x" * 400)))
    await adventure.game.play(club.ada.id, Undo())
    pages = [await club.ben.slash("table log")]
    while "[◀ Back]" in pages[-1]:
        pages.append(await club.ben.press("◀ Back"))
    assert {len(page.messages) for page in pages} == {1}
    assert sum(page.text.count("> *(undone)* x") for page in pages) == 400


async def test_a_rating_that_was_agreed_in_an_undone_move_is_not_marked_since_it_stands(club, romance):
    await romance.game.agreed(club.ada.id, SetTone("Screwball", Rating.PG))
    await romance.game.agreed(club.ada.id, Undo())
    assert "*(undone)* Genre: “Screwball”\nThe Rating is **PG**." in await club.ada.slash("table log")
