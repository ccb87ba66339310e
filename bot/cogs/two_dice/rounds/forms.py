"""The Narrator's forms for a whole Round: every NPC's action, and every line's narration."""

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
from bot.ui.message.text import clip

routes = Routes()

_BOXES = 5
_LINES_A_BOX = 3
_HEADING_ROOM = 34
"""A phone shows about three lines of a box, and this many characters of each."""
_SHORTEST_NAME = 12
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
    Degree.OVERWHELMING: Text("overwhelming"),
}


@routes.form("adventure.npc_actions")
def npc_actions_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    state = table.state
    npcs = [character for character in state.waiting if character.who.npc]
    if not (npcs and isinstance(state.stage, Acting)):
        raise Refusal("No Round is waiting for an NPC to act.")
    headings = {character.id: f"{character.label}:" for character in npcs}
    blank = headed_text.joined(dict.fromkeys(headings.values(), ""))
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
    boxes = min(len(lines), _BOXES)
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
        label = _label(line, limits.FORM_LABEL)
        hint = markdown.joined(
            TYPE_NAMES[line.final.type](), _complication(line), line.final.intent, by=" · "
        )
        return Box(key, label, line.narration, hint, limit=PROSE_LIMIT, required=False, long=True)
    room = (limits.FORM_LABEL - 3 * (len(group) - 1)) // len(group)
    label = " · ".join(_name(line, room) for line in group)
    text = headed_text.joined({heading: line.narration for heading, line in _headed(group).items()})
    hint = markdown.joined(
        tr("Write after each heading, and leave it as it is."),
        tr("⚠ is a complication.") if any(map(_complication, group)) else "",
        by=" ",
    )
    return Box(key, label, text, hint, limit=limits.FORM_TEXT, required=False, long=True)


def _narrated(group: Sequence[Line], text: str) -> list[tuple[int, str]]:
    if len(group) == 1:
        return [(group[0].who.id, text)]
    lines = _headed(group)
    return [(lines[heading].who.id, told) for heading, told in headed_text.split(text, lines).items()]


def _headed(group: Sequence[Line]) -> dict[str, Line]:
    """By their headings. Names that would read alike if they were cut short stay whole."""
    short = {f"{_label(line, _HEADING_ROOM - 1)}:": line for line in group}
    return short if len(short) == len(group) else {f"{_label(x, limits.FORM_TEXT)}:": x for x in group}


def _label(line: Line, room: int) -> str:
    """The name gives way to the outcome."""
    outcome = tr("struck") if line.struck else _OUTCOME[line.final.degree]()
    facts = f" ({outcome} ⚠)" if _complication(line) else f" ({outcome})"
    return _name(line, max(room - len(facts), _SHORTEST_NAME)) + facts


def _name(line: Line, room: int) -> str:
    number = line.who.label.removeprefix(line.who.name)
    return clip(line.who.name, room - len(number)) + number


def _complication(line: Line) -> str:
    return tr("complication") if line.final.complications and not line.struck else ""
