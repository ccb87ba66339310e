"""A player's yes or no. A no that would delete the only copy of anything asks first."""

from dataclasses import replace
from typing import Any, Literal, get_args

from bot.cogs.story import words
from bot.cogs.story.consent import status
from bot.cogs.story.gathering.on_demand import gather, hindrances, obstacle_at
from bot.cogs.table.access import own_table
from bot.engine.story.gathering.gatherer import Gathered
from bot.engine.story.passage import POSTS, Source
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, Button, Screen

routes = Routes()

_NO_SEAT = "You have no seat in this game, so nothing of yours is kept. I ask each player when they join."
_DELETED = "I have deleted what I had of yours. Passages deleted: {passages:,}."
_ONLY_COPY = (
    "A no deletes the posts of yours that are in this story. Passages that would go: **{passages:,}**.\n"
    "Of those, I could never gather **{for_good:,}** again, since the channel no longer has them or "
    "they did not come from it. Nothing has changed yet."
)
_DELETE_ALL = (
    "Delete everything of yours that is in this story? Passages that would go: **{passages:,}**.\n"
    "I could never gather them again. Nothing has changed yet."
)


@routes.handler("table.story")
async def story(call: Call, keep: bool | None = None) -> None:
    table = await own_table(call)
    if keep is False:
        await _say_no(call, table)
        return
    if keep:
        gathered = await _say_yes(call, table)
    elif call.actor.user_id in (await call.stories.authorship(table)).players:
        gathered = await gather(call, table, "quick")
    else:
        gathered = Gathered()
    if not gathered.obstacle:
        gathered = replace(gathered, obstacle=await obstacle_at(call, table))
    await status.show(call, table, gathered=gathered)


@routes.handler("story.keep")
async def agree(call: Call) -> None:
    """The button under the question, and under a book or a recap."""
    table, pressed = await own_table(call), call.interaction.message
    thanks = Screen("\n".join([status.YOURS[True], words.HOW_TO, *hindrances(await _say_yes(call, table))]))
    if pressed is None or pressed.content != words.ASK:
        await call.reply.private(thanks)
        return
    # A private question gives way to its answer. The table's stays until every player has answered it.
    authorship = await call.stories.authorship(table)
    if not call.from_private and None not in map(authorship.answer_of, table.users):
        await call.reply.update(Screen(words.ALL_ANSWERED))
    await call.reply.view(thanks)


@routes.handler("story.no")
async def refuse(call: Call, deleting: Literal["nothing", "posts", "all"]) -> None:
    table, user_id = await own_table(call), call.actor.user_id
    await _check_may_answer(call, table)
    await call.stories.consent.answer(table, user_id, keep=False)
    call.reply.saved = True
    sources: dict[str, tuple[Source, ...]] = {"nothing": (), "posts": POSTS, "all": get_args(Source)}
    deleted = await call.stories.consent.delete(table, user_id, sources[deleting])
    await status.show(call, table, [_DELETED.format(passages=deleted)] if deleted else [])


@routes.handler("story.delete_all")
async def ask_to_delete_all(call: Call) -> None:
    table = await own_table(call)
    loss = await call.stories.consent.loss(
        await call.stories.authorship(table), call.actor.user_id, get_args(Source)
    )
    buttons = [Button("Delete them", to("story.no", table, "all"), DANGER), _back(table)]
    await call.reply.view(Screen(_DELETE_ALL.format(passages=loss.passages), rows=[buttons]))


async def _say_yes(call: Call, table: Table[Any]) -> Gathered:
    await _check_may_answer(call, table)
    await call.stories.consent.answer(table, call.actor.user_id, keep=True)
    call.reply.saved = True
    return await gather(call, table, "new")


async def _say_no(call: Call, table: Table[Any]) -> None:
    await _check_may_answer(call, table)
    consent, user_id = call.stories.consent, call.actor.user_id
    loss = await consent.loss(await call.stories.authorship(table), user_id, POSTS)
    if loss.passages > loss.for_good:  # The channel may have lost them unheard.
        gathered = await gather(call, table, "sure")
        loss = await consent.loss(await call.stories.authorship(table), user_id, POSTS)
        loss = loss._replace(for_good=loss.passages) if gathered.obstacle else loss
    if not loss.for_good:
        await refuse(call, "posts")
        return
    buttons = [
        Button("Delete them", to("story.no", table, "posts"), DANGER),
        Button("Keep those, but no new ones", to("story.no", table, "nothing")),
        _back(table),
    ]
    await call.reply.view(Screen(_ONLY_COPY.format(**loss._asdict()), rows=[buttons]))


async def _check_may_answer(call: Call, table: Table[Any]) -> None:
    """An import can hold passages by someone who never made a move in it."""
    user_id = call.actor.user_id
    if user_id not in (await call.stories.authorship(table)).players and not any(
        each.user_id == user_id for each in await call.stories.reader.counts(table)
    ):
        raise Refusal(_NO_SEAT)


def _back(table: Table[Any]) -> Button:
    return Button("Change nothing", to("table.story", table))
