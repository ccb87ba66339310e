"""What a proofreader sees between forms: where they have got to, and where they can go next."""

from collections.abc import Mapping, Sequence

from bot.cogs.story.beside_the_book import book_again, show_beside_the_book
from bot.cogs.story.proofreading.boxes import option_for
from bot.cogs.story.proofreading.lists import Which, by_chapter, listed, names_of_lists
from bot.cogs.story.proofreading.offer import on_chatter, pictures_button
from bot.engine.story.service.proofreading import Entry, Kind, Outline, Proofreader
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.paging import one_page
from bot.ui.message.screen import PRIMARY, SECONDARY, Button, Chooser, Menu, Row, Screen
from bot.ui.message.text import bold

_IN_A_MENU = 20
"""With their addresses and words, more would not fit in a message."""


async def show(
    call: Call, reader: Proofreader, which: Which, following: int = 0, page: int = 0, said: Sequence[str] = ()
) -> None:
    """`following` is the id of the first passage that the last form had no room for, if any."""
    outline, names = await call.stories.proofreading.outline(reader), await names_of_lists(call, reader)
    rest = listed(reader, outline, which, following) if following else []
    if isinstance(which, int) and which in names:
        entries = listed(reader, outline, which)
        lines = [*said, _on_chapter(names[which], entries)]
        rows = await _to_reword(call, reader, entries, which, following, page)
    else:
        lines = [*said, *_on_story(outline)]
        rows = [*await _to_leave_out(call, reader, rest), *_lists(reader, outline, names, following, page)]
    if rest:
        lines.append(trn("**{n:,}** more passage follows.", "**{n:,}** more passages follow.", len(rest)))
    screen = Screen("\n".join(lines), rows=[*rows, _buttons(reader, outline, which, rest)])
    await show_beside_the_book(call, screen)


def _on_story(outline: Outline) -> list[str]:
    if not outline:
        return [tr("You have no words here to proofread.")]
    return on_chatter(outline) or [
        tr("A chapter has all of its passages in order, and lets you reword yours.")
    ]


def _on_chapter(name: str, entries: Sequence[Entry]) -> str:
    return trn(
        "{chapter} has {n:,} passage for you to proofread. Left out so far: {left_out:,}.",
        "{chapter} has {n:,} passages for you to proofread. Left out so far: {left_out:,}.",
        len(entries),
        chapter=bold(name),
        left_out=sum(each.left_out for each in entries),
    )


async def _to_leave_out(call: Call, reader: Proofreader, rest: Sequence[Entry]) -> list[Row]:
    """The next few, in one choice where a form would take two. Suspected chatter waits for its ticks."""
    if not rest or rest[0].kind is Kind.CHATTER:
        return []
    ids = [each.id for each in rest if not each.left_out]
    proofs = await call.stories.proofreading.proofs(reader, ids[: limits.OPTIONS])
    options = [option_for(each) for each in proofs if not each.passage.left_out]
    prompt = trn("Leave out the next passage…", "Leave out any of the next {n}…", len(options))
    address = to("story.proofread_more", reader.table, next(iter(ids[limits.OPTIONS :]), 0))
    return [Chooser(prompt, address, options, len(options))] if options else []


async def _to_reword(
    call: Call, reader: Proofreader, entries: Sequence[Entry], chapter: int, following: int, page: int
) -> list[Row]:
    table, own = reader.table, [each.id for each in entries if each.is_own]
    ids, turner = one_page(
        own, page, lambda n: to("story.proofread_list", table, chapter, following, n), _IN_A_MENU
    )
    options = [
        Button(option_for(each).label, to("story.reword", table, each.passage.id))
        for each in await call.stories.proofreading.proofs(reader, ids)
    ]
    return [Menu(tr("Reword one of yours…"), options), *turner] if options else turner


def _lists(
    reader: Proofreader, outline: Outline, names: Mapping[Which, str], following: int, page: int
) -> list[Row]:
    table = reader.table
    options = [
        Button(names[number], to("story.proofread_list", table, number), hint=_passages(len(entries)))
        for number, entries in by_chapter(reader, outline).items()
    ]
    if left_out := sum(each.left_out for each in outline.values()):
        options.insert(0, Button(names["out"], to("story.proofread", table, "out"), hint=_passages(left_out)))
    shown, turner = one_page(
        options, page, lambda n: to("story.proofread_list", table, "all", following, n), _IN_A_MENU
    )
    return [Menu(tr("Go through a chapter…"), shown), *turner] if shown else []


def _passages(count: int) -> str:
    return trn("{n:,} passage", "{n:,} passages", count)


def _buttons(reader: Proofreader, outline: Outline, which: Which, rest: Sequence[Entry]) -> list[Button]:
    table = reader.table
    buttons = (
        [Button(tr("Next page"), to("story.proofread", table, which, rest[0].id), PRIMARY)] if rest else []
    )
    if isinstance(which, int):
        buttons += [
            Button(tr("Proofread it"), to("story.proofread", table, which), SECONDARY if rest else PRIMARY),
            Button(tr("Chapters"), to("story.proofread_list", table, "all")),
        ]
    elif outline:
        buttons.append(Button(tr("Proofread"), to("story.proofread", table)))
    return [*buttons, *pictures_button(table, outline), book_again(table)]
