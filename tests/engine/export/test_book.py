"""A book's details and pictures in an export."""

import json
import random

import pytest

from bot.engine.export import checking_extras
from bot.engine.export.extras import Extras
from bot.engine.export.unpacking import BadFile
from bot.engine.export.writing import exported
from bot.engine.story.passage import id_at
from bot.engine.view import view_of
from bot.games.two_dice.moves import CreateNpcs, OpenScene
from bot.store.queries.story.book_details import Detail
from bot.store.queries.story.pictures import COVER, BookPicture
from bot.store.schema import imports
from testkit.direct import ADA, BEN, CLEO, DAN
from testkit.exports import export_of, import_of, stories_of
from testkit.wander import TWO_DICE, Wanderer
from tests.support.story_rows import dress_book, pictures_at, portrait, write_story


@pytest.fixture
async def game(engine):
    game = (await Wanderer.start(engine, TWO_DICE, random.Random(0))).game
    await game.play(ADA, CreateNpcs("The traitor", 6, 6, offstage=True))
    await write_story(game, BEN)
    await dress_book(game, ADA)
    return game


async def test_an_import_has_the_details_and_the_pictures_of_what_is_in_the_story(engine, game):
    in_story = await pictures_at(game)
    await write_story(game, CLEO, left_out=True)
    copy = await import_of(engine, await export_of(game))
    assert await engine.archive.details.at(copy.id) == await engine.archive.details.at(game.id)
    assert await pictures_at(copy) == in_story


async def test_an_imported_scene_keeps_the_name_that_it_was_given(engine, game):
    await game.play(ADA, OpenScene("The bridge", ""))
    name = Detail("chapter", 1, ADA, "The toll", id_at(game.now + 1))
    await engine.archive.details.save(game.id, [name])
    copy = await import_of(engine, await export_of(game), now=game.now + 60)
    view = await view_of(engine, await copy.table(), ADA, sees_channel=True)
    assert name in await stories_of(engine).details.seen_by(view)


async def test_a_file_with_neither_key_still_imports(engine, game):
    data = json.loads(await export_of(game))
    del data["details"], data["pictures"]
    assert await engine.archive.details.at((await import_of(engine, data)).id) == []


async def test_a_players_renumbered_export_keeps_each_picture_with_its_post_and_an_onlooker_gets_none(game):
    whole, players, onlookers = [json.loads(await export_of(game, user)) for user in (ADA, BEN, DAN)]
    assert players["passages"][0]["after"] < whole["passages"][0]["after"]
    assert (players["details"], players["pictures"]) == (whole["details"], whole["pictures"])
    assert [each["passage_id"] for each in players["pictures"]] == [None, players["passages"][0]["id"]]
    assert onlookers["details"] == onlookers["pictures"] == []


async def test_a_reader_who_lost_the_channel_gets_no_later_title_or_cover(engine, game):
    view = await view_of(engine, await game.table(), BEN, sees_channel=False)
    later = view.until + 1
    await engine.archive.details.save(game.id, [Detail("title", 0, ADA, "Later", later)])
    await engine.archive.pictures.save(game.id, [BookPicture(COVER, None, ADA, "", portrait(), later)])
    pieces = exported(engine, view, await Extras.seen_by(stories_of(engine), view))
    data = json.loads(b"".join([piece async for piece in pieces]))
    assert {"title", "subtitle"} & {each["kind"] for each in data["details"]} == {"subtitle"}
    assert [each["author_id"] for each in data["pictures"]] == [str(BEN)]


async def test_a_picture_chosen_while_the_file_is_being_written_does_not_spoil_it(engine, game):
    view, file = await view_of(engine, await game.table(), ADA, sees_channel=True), b""
    async for piece in exported(engine, view, await Extras.seen_by(stories_of(engine), view)):
        file += piece
        if b'"details"' in piece:
            await write_story(game, CLEO)
    assert [each.author_id for each in await pictures_at(await import_of(engine, file))] == [ADA, BEN]


async def test_a_doctored_detail_or_picture_is_named_by_its_place(engine, game, monkeypatch):
    data = json.loads(await export_of(game))
    details, (cover, picture) = {each["kind"]: each for each in data["details"]}, data["pictures"]
    faults = [
        ("details", details["title"] | {"text": "x" * 101}, ".text: it should have at most 100"),
        ("details", details["language"] | {"text": "tlh"}, ".text: it should be en, fr"),
        ("details", details["title"] | {"kind": "blurb"}, ".kind: it should be"),
        ("details", details["title"] | {"chapter": 1}, ".chapter: only a chapter's name"),
        ("details", details["chapter"] | {"chapter": None}, ".chapter: it is missing"),
        ("details", details["pen_name"] | {"author_id": None}, ".author_id: it is missing"),
        ("details", data["details"][0], ": an earlier one names the same"),
        ("pictures", cover, ".id: an earlier picture"),
        ("pictures", picture | {"passage_id": None}, ".passage_id: only the cover"),
        ("pictures", picture | {"passage_id": str(id_at(game.now + 9))}, ".passage_id: the story has no"),
        ("pictures", picture | {"author_id": str(CLEO)}, ".author_id: it should be the same"),
        ("pictures", picture | {"image": "R0lGODlh"}, ".image: it should be a JPEG"),
    ]
    for key, item, message in faults:
        with pytest.raises(BadFile, match=rf"At {key}\[1\]{message}"):
            await import_of(engine, data | {key: [data[key][0], item]})
    monkeypatch.setattr(checking_extras, "MOST_PICTURES", 1)
    await import_of(engine, data)
    with pytest.raises(BadFile, match="At pictures: it holds more than 1 item"):
        await import_of(engine, data | {"pictures": [picture, picture | {"id": "7"}]})
    with pytest.raises(BadFile, match="no export of version 2 has this key"):
        await import_of(engine, data | {"version": 2})


async def test_details_and_pictures_count_towards_the_quota(engine, game):
    data = json.loads(await export_of(game))
    for without in ({"details": [], "pictures": []}, {"pictures": []}, {}):
        await import_of(engine, data | without)
    bare, named, whole = [
        row.size for row in await engine.database.read(imports.select().order_by("table_id"))
    ]
    assert named - bare > sum(len(each["text"]) for each in data["details"])
    assert whole - named > sum(len(each.image) for each in await pictures_at(game))


@pytest.mark.parametrize(("has_own", "kept"), [(False, "Ben-wrote-a-pen-name"), (True, "Dan Quill")])
async def test_taking_over_words_takes_their_pictures_and_details_and_one_pen_name(
    engine, game, has_own, kept
):
    await write_story(game, CLEO)
    await engine.archive.details.save(game.id, [Detail("pen_name", DAN, DAN, kept)] * has_own)
    await stories_of(engine).consent.take_over(await game.table(), [ADA, BEN, CLEO], DAN)
    details = await engine.archive.details.at(game.id)
    assert {each.author_id for each in [*details, *await pictures_at(game)]} == {DAN}
    assert [(each.number, each.text) for each in details if each.kind == "pen_name"] == [(DAN, kept)]
