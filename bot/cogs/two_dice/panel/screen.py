"""The live panel. It is public, so of a hidden roll it shows only that there was one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, markdown, words
from bot.cogs.two_dice.calls import screens as calls
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.house_rules import house_rules
from bot.cogs.two_dice.panel import guidance, menu
from bot.games.two_dice import moves, openings
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, TRACK_NAMES, Character, Who
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import Acting, Contest, FreePlay, Telling, Tie
from bot.games.two_dice.state import Adventure
from bot.language import listed, tr, trc, trn
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Card, Field, rows_of
from bot.ui.message.text import bold, clip, labelled, plain
from bot.ui.panel.house_rules import in_a_line
from bot.ui.panel.presenter import Panel

_FIELD_ROOM = 900
_MOST_NAMED = 5


def panel(table: AdventureTable) -> Panel:
    state = table.state
    gist, card = _gist_and_card(table)
    fields = [
        field for field in (*card.fields, *([] if table.ended else [_owed_field(state)])) if field.value
    ]
    narrator = tr("Narrator: {player}", player=table.name_at(NARRATOR))
    footer = markdown.joined(narrator, in_a_line(house_rules(table)), by=" · ")
    called = "" if table.ended else calls.on_panel(state)
    card = Card(card.title, markdown.joined(called, card.body, by="\n\n"), fields, footer, words.COLOUR)
    rows = [*_type_buttons(table), *rows_of([*_stage_buttons(table), *_pending_buttons(table)], 4)]
    return Panel(gist, card, rows, menu.options(table), stays_put=not _all_acted(state))


def _all_acted(state: Adventure) -> bool:
    """Whether the next step is the Narrator's list, which they should not have to scroll for."""
    return isinstance(state.stage, Acting) and not state.waiting


def _gist_and_card(table: AdventureTable) -> tuple[str, Card]:
    state, stage, title = table.state, table.state.stage, plain(table.state.title) or RULES.name
    if table.ended:
        return tr("The adventure is over."), Card(title, markdown.joined(tr("The end."), _cast(table)))
    match stage:
        case Acting():
            return _acting(state, stage)
        case Telling():
            gist = tr("Round {number}: the Narrator is telling it.", number=stage.round.number)
            return gist, Card(body=tr("The rolls are closed, and the actions come one at a time."))
        case Contest():
            rolled = _as_many_as_fit([_action_line(action) for action in stage.actions])
            fields = [_waiting_field(state), Field(trc("heading over characters", "Rolled"), rolled)]
            body = markdown.joined(
                markdown.quoted(stage.stakes), guidance.in_contest(stage, real_dice=state.real_dice)
            )
            gist = tr("Contest: waiting for {names}.", names=_names_or_count(_whos(state.waiting)))
            return gist, Card(body=body, fields=fields)
        case Tie(contest):
            gist = tr("Contest: a tie between {names}.", names=_names_or_count(contest.leaders))
            return gist, Card(body=tr("Narrator: let it stand, or have the tied characters roll again."))
    if state.calls:
        gist, body = tr("{game}: a roll is called for.", game=title), ""
    elif any(not character.who.npc for character in state.characters):
        gist = tr("{game}: the story is with the Narrator.", game=title)
        body = guidance.in_free_play(state)
    else:
        gist, body = tr("{game}: create a character to join.", game=title), guidance.without_cast()
    scene = f"🎬 {plain(markdown.scene(state.scenes, state.scene))}" if state.scenes else ""
    return gist, Card(scene, markdown.joined(body, _cast(table)))


def _acting(state: Adventure, stage: Acting) -> tuple[str, Card]:
    round_, waiting = stage.round, _whos(state.waiting)
    rolled = [line.action for line in sorted(round_.lines, key=lambda line: line.arrival)]
    seen, unseen = [a for a in rolled if not a.hidden], [a.who for a in rolled if a.hidden]
    unseen.sort(key=lambda who: (who.name, who.ordinal))
    acted = [
        *map(_action_line, seen),
        *("🙈 " + tr("{name} · unseen", name=bold(label)) for label in markdown.labels(unseen)),
    ]
    idle = [c.who for c in state.characters if state.sits_out(c) and c.id in stage.waiting]
    sitting_out = Field(
        "💤 " + trc("heading over characters", "Sitting out"), _names_or_count(idle) if idle else ""
    )
    fields = [
        _waiting_field(state),
        Field(trc("heading over characters", "Acted"), _as_many_as_fit(acted)),
        sitting_out,
    ]
    if waiting:
        gist = tr(
            "Round {number}: waiting for {names}.", number=round_.number, names=_names_or_count(waiting)
        )
    else:
        gist = tr("Round {number}: waiting for the Narrator.", number=round_.number)
    is_crowded = bool(state.calls) or any(character.owed for character in state.characters)
    body = guidance.in_round(round_, all_acted=not waiting, is_crowded=is_crowded)
    return gist, Card(body=body, fields=fields)


