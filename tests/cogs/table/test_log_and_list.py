from bot.engine.moves import End, Undo
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act, CreateNpcs
from testkit.wander import BREAKING_THE_ICE, TWO_DICE
from tests.support.places import download


async def test_the_log_opens_at_the_newest_page_and_turns_back_to_the_fingerprint(club, begin):
    await begin(BREAKING_THE_ICE, moves=70)
    pages = [(await club.cleo.slash("table log")).private]
    while "[◀ Back]" in pages[-1]:
        pages.append((await club.cleo.press("◀ Back")).text)
    assert len(pages) > 1
    assert all("The log\n**<t:" in page for page in pages)
    assert ["Fingerprint" in page for page in pages] == [False] * (len(pages) - 1) + [True]
    assert (await club.cleo.press("Latest")).text == pages[0]


async def test_the_tally_counts_a_die_once_however_often_it_is_undone(club, adventure):
    club.will_roll(3, 10, 3, 1)
    force = Act((1,), ActionType.FORCE)
    for move in (force, Undo(), force, force):
        await adventure.game.agreed(club.ben.id, move)
    assert (await club.ben.slash("table log")).private.count("*(undone)* **Ben-wrote-a-hero**") == 1
    tally = (await club.ben.press("Dice against chance")).text
    assert "Ben\n**d8**, 2 rolls, average 3.0 (chance: 4.5)" in tally
    assert "`face    1   2   3   4   5   6`\n`times   0   0   2   0   0   0`" in tally
    assert "**d10**, 2 rolls, average 5.5" in tally
    assert "expects 0.2 of each" in tally


async def test_a_hidden_roll_is_in_the_narrators_log_and_in_nothing_of_a_players(club, adventure):
    await adventure.game.play(club.ada.id, CreateNpcs("Spy", 12, 12))
    await adventure.game.play(club.ada.id, Act((3,), ActionType.FINESSE, "poisons the well", hidden=True))
    assert "poisons" in await club.ada.slash("table log")
    assert "d12" in await club.ada.press("Dice against chance")
    assert "poisons" not in await club.ben.slash("table log")
    assert "No die has been rolled" in await club.ben.press("Dice against chance")
    secrets = [b"poisons", b'Approach die"']
    _, narrators = await download(await club.ada.slash("table export"))
    assert [secret for secret in secrets if secret in narrators] == secrets
    await club.ben.slash("privacy")
    for seen in [
        await club.ben.press("Send me"),
        *[await club.ben.slash(f"table {c}") for c in ("export", "keepsake")],
    ]:
        _, file = await download(seen)
        assert [secret for secret in secrets if secret in file] == []


async def test_the_list_has_only_the_callers_games_with_those_that_wait_on_them_first(club, begin):
    first, second = (club.guild.create_text_channel(name) for name in ("first", "second"))
    await (await begin(BREAKING_THE_ICE, first)).game.play(club.ada.id, End())
    await begin(TWO_DICE, second)
    await begin(BREAKING_THE_ICE)
    games = (await club.ben.slash("table list")).private.split("\n\n")
    assert [game.split("\n")[-1].split(" ·")[0] for game in games[:2]] == [
        "👉 **Waiting for you**",
        "Waiting for others",
    ]
    assert "3. Breaking the Ice with Ada**\nFinished" in games[2]
    assert f"/{first.id}/" in games[2]
    assert b'"ended": true' in (await download(await club.ben.press("3. Export")))[1]
    assert "Breaking the Ice" not in await club.cleo.slash("table list")
    assert "not one of your games" in (await club.cleo.press_id(club.ben.find("3. Export")[2])).private
    assert "no games yet" in (await club.player("Dan").slash("table list")).private


async def test_a_quotation_in_the_log_ends_before_the_next_move(club, adventure):
    await club.ada.slash("contest start", characters="#1, #2", stakes="The last horse")
    await club.ben.press("Force")
    assert "> The last horse\n\n**" in await club.ben.slash("table log")
