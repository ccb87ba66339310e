import pytest

from bot.engine.erasure import erase_account
from bot.games.two_dice import moves
from testkit.direct import Game
from testkit.exports import export_of, import_of
from tests.support.places import download

STAKES = "The last horse"


@pytest.fixture
async def game(party):
    """Ben proposes a Contest within a Round."""
    names = {player.id: player.name for player in (party.ada, party.ben, party.cleo)}
    game = Game(party.engine, (await party.table()).id, names=names, guild_id=party.guild.id)
    game.channel_id = party.channel.id
    await game.play(
        party.ada.id, lambda table: moves.StartRounds(tuple(c.id for c in table.state.characters))
    )
    await party.ben.slash("contest start", characters="Oskar", stakes=STAKES)
    return game


async def test_stakes_that_are_turned_down_stay_and_open_only_their_writer_s_form(party, game):
    assert (await party.cleo.slash("contest start")).shown("stakes") == ""
    await party.cleo.press("Not this")
    assert party.transcript().count(STAKES) == 1
    assert [(await each.slash("contest start")).shown("stakes") for each in (party.ben, party.cleo)] == [
        STAKES,
        "",
    ]
    copy = await import_of(party.engine, await export_of(game, party.ada.id), party.ada.id, names=game.names)
    assert STAKES in repr(await copy.log())


@pytest.mark.parametrize("turned_down", [True, False])
async def test_erasure_takes_unagreed_stakes_with_their_writer_and_with_nobody_else(party, game, turned_down):
    if turned_down:
        await party.cleo.press("Not this")
    await erase_account(party.engine, game.actor(party.cleo.id))
    assert f"**Ben** proposed this, and it was not agreed:\n> {STAKES}" in await party.ada.slash("table log")
    await erase_account(party.engine, game.actor(party.ben.id))
    assert STAKES not in repr((await game.log(), (await game.table()).body))
    assert "Ben" not in await party.ada.slash("table log")


async def test_someone_who_has_left_finds_their_unagreed_stakes_in_their_data(party, game):
    await party.ada.slash("table seat", remove=party.ben)
    await party.ada.press("Free the seat")
    await party.ben.slash("privacy")
    assert STAKES.encode() in (await download(await party.ben.press("Send me my data")))[1]


async def test_stakes_stay_when_the_round_that_they_were_for_is_undone(party, game):
    await party.ada.slash("table undo")
    assert party.transcript().count(f"it was not agreed:\n> {STAKES}") == 1
    assert (await party.ben.slash("contest start")).shown("stakes") == STAKES


@pytest.mark.parametrize("turned_down", [True, False])
async def test_whoever_takes_over_a_seat_does_not_get_its_last_holder_s_stakes(party, game, turned_down):
    if turned_down:
        await party.cleo.press("Not this")
    dev = party.player("Dev")
    await party.ben.slash("table seat", remove=party.ben)
    await party.ben.press("Give up my seat")
    await dev.slash("table seat")
    await dev.press("Take Ben's seat")
    await party.ada.press("Agree")
    assert (await dev.slash("contest start")).shown("stakes") == ""
