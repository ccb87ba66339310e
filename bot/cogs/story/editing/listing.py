"""Lists of passages, by which those that have no message in the channel can still be reached."""

from collections.abc import Sequence

from bot.cogs.story import words
from bot.cogs.story.editing import passages
from bot.cogs.table.access import caller_view, check_readable, own_table
from bot.engine.story.authorship import Authorship
from bot.engine.story.passage import Passage
from bot.engine.story.service.reader import Selection
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import as_label, plain

routes = Routes()

_PASSAGES_PER_PAGE = 6
_SHOWN = 120
_HEADINGS = {
    "mine": Text("These are your passages, with the newest first."),
    "kept": Text("These posts of yours were kept one at a time. The newest is first."),
    "all": Text("These are everyone's passages, with the newest first."),
}


@routes.handler("story.passages")
async def show(call: Call, selection: Selection, page: int = 0) -> None:
    table, user_id = await own_table(call), call.actor.user_id
    if selection == "all" and not passages.may_edit(call, table, None):
        raise Refusal("Everyone's passages are listed only for whoever leads the game, in its channel.")
    if selection == "all":
        await check_readable(call, table)
    view, authorship = await caller_view(call, table), await call.stories.authorship(table)
    ids = await call.stories.reader.ids(table, user_id, selection)
    shown, turner = one_page(
        ids, page, lambda n: to("story.passages", table, selection, n), _PASSAGES_PER_PAGE
    )
    found = [await call.stories.reader.passage(table, id_) for id_ in shown]
    screen = _listed(call, authorship, [each for each in found if each and view.may_manage(each, user_id)])
    back = [Button(tr("The story's settings"), to("table.story", table))]
    heading = _HEADINGS[selection]() if ids else tr("There are no such passages in this story.")
    await call.reply.view(Screen(heading, screen.card, [*screen.rows, *turner, back]))


def of_narration(call: Call, authorship: Authorship, narration: Sequence[Passage]) -> Screen:
    """For one of the bot's own messages."""
    table = authorship.table
    if len(narration) == 1:
        return passages.screen_of(call, authorship, narration[0])
    more: list[Row] = [passages.own_list(table)]
    if not narration:
        text = tr(
            "I know of no narration in that message. Dice and what is on a sheet are not passages, and a "
            "sheet is changed with its own command."
        )
        return Screen(text, rows=more)
    passages.check_may_edit(call, table, narration[0].author_id)
    screen = _listed(call, authorship, narration[: limits.OPTIONS])
    return Screen(tr("That message holds several passages. Choose one."), screen.card, [*screen.rows, *more])


def _listed(call: Call, authorship: Authorship, shown: Sequence[Passage]) -> Screen:
    if not shown:
        return Screen()
    table, fields, options = authorship.table, [], []
    for number, passage in enumerate(shown, 1):
        name = call.presenter(table).story.caption(table, passage.topic) or passage.speaker or passage.name
        fields.append(
            Field(f"{number}. {_heading(authorship, passage, plain(name))}", words.excerpt(passage, _SHOWN))
        )
        label = f"{number}. {' '.join(passage.text.split()) or name}"
        options.append(Button(as_label(label, 60), to("story.passage", table, passage.id)))
    return Screen(card=Card(fields=fields), rows=[Menu(tr("Choose a passage…"), options)])


def _heading(authorship: Authorship, passage: Passage, name: str) -> str:
    if passage.left_out or passage.withheld or (passage.text and not authorship.sifted(passage).story):
        return tr("{name} (left out)", name=name)
    return tr("{name} (no longer in the channel)", name=name) if passage.place == "cleared" else name
