"""/table story: who is kept and why not, and where a player's own passages and answer can be reached."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.cogs.story import words
from bot.cogs.story.consent import asking, taking_over
from bot.cogs.story.editing.claims import claim_lines, revoke_options
from bot.cogs.story.editing.passages import own_list
from bot.cogs.story.gathering.on_demand import gathering_notes
from bot.cogs.table.access import sees_channel
from bot.engine.story.authorship import Authorship
from bot.engine.story.gathering.gatherer import Gathered
from bot.engine.story.passage import POSTS
from bot.engine.story.service.editing import FULL
from bot.engine.table import Table
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import bold

YOURS = {
    True: Text("You have said yes: your posts in this game's channel and side threads are for its book."),
    False: Text("You have said no: I gather none of your posts here."),
    None: Text("You have not answered yet, so I gather none of your posts here."),
}
_THEIRS = {
    True: Text("{name}: yes. Passages: {passages:,}."),
    False: Text("{name}: no. Passages: {passages:,}."),
    None: Text("{name}: has not answered. Passages: {passages:,}."),
}
_POSTS_STAY = Text("Posts of yours that are still in the story: {passages:,}.")


async def show(
    call: Call, table: Table[Any], news: Sequence[str] = (), gathered: Gathered | None = None
) -> None:
    authorship, user_id = await call.stories.authorship(table), call.actor.user_id
    totals, own = Counter[int | None](), Counter[str]()
    for each in await call.stories.reader.counts(table, user_id):
        totals[each.user_id] += each.number
        own[each.source] += each.number * (each.user_id == user_id)
    is_here, sees = table.channel_id == call.actor.channel_id, await sees_channel(call, table)
    card = _card(authorship, totals) if sees else None
    notes = gathering_notes(gathered) if gathered and sees else []
    if await call.stories.reader.is_full(table):
        notes.append(FULL())
    if expiry := await call.stories.presence.expiry(table):
        notes.append(words.EXPIRES(at=expiry))
    if user_id not in authorship.players and not own.total():
        watching = "📖 " + tr("You have no seat in this game, so nothing that you write here is kept.")
        await call.reply.view(Screen("\n".join([watching, *notes]), card))
        return
    answer = authorship.answer_of(user_id)
    said, rows = _own_part(table, answer, own, may_list_all=is_here and table.is_lead(user_id))
    if is_here and (revocable := revoke_options(authorship)):
        rows.append(Menu(tr("Revoke a claimed name…"), revocable))
    if is_here and (offer := await taking_over.offer(call, authorship)):
        said, rows = [*said, offer.text], [*rows, *offer.rows]
    await call.reply.view(Screen("\n".join([f"📖 {YOURS[answer]}", *news, *said, *notes]), card, rows))


def _card(authorship: Authorship, totals: Counter[int | None]) -> Card:
    players = (
        _THEIRS[authorship.answer_of(user)](name=bold(name), passages=totals[user])
        for user, name in authorship.players.items()
    )
    claimed = [Field(tr("Claimed names"), lines)] if (lines := claim_lines(authorship)) else []
    kept = tr(
        "What players who said yes write in the game's channel and its `/table threads` between set-up and "
        "the ending, themselves or through a proxy that has their character's name. A Narrator's posts "
        "during set-up are kept too, as the prologue. Only those who have held a seat get it, with "
        "`/table keepsake`."
    )
    not_kept = tr(
        "Anything during a pause or from someone with no seat, and marked table talk, such as `(( ))`, `//`, "
        "`ooc:` or a bot's command. **Edit the story**, in a message's Apps menu, leaves out any other."
    )
    footer = tr(
        "Passages are counted as I last read the channel, with /say, kept moments and narration from forms."
    )
    fields = [*claimed, Field(tr("What is kept"), kept), Field(tr("What is not"), not_kept)]
    return Card(tr("Who has agreed"), "\n".join(players), fields, footer)


def _own_part(
    table: Table[Any], answer: bool | None, own: Counter[str], *, may_list_all: bool
) -> tuple[list[str], list[Row]]:
    said, answers, lists = [], [], []
    if answer is not True:
        answers.append(asking.yes_button(to("table.story", table, 1)))
    if answer is not False:
        answers.append(Button(words.STOP(), to("table.story", table, 0), DANGER))
    elif posts := sum(own[source] for source in POSTS):
        said.append(_POSTS_STAY(passages=posts))
        answers.append(Button(tr("Delete my posts"), to("table.story", table, 0), DANGER))
    elif own.total():
        said.append(
            tr("What you wrote with `/say` or in a form stays in the story, unless you delete that too.")
        )
        answers.append(Button(tr("Delete the rest too"), to("story.delete_all", table), DANGER))
    if answer is None and own["chat"]:  # They came with an import, or a restore cleared the yes.
        said.append(_POSTS_STAY(passages=own["chat"]))
    if answer is None and (kept := own["kept"] + own["quoted"]):
        said.append(
            tr(
                "Posts of yours that were kept one at a time, which needs no yes: {passages:,}.",
                passages=kept,
            )
        )
        lists.append(Button(tr("See those"), to("story.passages", table, "kept")))
    lists += own_list(table)
    if may_list_all:
        lists.append(Button(tr("Everyone's passages"), to("story.passages", table, "all")))
    return said, [answers, lists]