def _whos(characters: Sequence[Character]) -> list[Who]:
    return [character.who for character in characters]


def _names_or_count(whos: Sequence[Who]) -> str:
    labels = markdown.labels(whos)
    return (
        plain(listed(labels))
        if len(labels) <= _MOST_NAMED
        else trn("{n:,} character", "{n:,} characters", len(whos))
    )


def _action_line(action: Action) -> str:
    complication = " · ⚠️ " + tr("complication") if action.complications else ""
    degree = f"{words.DEGREE_EMOJI[action.degree]} {bold(action.who.label)}"
    return f"{degree} · {words.DEGREE[action.degree]}{markdown.if_by_hand(action)}{complication}"


def _as_many_as_fit(lines: Sequence[str], by: str = "\n") -> str:
    shown = list(lines)
    while len(by.join(shown)) > _FIELD_ROOM:
        shown.pop()
    more = f"{by}… " + tr("`/character list` has the rest.") if len(shown) < len(lines) else ""
    return by.join(shown) + more


def _waiting_field(state: Adventure) -> Field:
    """Only where they are too many for the panel's first line to name."""
    names = [plain(name) for name in markdown.labels(_whos(state.waiting))]
    return Field(
        "⏳ " + trc("heading over characters", "Waiting for"),
        _as_many_as_fit(names, " · ") if len(names) > _MOST_NAMED else "",
    )


def _cast(table: AdventureTable) -> str:
    everyone = table.state.characters
    players = [
        f"{bold(c.label)} · {plain(table.name_at(c.who.seat))}"
        + ("" if c.approved or table.ended else " · " + tr("*awaiting approval*"))
        + (" · 💤 " + tr("*away*") if c.who.seat in table.state.away and not table.ended else "")
        for c in everyone
        if not c.who.npc
    ]
    npcs = _as_many_as_fit([plain(n) for n in markdown.labels(c.who for c in everyone if c.who.npc)], " · ")
    return markdown.joined(_as_many_as_fit(players), npcs and tr("**NPCs** · {names}", names=npcs))


def _owed_field(state: Adventure) -> Field:
    owing = [labelled(bold(c.label), TRACK_NAMES[owed.track]) for c in state.characters for owed in c.owed]
    return Field("🩸 " + tr("A number to pick"), _as_many_as_fit(owing))


def _type_buttons(table: AdventureTable) -> Iterator[list[Button]]:
    state = table.state
    if state.characters and not isinstance(state.stage, Tie | Telling):
        step, style = openings.moment(state), SECONDARY if _all_acted(state) else PRIMARY
        yield [
            Button(
                buttons.type_label(t), to("adventure.roll", table, t, step=step), style, words.TYPE_EMOJI[t]
            )
            for t in ActionType
        ]


def _stage_buttons(table: AdventureTable) -> Iterator[Button]:
    state = table.state
    if isinstance(state.stage, Contest):
        yield Button(trc("button", "Decline"), to("adventure.decline", table, step=openings.moment(state)))
    elif isinstance(state.stage, FreePlay):
        yield Button(tr("Create a character"), to("adventure.create", table), SUCCESS)
    for move in openings.of_stage(state):
        match move:
            case moves.StartRounds():
                yield Button(tr("Narrator: start Rounds"), to("adventure.rounds", table))
            case moves.SettleTie(roll_again):
                label = (
                    tr("Narrator: tied characters roll again") if roll_again else tr("Narrator: let it stand")
                )
                yield Button(label, to_move(table, move), PRIMARY)
            case moves.PostRound(last=True):
                yield replace(
                    buttons.narrators_list(table), style=PRIMARY if _all_acted(state) else SECONDARY
                )
    if isinstance(state.stage, Tie):
        yield buttons.rule_on_a_roll(table)


def _pending_buttons(table: AdventureTable) -> Iterator[Button]:
    everyone = table.state.characters
    if table.state.calls:
        yield Button(tr("The call"), to("adventure.calls", table), emoji="📣")
    if any(character.owed for character in everyone):
        yield Button(tr("Pick a number"), to("adventure.pick", table), SUCCESS, emoji="🩸")
    first = next((character for character in everyone if not character.approved), None)
    if first and isinstance(table.state.stage, FreePlay):
        label = tr("Narrator: approve {name}", name=clip(first.label, 16))
        yield Button(label, to_move(table, moves.Approve(first.id)))
