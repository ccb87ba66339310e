"""The Narrator's private list of a Round's actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.rounds import summary
from bot.games.two_dice import moves, openings, rounds
from bot.games.two_dice.dice import TYPE_NAMES
from bot.games.two_dice.stages import Line, tied
from bot.games.two_dice.state import Adventure
from bot.language import tr, trc, trn
from bot.ui.message import limits, wire
from bot.ui.message.address import to, to_move
from bot.ui.message.paging import chunks, clamped, page_turner
from bot.ui.message.screen import PRIMARY, SUCCESS, Button, Card, Chooser, Field, Menu, Option, Row, Screen
from bot.ui.message.text import plain

_PAGE_LINES = 15
_PAGE_ROOM = 3600
"""Bytes: what is left of a message beside its menus, its title and the names of those yet to act."""
_POINTER = "👉 "


@dataclass
class _ListPage:
    lines: list[Line] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)

    def has_room(self, more: Sequence[Field]) -> bool:
        fields = (*self.fields, *more)
        size = wire.size(
            [wire.field(replace(each, name=each.name.removeprefix(_POINTER))) for each in fields]
        )
        return not self.fields or (size <= _PAGE_ROOM and len(fields) <= _PAGE_LINES)


def narrators_list(
    table: AdventureTable, page: int = 0, chosen: int | None = None, notice: str = ""
) -> Screen:
    """One page: the first with the `chosen` character's line, if there is such a line."""
    round_, pages = table.state.in_round().round, _pages(table.state, chosen)
    holding = [number for number, each in enumerate(pages) if chosen in [x.who.id for x in each.lines]]
    page, chosen = (holding[0], chosen) if holding else (clamped(page, len(pages)), None)
    shown = pages[page].lines
    empty = (
        tr("Every action is posted. Is there another Round?") if round_.lines else tr("Nobody has acted yet.")
    )
    card = Card(
        "📋 " + tr("Round {number}, lowest initiative first", number=round_.number),
        "" if table.state.unposted else empty,
        [*pages[page].fields, *_yet_to_act(table.state)],
        colour=words.COLOUR,
    )
    rows: list[Row] = []
    if shown:
        rows.append(Menu(tr("Choose an action to change…"), [_option(table, line) for line in shown]))
    if chosen is not None:
        rows.append(list(_line_buttons(table, chosen)))
    rows += [*_take_out_menu(table, shown, chosen), _tools(table, shown, page, chosen)]
    last = list(_post_buttons(table))
    if len(pages) > 1:  # A message holds five rows, so these share one.
        last += page_turner(page, len(pages), lambda number: to("adventure.list", table, number))
    rows.append(last)
    return Screen(notice or _guidance(table.state), card, rows)


def _guidance(state: Adventure) -> str:
    stage = state.in_round()
    if not state.unposted:
        return ""
    if stage.posted:
        return tr("Tell it in chat if you like, then post the next.")
    if stage.round.encounter * stage.round.number > 1:
        return ""
    return tr("Post it as it stands, or first choose an action to strike, rule on or narrate.")


def _pages(state: Adventure, chosen: int | None) -> list[_ListPage]:
    """A line stays on one page, unless it is longer than a page: then it runs on."""
    pages = [_ListPage()]
    for line, pieces in _entries(state, chosen):
        if not pages[-1].has_room(pieces):
            pages.append(_ListPage())
        for piece in pieces:
            if not pages[-1].has_room([piece]):
                pages.append(_ListPage())
            pages[-1].fields.append(piece)
            if line and line not in pages[-1].lines:
                pages[-1].lines.append(line)
    return pages


def _entries(state: Adventure, chosen: int | None) -> Iterator[tuple[Line | None, list[Field]]]:
    stage, lines = state.in_round(), rounds.forecast(state)
    for line in lines:
        told = markdown.as_field(summary.line(line, is_tied=tied(stage.round.lines, line)))
        heading = _POINTER * (line.who.id == chosen) + told.name
        yield line, _pieces(heading, told.value, tr("{name}, continued", name=plain(line.who.label)))
    for decided in rounds.verdicts(stage.round.oppositions, (*stage.round.lines[: stage.posted], *lines)):
        heading = "⚖️ " + tr("**Contest**, as it stands")
        yield None, _pieces(heading, summary.verdict(decided), tr("The Contest, continued"))


