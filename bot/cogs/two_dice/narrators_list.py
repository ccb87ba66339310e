"""The Narrator's private list of a Round's actions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, telling, words
from bot.cogs.two_dice.choosing import AdventureTable
from bot.games.two_dice import moves, openings, rounds
from bot.games.two_dice.stages import Line, tied
from bot.ui.address import to
from bot.ui.paging import page_turner
from bot.ui.screen import PRIMARY, SUCCESS, Button, Card, Field, Menu, Row, Screen
from bot.ui.text import clip, count

_PAGE_LINES = 15
_PAGE_ROOM = 3800


def narrators_list(
    table: AdventureTable, page: int = 0, chosen: int | None = None, notice: str = ""
) -> Screen:
    """One page: the one with the `chosen` character's line, if there is such a line."""
    state, stage = table.state, table.state.in_round()
    round_, lines = stage.round, rounds.forecast(state)
    texts = {x.who.id: _text(x, is_tied=tied(round_.lines, x), chosen=x.who.id == chosen) for x in lines}
    pages = _pages(lines, texts)
    page = next((i for i, each in enumerate(pages) if chosen in [x.who.id for x in each]), page)
    page = min(max(page, 0), len(pages) - 1)
    shown, chosen = pages[page], chosen if chosen in texts else None
    card = Card(
        f"📋 Round {round_.number}, lowest initiative first",
        "" if shown else words.LIST_POSTED if round_.lines else words.LIST_EMPTY,
        [*(telling.as_field(texts[line.who.id]) for line in shown), *_notes(table, lines)],
        colour=words.COLOUR,
    )
    rows: list[Row] = []
    if shown:
        rows.append(Menu("Choose an action to change…", [_option(table, line) for line in shown]))
    if chosen is not None:
        rows.append(list(_of_line(table, chosen)))
    rows += [_tools(table, shown, page, chosen), list(_posting(table))]
    if len(pages) > 1:
        rows.append(page_turner(page, len(pages), lambda number: to("adventure.list", table, number)))
    return Screen(notice or words.LIST.at(round_.encounter * round_.number), card, rows)


def _text(line: Line, *, is_tied: bool, chosen: bool) -> str:
    """Narration is cut short here, and whole in its form and in the summary."""
    text = telling.line(replace(line, narration=clip(line.narration, 200)), is_tied=is_tied)
    return clip("👉 " * chosen + text, _PAGE_ROOM)


def _pages(lines: Sequence[Line], texts: dict[int, str]) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    for line in lines:
        size = sum(len(texts[each.who.id].removeprefix("👉 ")) + 2 for each in (*pages[-1], line))
        if pages[-1] and (size > _PAGE_ROOM or len(pages[-1]) == _PAGE_LINES):
            pages.append([])
        pages[-1].append(line)
    return pages


def _notes(table: AdventureTable, lines: tuple[Line, ...]) -> Iterator[Field]:
    state, stage = table.state, table.state.in_round()
    if decided := rounds.verdicts(stage.round.oppositions, (*stage.round.lines[: stage.posted], *lines)):
        yield Field("As it stands", clip("\n".join(map(telling.verdict, decided)), 900))
    if waiting := [character.who for character in state.waiting]:
        who = (
            telling.names(waiting) if len(telling.labels(waiting)) <= 6 else count(len(waiting), "character")
        )
        yield Field("⏳ Yet to act", f"{who}. Roll for them from the panel, or post to go on without them.")


def _option(table: AdventureTable, line: Line) -> Button:
    action = line.final
    hint = "Struck" if line.struck else f"{action.type.title()} · {words.DEGREE[action.degree]}"
    return Button(
        f"{action.initiative} · {line.who.label}", to("adventure.list", table, 0, line.who.id), hint=hint
    )


def _of_line(table: AdventureTable, character: int) -> Iterator[Button]:
    for move in openings.of_line(table.state, character):
        match move:
            case moves.Amend():
                yield Button("Narrate or rule", to("adventure.amend", table, character), emoji="✏️")
            case moves.Strike(_, struck):
                yield Button("Strike" if struck else "Restore", buttons.doing(table, move))
            case moves.DropHarm():
                yield Button("Take back its harm", buttons.doing(table, move))
            case moves.Shift(_, by):
                yield Button(
                    "Earlier" if by < 0 else "Later", buttons.doing(table, move), emoji="⬆️" if by < 0 else "⬇️"
                )


def _tools(table: AdventureTable, shown: Sequence[Line], page: int, chosen: int | None) -> list[Button]:
    row = []
    if shown:
        address = to("adventure.list_harm", table, shown[0].who.id, chosen)
        row.append(Button("Deal harm", address, emoji="🩸"))
        row.append(Button("Post one action", buttons.doing(table, moves.PostLine())))
    if table.state.waiting:
        row.append(Button("Refresh", to("adventure.list", table, page, None), emoji="🔄"))
    return row


def _posting(table: AdventureTable) -> Iterator[Button]:
    left = bool(table.state.unposted)
    for move in openings.of_stage(table.state):
        match move:
            case moves.PostRound(last=False):
                yield Button(
                    "Post and next Round" if left else "Next Round", buttons.doing(table, move), SUCCESS
                )
            case moves.PostRound(last=True):
                yield Button(
                    "Post and end" if left else "End the Rounds", buttons.doing(table, move), PRIMARY
                )
