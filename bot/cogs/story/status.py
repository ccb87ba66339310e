"""/table story: who is kept and why not, and changing one's own answer."""

from collections import Counter
from dataclasses import replace
from typing import Any

from bot.cogs.story import consent, words
from bot.cogs.story.gathering import Gathered, authorship_of, gather
from bot.engine.play.effect import NoSuchTable
from bot.engine.story.archive import Archive
from bot.engine.story.authorship import Authorship
from bot.engine.table import Table
from bot.games.protocol import Refusal
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, Button, Card, Field, Screen
from bot.ui.message.text import bold

routes = Routes()

_YOURS = {
    True: "📖 You have said yes: your posts in this game's channel are for its book.",
    False: "📖 You have said no: I gather none of your posts here.",
    None: "📖 You have not answered yet, so I gather none of your posts here.",
}
_THEIRS = {
    True: "{name}: yes. Passages: {passages:,}.",
    False: "{name}: no. Passages: {passages:,}.",
    None: "{name}: has not answered. Passages: {passages:,}.",
}
_WATCHING = "📖 You have no seat in this game, so nothing that you write here is kept."
_NO_SEAT = "You have no seat in this game, so nothing of yours is kept. I ask each player when they join."
_DELETED = "I have deleted what I had gathered or kept of yours. Passages deleted: {passages:,}."
_SAID_STAYS = "What you said with `/say` stays in the story, unless you delete that too."
_QUOTED_STAYS = (
    "If a move quoted a post of yours, it stays in the log, but not the book. `/privacy` erases it."
)
_COUNTED = "Passages are counted as I last read the channel, with /say and kept moments."
_WHAT_COUNTS = Field(
    "What is kept",
    "What players who said yes write here between set-up and the ending, themselves or through a proxy "
    "that has their character's name. Only those who have held a seat get it, with `/table keepsake`.",
)
_WHAT_DOES_NOT = Field(
    "What is not",
    "Anything during a pause or from someone with no seat, a stretch in `(( ))`, and a line that starts "
    "with `//` or `ooc:`. **Edit the story**, in a message's Apps menu, leaves out any other.",
)


@routes.handler("table.story")
async def story(call: Call, keep: bool | None = None) -> None:
    table = await _table(call)
    said, gathered = list[str](), Gathered()
    if keep is not None:
        said, gathered = await _answer(call, table, keep=keep)
    authorship = await authorship_of(call, table)
    if keep is None and call.actor.user_id in authorship.players:
        gathered = await gather(call, authorship, enough=1)
    await call.reply.view(await _status(call, authorship, said, await _checked(call, table, gathered)))


@routes.handler("story.keep")
async def agree(call: Call) -> None:
    """The button under the question, and under a book or a recap."""
    table, pressed = await _table(call), call.interaction.message
    _, gathered = await _answer(call, table, keep=True)
    thanks = Screen("\n".join([_YOURS[True], words.HOW_TO, *gathered.missing]))
    if pressed is None or pressed.content != words.ASK:
        await call.reply.private(thanks)
        return
    # A private question gives way to its answer. The table's stays until every player has answered it.
    authorship = await authorship_of(call, table)
    if not call.from_private and None not in map(authorship.answer_of, table.users):
        await call.reply.update(Screen(words.ALL_ANSWERED))
    await call.reply.view(thanks)


@routes.handler("story.delete_said")
async def delete_said(call: Call) -> None:
    table, database = await _table(call), call.engine.database
    deleted = await Archive(database).writers.refuse(table.id, call.actor.user_id, ("chat", "kept", "said"))
    database.scour_soon()
    said = [_DELETED.format(passages=deleted)]
    await call.reply.view(await _status(call, await authorship_of(call, table), said, Gathered()))


async def _table(call: Call) -> Table[Any]:
    """An answer can be changed from anywhere, and whatever has become of the channel's age restriction."""
    table_id = call.address.table_id
    table = await (call.engine.load(table_id) if table_id else call.engine.at(call.actor.channel_id))
    if table is None and table_id:
        raise NoSuchTable
    return table or await call.table(ended=True)


async def _answer(call: Call, table: Table[Any], *, keep: bool) -> tuple[list[str], Gathered]:
    if call.actor.user_id not in (await authorship_of(call, table)).players:
        raise Refusal(_NO_SEAT)
    deleted = await consent.record(call, table, keep=keep)
    call.reply.saved = True
    authorship = await authorship_of(call, table)
    if not keep:
        return [*([_DELETED.format(passages=deleted)] if deleted else []), _QUOTED_STAYS], Gathered()
    if authorship.timeline.in_set_up(table.version):
        return [], Gathered()
    async with large_job(call, words.READING) as job:
        return [], await gather(call, authorship, job)


async def _checked(call: Call, table: Table[Any], gathered: Gathered) -> Gathered:
    """Reading settles whether chat can be kept, unless there was none to read."""
    if gathered.obstacle or gathered.saw_words:
        return gathered
    return replace(gathered, obstacle=await consent.obstacle_at(call, table))


async def _status(call: Call, authorship: Authorship, said: list[str], gathered: Gathered) -> Screen:
    table, user_id = authorship.table, call.actor.user_id
    counts = await Archive(call.engine.database).rows.counts(table.id)
    totals = Counter[int | None]()
    for (author_id, _), number in counts.items():
        totals[author_id] += number
    players = (
        _THEIRS[authorship.answer_of(user)].format(name=bold(name), passages=totals[user])
        for user, name in authorship.players.items()
    )
    card = Card("Who has agreed", "\n".join(players), [_WHAT_COUNTS, _WHAT_DOES_NOT], _COUNTED)
    if user_id not in authorship.players:
        return Screen("\n".join([_WATCHING, *gathered.missing]), card)
    answer, buttons = authorship.answer_of(user_id), []
    if answer is not True:
        buttons.append(replace(consent.yes_button(table), address=to("table.story", table, 1)))
    if answer is not False:
        buttons.append(Button(words.STOP, to("table.story", table, 0), DANGER))
    elif counts.get((user_id, "said")):
        said = [*said, _SAID_STAYS]
        buttons.append(Button("Delete my /say too", to("story.delete_said", table), DANGER))
    return Screen("\n".join([_YOURS[answer], *said, *gathered.missing]), card, [buttons])