def _pieces(heading: str, text: str, later_heading: str) -> list[Field]:
    first, *rest = chunks(text, limits.FIELD_VALUE, _PAGE_ROOM // 2)
    return [Field(heading, first), *(Field(later_heading, piece) for piece in rest)]


def _yet_to_act(state: Adventure) -> Iterator[Field]:
    if waiting := [character.who for character in state.waiting]:
        few = len(markdown.labels(waiting)) <= 6
        who = markdown.names(waiting) if few else trn("{n:,} character", "{n:,} characters", len(waiting))
        advice = trn(
            "{names}. Roll for them from the panel, or post to go on without them.",
            "{names}. Roll for them from the panel, or post to go on without them.",
            len(waiting),
            names=who,
        )
        yield Field("⏳ " + tr("Yet to act"), advice)


def _option(table: AdventureTable, line: Line) -> Button:
    action = line.final
    hint = tr("Struck") if line.struck else f"{TYPE_NAMES[action.type]} · {words.DEGREE[action.degree]}"
    return Button(
        f"{action.initiative} · {line.who.label}", to("adventure.list", table, 0, line.who.id), hint=hint
    )


def _line_buttons(table: AdventureTable, character: int) -> Iterator[Button]:
    for move in openings.of_line(table.state, character):
        match move:
            case moves.Amend():
                yield Button(tr("Narrate or rule"), to("adventure.amend", table, character), emoji="✏️")
            case moves.Strike(_, struck):
                yield Button(
                    trc("cross an action out", "Strike") if struck else tr("Restore"), to_move(table, move)
                )
            case moves.DropHarm():
                yield Button(tr("Take back its harm"), to_move(table, move))
            case moves.Shift(_, by):
                yield Button(
                    trc("move an action", "Earlier") if by < 0 else trc("move an action", "Later"),
                    to_move(table, move),
                    emoji="⬆️" if by < 0 else "⬇️",
                )


def _take_out_menu(table: AdventureTable, shown: Sequence[Line], chosen: int | None) -> Iterator[Chooser]:
    """With an action chosen, they fall when it is posted. Otherwise they fall at once."""
    state = table.state
    line = None if chosen is None else state.line(chosen)
    doomed = {blow.who.id for each in rounds.forecast(state) for blow in each.blows if blow.fatal}
    npcs = [
        c for c in state.characters if c.who.npc and c.id in state.on_stage and not (line and c.id in doomed)
    ]
    npcs.sort(key=lambda character: character.id not in [each.who.id for each in shown])
    hint = (
        tr("When {name}'s action is posted", name=line.who.label)
        if line
        else tr("At once, and their action is struck")
    )
    options = [Option(tr("Take out {name}", name=c.label), str(c.id), hint) for c in npcs[: limits.OPTIONS]]
    if options and not (line and line.struck):
        step = openings.step(state, moves.TakeOut((npcs[0].id,), chosen))
        address = to("adventure.take_out", table, chosen, step=step)
        placeholder = tr("{name} takes out…", name=line.who.label) if line else tr("Take an NPC out now…")
        yield Chooser(placeholder, address, options)


def _tools(table: AdventureTable, shown: Sequence[Line], page: int, chosen: int | None) -> list[Button]:
    row, rolled = [], 1 + max((line.arrival for line in table.state.unposted), default=0)
    if any(character.who.npc for character in table.state.waiting):
        row.append(Button(tr("Roll for NPCs"), to("adventure.npc_actions", table), PRIMARY, "🎲"))
    if shown:
        row.append(
            Button(tr("Narrate all"), to("adventure.narrate", table, shown[0].who.id, rolled), emoji="🖋️")
        )
        address = to("adventure.list_harm", table, shown[0].who.id, chosen)
        row.append(Button(tr("Deal harm"), address, emoji="🩸"))
    if table.state.unposted:
        label = tr("Post the next action") if table.state.in_round().posted else tr("Post one action")
        row.append(Button(label, to_move(table, moves.PostLine())))
    if table.state.waiting:
        row.append(Button(trc("button", "Refresh"), to("adventure.list", table, page, None), emoji="🔄"))
    return row


def _post_buttons(table: AdventureTable) -> Iterator[Button]:
    left = bool(table.state.unposted)
    for move in openings.of_stage(table.state):
        match move:
            case moves.PostRound(last=False):
                yield Button(
                    tr("Post and next Round") if left else tr("Next Round"), to_move(table, move), SUCCESS
                )
            case moves.PostRound(last=True):
                yield Button(
                    tr("Post and end") if left else tr("End the Rounds"), to_move(table, move), PRIMARY
                )
