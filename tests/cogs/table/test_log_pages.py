"""The log's pages, its index, and the tally."""

import re

from bot.engine.moves import AddLimits, End, GiveSeat, Undo
from bot.engine.table import UNDO_DEPTH
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act, CreateNpcs, Harm, OpenScene, SetAway, WriteNote
from tests.support.places import download


async def turned(player, first, label):
    pages = [first.text]
    while f"[{label}]" in pages[-1]:
        pages.append((await player.press(label)).text)
    return pages


async def test_turning_either_way_shows_each_move_once_and_whole(club, adventure):
    for number in range(12):
        await adventure.game.play(club.ada.id, OpenScene(f"Place {number}", "Rain. " * 20 * (number % 4)))
    await adventure.game.play(club.ada.id, AddLimits(tuple(f"Place {n} {'*' * 180}" for n in range(12, 30))))
    backwards = await turned(club.ben, await club.ben.slash("table log"), "◀ Back")
    forwards = await turned(club.ben, await club.ben.press("More ▶"), "More ▶")
    for pages in (backwards[::-1], [backwards[-1], *forwards]):
        assert re.findall(r"Place (\d+)", "".join(pages)) == [str(number) for number in range(30)]


def rows_read(club, monkeypatch):
    read, batches = [], club.engine.store.batches

    async def counted(*arguments, **options):
        async for rows in batches(*arguments, **options):
            read.extend(rows)
            yield rows

    monkeypatch.setattr(club.engine.store, "batches", counted)
    return read


async def test_a_page_of_a_long_log_reads_only_a_few_moves(club, adventure, monkeypatch):
    for _ in range(120):
        await adventure.game.play(club.ben.id, Act((1,), ActionType.FORCE, "Again and again " * 8))
    read = rows_read(club, monkeypatch)
    await club.ben.slash("table log")
    assert "begins" in await club.ben.press("Start")
    assert len(read) < 80


async def test_naming_a_player_who_has_long_been_idle_reads_the_whole_log_only_once(
    club, adventure, monkeypatch
):
    for _ in range(120):
        await adventure.game.play(club.ada.id, OpenScene("Again", "Again and again " * 8))
    await adventure.game.play(club.ada.id, SetAway(1))
    await club.ada.slash("table log")
    read = rows_read(club, monkeypatch)
    assert "**Ben** is away" in await club.ada.slash("table log")
    assert len(read) < 80


async def test_a_move_is_marked_undone_however_much_later_that_was(club, adventure):
    game = adventure.game
    for number in range(UNDO_DEPTH):
        await game.play(club.ada.id, OpenScene(f"Place {number}", "Rain. " * 100))
    for _ in range(UNDO_DEPTH):
        await game.play(club.ada.id, Undo())
    await club.ben.slash("table log")
    assert "*(undone)* 🎬 **Scene 1: Place 0" in await club.ben.press("Start")
    assert "no scenes" in await club.ben.press("Index")


async def test_a_move_is_marked_undone_however_many_secrets_came_between(club, adventure):
    game = adventure.game
    await game.play(club.ada.id, OpenScene("Place 0", "Rain. " * 300))
    await game.play(club.ada.id, OpenScene("Place 1", "Rain. " * 300))
    for number in range(UNDO_DEPTH):
        await game.play(club.ada.id, CreateNpcs(f"Wight {number}", 6, 8, offstage=True))
    for _ in range(UNDO_DEPTH + 2):
        await game.play(club.ada.id, Undo())
    await club.ben.slash("table log")
    assert "*(undone)* 🎬 **Scene 1: Place 0" in "".join(
        await turned(club.ben, await club.ben.press("Start"), "More ▶")
    )


async def test_scenes_are_the_index(club, adventure):
    for number in range(1, 28):
        await adventure.game.play(club.ada.id, OpenScene(f"Place {number}", "Rain. " * 30))
    await club.ben.slash("table log")
    newest = await club.ben.press("Index")
    assert re.findall(r"\[Scene (\d+)", newest.text) == [str(number) for number in range(27, 2, -1)]
    assert re.findall(r"\[Scene (\d+)", (await club.ben.press("Earlier")).text) == ["2", "1"]
    assert re.search(r"Place (\d+)", (await club.ben.press("Scene 2")).text)[1] == "2"


async def test_the_log_has_the_whole_fingerprint_and_the_seed_only_once_the_game_has_ended(club, adventure):
    seed = (await club.table()).body.seed
    running = await club.ben.slash("table log")
    assert (bool(re.search(r"`[0-9a-f]{64}`", running.text)), seed in running) == (True, False)
    await adventure.game.play(club.ada.id, End())
    assert seed in await club.ben.slash("table log")


async def test_notes_and_offstage_characters_are_in_nothing_of_a_players(club, adventure):
    game = adventure.game
    await game.play(club.ada.id, CreateNpcs("SECRET spy", 6, 6, "SECRET scar", offstage=True))
    await game.play(club.ada.id, WriteNote("SECRET plan", (await game.table()).version + 1))
    await game.play(club.ada.id, CreateNpcs("SECRET mistake", 6, 6, offstage=True))
    await game.play(club.ada.id, Undo())
    await game.play(club.ben.id, Act((1,), ActionType.FORCE))
    narrators = (await club.ada.slash("table log")).text
    assert narrators.count("SECRET") == 4
    _, export = await download(await club.ada.slash("table export"))
    assert b"SECRET plan" in export
    secrets = re.compile("SECRET|took back|undone")
    assert set(secrets.findall(narrators + export.decode())) == set(secrets.pattern.split("|"))
    log = (await club.ben.slash("table log")).text
    await club.ben.slash("privacy")
    files = [
        await download(await club.ben.press("Send me")),
        await download(await club.ben.slash("table export")),
    ]
    for text in (log, *(file.decode() for _, file in files)):
        assert not secrets.search(text)
    assert re.findall(rb'\{"version":(\d+)', files[1][1]) == [b"1", b"2", b"3", b"4"]


async def test_a_former_narrators_dice_stay_hers_and_random_wounds_are_no_dice(club, adventure):
    game, dan = adventure.game, club.player("Dan")
    game.names[dan.id] = "Dan"
    await game.play(club.ada.id, CreateNpcs("Ogre", 12, 12))
    await game.play(club.ada.id, Act((3,), ActionType.FORCE))
    assert (await game.play(club.ada.id, Harm((3,), Track.WOUND))).entry.rolls
    await game.agreed(club.ada.id, GiveSeat(0, dan.id, "Dan"))
    for _ in range(2):
        await game.play(dan.id, Act((3,), ActionType.FORCE))
    await club.ben.slash("table log")
    tally = (await club.ben.press("Dice against chance")).text
    assert re.findall(r"(\w+)\n\*\*d(\d+)\*\*, (\d+) rolls?", tally) == [
        ("Ada", "12", "2"),
        ("Dan", "12", "4"),
    ]
    assert tally.count("**d") == 2
