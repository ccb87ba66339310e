"""The Narrator's forms for a whole Round: every NPC's action, and every line's narration."""

import math
from collections.abc import Sequence

from bot.cogs.two_dice import buttons, markdown
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.cogs.two_dice.rounds import headed_text
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.text import PROSE_LIMIT
from bot.games.two_dice import moves, openings
from bot.games.two_dice.dice import TYPE_NAMES, ActionType, Degree
from bot.games.two_dice.stages import Acting, Line
from bot.language import Text, tr
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Form

routes = Routes()

_BOXES = 5
_LINES_A_BOX = 3
_ROOM_FOR_A_LINE = 1200
"""Three narrations of this length fit one box with their headings."""
_WHO_USES = {
    ActionType.FORCE: Text("Who uses raw strength?"),
    ActionType.CONSORT: Text("Who talks, charms or lies?"),
    ActionType.FINESSE: Text("Who uses speed and precision?"),
    ActionType.ENGAGE: Text("Who works carefully with a thing?"),
}
_OUTCOME = {
    Degree.FAILURE: Text("failure"),
    Degree.SUCCESS: Text("success"),
    Degree.OVERWHELMING: Text("overwhelming success"),
}


@routes.form("adventure.npc_actions")
def npc_actions_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    state = table.state
    npcs = [character for character in state.waiting if character.who.npc]
    if not (npcs and isinstance(state.stage, Acting)):
        raise Refusal("No Round is waiting for an NPC to act.")
    headings = {character.id: f"{character.label}:" for character in npcs}
    blank = "\n".join(f"{heading} " for heading in headings.values())
    hint = tr("Write after each name, or leave it blank.")
    fields = [
        *(
            lookup.who_field(buttons.type_label(t), npcs, (), _WHO_USES[t](), key=t, required=False)
            for t in ActionType
        ),
        Box("intents", tr("What does each try?"), blank, hint, "", limits.FORM_TEXT, False, True),
    ]

    def move(answers: Answers) -> moves.ActEach:
        tried = headed_text.split(answers["intents"], headings.values()) if answers.edited("intents") else {}
        acting = [(each, t) for t in ActionType for each in lookup.who_answered(state, answers, npcs, t)]
        chosen = {each for each, _ in acting}
        if idle := next((c for c in npcs if tried.get(headings[c.id]) and c.id not in chosen), None):
            raise Refusal("You say what {name} tries, but not with which type. Choose one.", name=idle.label)
        return moves.ActEach(
            tuple(moves.Act((each,), t, tried.get(headings.get(each, ""), "")) for each, t in acting)
        )

    return Form(tr("Roll for NPCs"), fields, move, openings.moment(state))


@routes.form("adventure.narrate")
def narrate_form(table: AdventureTable, actor: Actor, first: int, rolled: int) -> Form:
    """From the line of `first` on, among as many as had `rolled`, so that a late roll changes no box."""
    check_narrator(table, actor)
    state = table.state
    lines = [x for x in state.unposted[state.unposted.index(state.line(first)) :] if x.arrival < rolled]
    if len(lines) > _BOXES:  # One whose narration is very long already is left to its own form.
        lines = [x for x in lines[: _BOXES * _LINES_A_BOX] if len(x.narration) <= _ROOM_FOR_A_LINE] or lines[
            :1
        ]
    boxes = len(lines) if len(lines) <= _BOXES else math.ceil(len(lines) / _LINES_A_BOX)
    groups = [lines[len(lines) * n // boxes : len(lines) * (n + 1) // boxes] for n in range(boxes)]
    by_key = {f"line{group[0].who.id}": group for group in groups}

    def move(answers: Answers) -> moves.Narrate:
        changed = (_narrated(group, answers[key]) for key, group in by_key.items() if answers.changed(key))
        return moves.Narrate(tuple(pair for pairs in changed for pair in pairs))

    fields = [_box(key, group) for key, group in by_key.items()]
    title = tr("Narrate Round {number}", number=state.in_round().round.number)
    return Form(title, fields, move, openings.moment(state))


def _box(key: str, group: Sequence[Line]) -> Box:
    if len(group) == 1:
        (line,) = group
        label, hint = _label(line), line.final.intent
        return Box(key, label, line.narration, hint, limit=PROSE_LIMIT, required=False, long=True)
    label = ", ".join(markdown.labels(line.who for line in group))
    text = headed_text.joined({_heading(line): line.narration for line in group})
    hint = tr("Write under each heading, and leave the headings as they are.")
    return Box(key, label, text, hint, limit=limits.FORM_TEXT, required=False, long=True)


def _narrated(group: Sequence[Line], text: str) -> list[tuple[int, str]]:
    if len(group) == 1:
        return [(group[0].who.id, text)]
    texts = headed_text.split(text, map(_heading, group))
    return [(line.who.id, texts[_heading(line)]) for line in group]


def _heading(line: Line) -> str:
    return f"{_label(line)}:"


def _label(line: Line) -> str:
    action = line.final
    facts = [TYPE_NAMES[action.type](), tr("struck") if line.struck else _OUTCOME[action.degree]()]
    if action.complications and not line.struck:
        facts.append(tr("complication"))
    return f"{line.who.label} ({', '.join(facts)})"
