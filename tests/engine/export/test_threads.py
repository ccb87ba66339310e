"""Side threads in an export."""

import json
import random

import pytest

from bot.engine.export.layout import checksum
from bot.engine.export.unpacking import BadFile
from bot.engine.history import ignore_progress
from bot.engine.story.book_details import BookDetails
from bot.engine.story.passage import id_at
from bot.engine.story.story import Story
from bot.engine.view import view_of
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.moves import Act, CreateNpcs, OpenScene
from bot.store.queries.story.book_details import Detail
from bot.ui.keepsake.streaming import typeset
from bot.ui.keepsake.typesetting import Typesetter
from testkit.direct import ADA, BEN, DAN
from testkit.exports import PRESENTERS, export_of, import_of, stories_of
from testkit.wander import TWO_DICE, Wanderer
from tests.support.forging import checked, ended
from tests.support.story_rows import write_story

CELLAR, REMOVED, UNJOINED = 710000000000000001, 710000000000000002, 710000000000000003


@pytest.fixture
async def game(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game
    await game.play(ADA, OpenScene("The mill", "It rains."))
    rat = (await game.play(ADA, CreateNpcs("Rat", 6, 6))).table.state.characters[-1]
    for thread in (CELLAR, REMOVED, UNJOINED):
        await game.play(ADA, Act((rat.id,), ActionType.FORCE), thread_id=thread)
    for thread in (CELLAR, None, REMOVED, CELLAR):
        await write_story(game, BEN, thread=thread)
    await engine.archive.threads.join(game.id, CELLAR, 0)
    await engine.archive.threads.set_status(game.id, REMOVED, "removed")
    await engine.archive.details.save(game.id, [Detail("thread", CELLAR, BEN, "The cellar")])
    return game


async def book_of(game):
    engine, stories = game.engine, stories_of(game.engine)
    view = await view_of(engine, await game.table(), ADA, sees_channel=True)
    story = Story(
        await stories.reader.posts(view), details=BookDetails.of(await stories.details.seen_by(view))
    )
    typesetter = Typesetter(PRESENTERS[TWO_DICE.key].teller(view.table, story, "dice"))
    (volume,) = [each async for each in typeset(engine, view, typesetter, ignore_progress)]
    return "".join(piece for chapter in volume.chapters for piece in chapter.pieces)


async def test_an_import_gives_the_same_book_and_claims_no_thread(engine, game):
    copy = await import_of(engine, await export_of(game))
    assert "The cellar" in await book_of(game)
    assert await book_of(copy) == await book_of(game)
    assert await engine.archive.threads.of(copy.id) == {}
    again = await import_of(engine, await export_of(copy))
    assert {entry.thread for entry in await again.log()} == {None, CELLAR}


async def test_no_file_has_a_thread_that_has_not_joined_and_an_onlookers_has_none(game):
    for user, threads in [(ADA, [CELLAR]), (BEN, [CELLAR]), (DAN, [])]:
        file = (await export_of(game, user)).decode()
        assert [each for each in (CELLAR, REMOVED, UNJOINED) if str(each) in file] == threads


async def test_an_ended_game_with_threads_verifies(game):
    data = await ended(game)
    assert data["checksums"].split()[1:] == [checksum(each) for each in data["log"]]
    assert not checked(data).faults


async def test_a_threads_passage_is_never_taken_to_be_in_the_channel_that_it_is_imported_to(engine, game):
    data = json.loads(await export_of(game))
    data["passages"][1:] = [each | {"channel_id": "77"} for each in data["passages"][1:]]
    copy = await import_of(engine, data, table_id=77)
    places = [
        (each.thread, each.place) for each in await engine.archive.between(copy.id, id_at(game.now - 9))
    ]
    assert places == [(CELLAR, "elsewhere"), (None, "channel"), (CELLAR, "elsewhere")]


async def test_a_doctored_thread_is_named_by_its_place(engine, game):
    data = json.loads(await export_of(game))
    details = {each["kind"]: each for each in data["details"]}
    faults = [
        ("details", details["thread"] | {"thread": None}, "thread: it is missing"),
        ("details", details["thread"] | {"thread": "0"}, "thread: "),
        ("details", details["thread"] | {"text": "x" * 101}, "text: it should have at most 100"),
        ("details", details["pen_name"] | {"thread": "7"}, "thread: only a thread's name"),
        ("passages", data["passages"][0] | {"thread": "7"}, "thread: a move's narration"),
    ]
    for key, item, message in faults:
        with pytest.raises(BadFile, match=rf"At {key}\[0\].{message}"):
            await import_of(engine, data | {key: [item], "pictures": []})


async def test_any_number_of_threads_imports_and_a_name_for_no_thread_is_in_no_book(engine, game):
    data = json.loads(await export_of(game))
    last, name = data["passages"][-1], data["details"][-1] | {"thread": "999", "text": "Nowhere"}
    data["passages"] += [last | {"id": str(int(last["id"]) + n), "thread": n} for n in range(1, 121)]
    book = await book_of(await import_of(engine, data | {"details": [*data["details"], name]}))
    assert (book.count('<header class="thread">'), "Nowhere" in book) == (121, False)
