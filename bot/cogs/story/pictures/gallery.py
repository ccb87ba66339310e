"""A writer's posts that came with pictures, one at a time. A lead also sees those that others put in."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.beside_the_book import show_beside_the_book
from bot.cogs.story.editing.passages import may_edit
from bot.cogs.story.pictures import controls, fetching
from bot.cogs.story.pictures.previews import preview
from bot.cogs.table.access import caller_view, own_table
from bot.engine.play.safety import lacks_restriction
from bot.engine.story.images.posted import Posted
from bot.engine.story.passage import Passage
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import Address, to
from bot.ui.message.paging import clamped, page_turner
from bot.ui.message.screen import Button, Card, Chooser, Menu, Option, Row, Screen
from bot.ui.message.text import as_label, plain
from bot.ui.outgoing.channel import link

routes = Routes()

_SHOWN = 120


async def posts_for(call: Call, table: Table[Any]) -> list[Passage]:
    user_id, view = call.actor.user_id, await caller_view(call, table)
    everyones = may_edit(call, table, None) and not lacks_restriction(table, call.actor)
    found = await call.stories.pictures.illustrated(table, user_id, everyones=everyones)
    return [each for each in found if view.may_manage(each, user_id)]


@routes.handler("story.pictures")
async def browse(call: Call, post_id: int = 0, onward: int = 0) -> None:
    await show(call, await own_table(call), post_id, onward=onward)


async def show(
    call: Call, table: Table[Any], post_id: int, news: Sequence[str] = (), onward: int = 0
) -> None:
    """It opens so many posts `onward` from that one, or from where it would be."""
    posts = await posts_for(call, table)
    back = [Button(tr("Proofread"), to("story.proofread", table))]
    if not posts:
        none = tr(
            "No post of yours in the story has a picture. To add one that is not in the story, choose "
            "**Edit the story** in its Apps menu."
        )
        await show_beside_the_book(call, Screen("\n".join(news or [none]), rows=[back]))
        return
    place = clamped(sum(each.id < post_id for each in posts) + onward, len(posts))
    card, (buttons, menus) = await _of_post(call, table, posts[place])
    heading = tr("A picture goes in the book, after its post's words, when whoever posted it chooses it.")
    rows = [[*buttons, *back], *menus, *await _ways_on(call, table, posts, place)]
    await show_beside_the_book(call, Screen("\n".join(news or [heading]), card, rows))


async def _of_post(call: Call, table: Table[Any], passage: Passage) -> tuple[Card, controls.Controls]:
    is_own = passage.author_id == call.actor.user_id
    posted: Posted | None = None
    notes = []
    try:
        posted = (
            await fetching.fetch(call, await call.stories.authorship(table), passage.id) if is_own else None
        )
    except Refusal as refusal:
        notes.append(f"-# {plain(str(refusal))}")
    choices = await controls.choices_of(call, table, passage.id, posted)
    where = (
        link(table.guild_id, passage.thread or table.channel_id, passage.id)
        if passage.place == "channel"
        else ""
    )
    body = [
        *([words.excerpt(passage, _SHOWN)] if passage.text or not choices else []),
        f"<t:{passage.at}:f> {where}\n",
        *controls.lines(choices, left_out=passage.left_out),
        *notes,
    ]
    picture = await preview(call, table, passage.id, choices, posted)
    card = Card(plain(passage.speaker or passage.name), "\n".join(body).strip(), picture=picture)
    return card, controls.controls_for(table, passage.id, choices, may_put_in=is_own and not passage.left_out)


async def _ways_on(call: Call, table: Table[Any], posts: Sequence[Passage], place: int) -> list[Row]:
    """The menus hold the posts that are nearest to the one on show."""
    if len(posts) == 1:
        return []

    def address(page: int) -> Address:
        return to("story.pictures", table, posts[place].id, page - place)

    start = max(0, min(place - limits.OPTIONS // 2, len(posts) - limits.OPTIONS))
    near = list(enumerate(posts))[start : start + limits.OPTIONS]
    unchosen = await call.stories.pictures.with_unchosen(table, [each for _, each in near])
    jumps = [
        Button(_label(n, each), address(n), emoji="" if each.id in unchosen else "✅") for n, each in near
    ]
    several = [
        Option(_label(n, each), str(each.id))
        for n, each in near
        if each.id in unchosen and each.author_id == call.actor.user_id and each.place == "channel"
    ]
    rows: list[Row] = [page_turner(place, len(posts), address), Menu(tr("Go to a post…"), jumps)]
    if len(several) > 1:
        to_all = to("story.put_pictures", table)
        rows.append(Chooser(tr("Put in several posts' pictures…"), to_all, several, len(several)))
    return rows


def _label(place: int, passage: Passage) -> str:
    return as_label(f"{place + 1}. {' '.join(passage.text.split()) or ', '.join(passage.attachments)}", 60)
