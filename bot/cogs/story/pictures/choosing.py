"""Putting a post's pictures in the book, and taking them out."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.story.pictures import fetching, gallery
from bot.cogs.table.access import check_readable, own_table
from bot.engine.story.authorship import Authorship
from bot.engine.story.images.posted import File, Posted
from bot.engine.story.passage import Passage
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, Button, Screen
from bot.ui.message.text import labelled, plain

routes = Routes()


@routes.handler("story.put_picture")
async def put_in(call: Call, post_id: int, file_id: int = 0) -> None:
    """With no file, it is all of the post's pictures."""
    authorship = await _authorship(call)
    posted, files = await _wanted(call, authorship, post_id, file_id)
    was_stored = await call.stories.reader.passage(authorship.table, post_id)
    problems: list[str] = []
    if files:
        async with large_job(call, tr("I am putting your pictures in the book.")):
            problems = await _store(call, authorship, posted, files)
    if problems and not call.reply.saved:
        await call.reply.private(Screen("\n".join(problems)))
        return
    news = [_count(len(files) - len(problems)), *problems] if files else []
    if authorship.sifted_post(posted.post).story and not (was_stored or authorship.gathered(posted.post)):
        news.append(tr("The post's words are now in the story too."))
    await gallery.show(call, authorship.table, post_id, news)


@routes.handler("story.put_pictures")
async def put_in_several(call: Call) -> None:
    authorship, problems, added = await _authorship(call), list[str](), 0
    own = {
        str(each.id): (n, each.id)
        for n, each in enumerate(await gallery.posts_for(call, authorship.table), 1)
    }
    picked = sorted(own[value] for value in call.values if value in own)
    async with large_job(call, tr("I am putting your pictures in the book.")) as job:
        for done, (number, post_id) in enumerate(picked):
            job.progress(done, len(picked))
            try:
                posted, files = await _wanted(call, authorship, post_id, 0)
                failed = await _store(call, authorship, posted, files)
                added += len(files) - len(failed)
            except Refusal as refusal:
                failed = [plain(str(refusal))]
            problems += [labelled(tr("Post {number}", number=number), each) for each in failed]
    await gallery.show(call, authorship.table, picked[-1][1] if picked else 0, [_count(added), *problems[:5]])


@routes.handler("story.drop_picture")
async def take_out(call: Call, post_id: int, file_id: int = 0, sure: bool = False) -> None:
    """With no file, it is all of the post's pictures."""
    table = await own_table(call)
    going = [
        each.id for each in await call.stories.pictures.chosen(table, post_id) if file_id in (0, each.id)
    ]
    passage = next((each for each in await gallery.posts_for(call, table) if each.id == post_id), None)
    if going and passage is None:
        raise Refusal(
            "Only whoever posted a picture, or whoever leads the game, can take it out of the book."
        )
    if going and passage and not sure and await _is_only_copy(call, table, passage):
        question = tr(
            "The channel no longer has this post, so a picture that you take out is deleted for good. "
            "Nothing has changed yet."
        )
        buttons = [
            Button(tr("Delete it"), to("story.drop_picture", table, post_id, file_id, True), DANGER),
            Button(tr("Change nothing"), to("story.pictures", table, post_id)),
        ]
        await call.reply.view(Screen(question, rows=[buttons]))
        return
    if going:
        await call.stories.pictures.take_out(table, going)
        call.reply.saved = True
    news = trn("I took {n} picture out of the book.", "I took {n} pictures out of the book.", len(going))
    await gallery.show(call, table, post_id, [news if going else tr("That picture is not in the book.")])


async def _authorship(call: Call) -> Authorship:
    table = await own_table(call)
    await check_readable(call, table)
    return await call.stories.authorship(table)


async def _wanted(
    call: Call, authorship: Authorship, post_id: int, file_id: int
) -> tuple[Posted, list[File]]:
    """The files that are not in the book yet. It refuses what it can before there is a job to wait for."""
    table, pictures = authorship.table, call.stories.pictures
    posted = await fetching.fetch(call, authorship, post_id)
    await pictures.check_may_choose(authorship, posted.post, call.actor.user_id)
    files = [each for each in posted.files if each.id == file_id] if file_id else posted.pictures
    if not files:
        raise Refusal("That post no longer has that picture.")
    chosen = {each.id for each in await pictures.chosen(table, post_id)}
    if files := [each for each in files if each.id not in chosen]:
        await pictures.check_room(table, files[0].id)
    if len(files) == 1:
        fetching.check_usable(files[0])
    return posted, files


async def _store(call: Call, authorship: Authorship, posted: Posted, files: Sequence[File]) -> list[str]:
    """Gives a line for each that could not be put in, which does not stop the others."""
    table, pictures, problems = authorship.table, call.stories.pictures, []
    async with pictures.passage_for(authorship, posted.post, call.actor.user_id) as passage:
        for file in files:
            try:
                await pictures.check_room(table, file.id)
                await pictures.put_in(
                    table, passage, file, await fetching.image_of(call, file), call.interaction.id
                )
                call.reply.saved = True
            except Refusal as refusal:
                problems.append(labelled(plain(file.name), plain(str(refusal))))
    await pictures.clear_of_suspicion(table, posted.post.id)
    return problems


async def _is_only_copy(call: Call, table: Table[Any], passage: Passage) -> bool:
    try:
        await fetching.fetch(call, await call.stories.authorship(table), passage.id)
    except Refusal as refusal:
        return isinstance(refusal, fetching.PostGone) or passage.place != "channel"
    return False


def _count(added: int) -> str:
    return trn("I put {n} picture in the book.", "I put {n} pictures in the book.", added)
