"""The live panel. It is public, so of a hidden roll it shows only that there was one."""

from collections.abc import Iterator, Sequence

from bot.cogs.two_dice import buttons, telling, words
from bot.cogs.two_dice.choosing import AdventureTable
from bot.games.two_dice import moves, openings
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Character, Who
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.stages import Acting, Contest, FreePlay, InRound, Telling, Tie
from bot.games.two_dice.state import Adventure
from bot.ui.address import to, to_move
from bot.ui.presenter import Panel
from bot.ui.screen import PRIMARY, SUCCESS, Button, Card, Field, rows_of
from bot.ui.text import bold, clip, count, listed, plain

_FIELD_ROOM = 900


def panel(table: AdventureTable) -> Panel:
    state = table.state
    gist, card = _shown(table)
    fields = [field for field in (*card.fields, *([] if table.ended else [_owed(state)])) if field.value]
    card = Card(card.title, card.body, fields, f"Narrator: {table.name_at(NARRATOR)}", words.COLOUR)
    rows = [*_rolling(table), *rows_of([*_of_stage(table), *_owing(table)], 4)]
    return Panel(gist, card, rows, list(_more(table)), stays_put=True)


def heading(state: Adventure) -> str:
    if isinstance(state.stage, InRound):
        return f"Round {state.stage.round.number}"
    return "Contest" if state.contest else plain(state.title) or "Two Dice"


def _shown(table: AdventureTable) -> tuple[str, Card]:
    state, stage, title = table.state, table.state.stage, heading(table.state)
    if table.ended:
        return "The adventure is over.", Card(plain(state.title) or "Two Dice", "The end.", _cast(table))
    match stage:
        case Acting():
            return _acting(state, stage)
        case Telling():
            return f"{title}: the Narrator is telling it.", Card(f"⚔️ {title}", words.TELLING)
        case Contest():
            guidance = words.ROLL_AGAIN if stage.bout > 1 else words.CONTEST.at(stage.number)
            fields = [_awaited(state), Field("Rolled", _fitted([_brief(a) for a in stage.actions]))]
            body = telling.joined(telling.quoted(stage.stakes), guidance)
            return f"Contest: waiting for {_few(_whos(state.waiting))}.", Card("⚖️ Contest", body, fields)
        case Tie(contest):
            return f"Contest: a tie between {_few(contest.leaders)}.", Card("⚖️ A tie", words.TIE)
    has_players = any(not character.who.npc for character in state.characters)
    played = state.encounters or sum(not action.hidden for action in state.recent) > 5
    body = words.FREE_PLAY.at(2 if played else 1) if has_players else words.NO_CAST
    gist = "the story is with the Narrator" if has_players else "create a character to join"
    return f"Two Dice: {gist}.", Card(f"🎲 {title}", body, _cast(table))


def _acting(state: Adventure, stage: Acting) -> tuple[str, Card]:
    round_, title, waiting = stage.round, heading(state), _whos(state.waiting)
    guidance = (words.ACTING if waiting else words.ALL_ACTED).at(round_.encounter * round_.number)
    rolled = [line.action for line in sorted(round_.lines, key=lambda line: line.arrival)]
    seen, unseen = [a for a in rolled if not a.hidden], [a.who for a in rolled if a.hidden]
    acted = [*map(_brief, seen), *(f"🙈 {bold(label)} · unseen" for label in telling.labels(unseen))]
    fields = [_awaited(state), Field("Acted", _fitted(acted))]
    gist = f"waiting for {_few(waiting)}" if waiting else "waiting for the Narrator"
    return f"{title}: {gist}.", Card(f"⚔️ {title}", guidance, fields)


def _whos(characters: Sequence[Character]) -> list[Who]:
    return [character.who for character in characters]


def _few(whos: Sequence[Who]) -> str:
    labels = telling.labels(whos)
    return plain(listed(labels)) if len(labels) <= 5 else count(len(whos), "character")


def _brief(action: Action) -> str:
    flared = " · ⚠️ complication" if action.complications else ""
    degree = f"{words.DEGREE_EMOJI[action.degree]} {bold(action.who.label)}"
    return f"{degree} · {action.type.title()} · {words.DEGREE[action.degree]}{flared}"


def _fitted(lines: Sequence[str], by: str = "\n") -> str:
    shown = list(lines)
    while len(by.join(shown)) > _FIELD_ROOM:
        shown.pop()
    more = f"{by}… **The cast**, in the menu, has the rest." if len(shown) < len(lines) else ""
    return by.join(shown) + more


def _awaited(state: Adventure) -> Field:
    return Field(
        "⏳ Waiting for", _fitted([plain(name) for name in telling.labels(_whos(state.waiting))], ", ")
    )


def _cast(table: AdventureTable) -> list[Field]:
    everyone = table.state.characters
    players = [
        f"{bold(c.label)} · {telling.dice_of(c)} · {plain(table.name_at(c.who.seat))}"
        + ("" if c.approved or table.ended else " · *awaiting approval*")
        for c in everyone
        if not c.who.npc
    ]
    npcs = telling.labels(c.who for c in everyone if c.who.npc)
    return [Field("Characters", _fitted(players)), Field("NPCs", _fitted([plain(n) for n in npcs], ", "))]


def _owed(state: Adventure) -> Field:
    owing = [f"{bold(c.label)}: {owed.track.title()}" for c in state.characters for owed in c.owed]
    return Field("🩸 A number to pick", _fitted(owing))


def _rolling(table: AdventureTable) -> Iterator[list[Button]]:
    state = table.state
    if state.characters and not isinstance(state.stage, Tie | Telling):
        step = openings.moment(state)
        yield [
            Button(
                buttons.type_label(t), to("adventure.roll", table, t, step=step), PRIMARY, words.TYPE_EMOJI[t]
            )
            for t in ActionType
        ]


def _of_stage(table: AdventureTable) -> Iterator[Button]:
    state = table.state
    if isinstance(state.stage, Contest):
        yield Button("Decline", to("adventure.decline", table, step=openings.moment(state)))
    elif isinstance(state.stage, FreePlay):
        yield Button("Create a character", to("adventure.create", table), SUCCESS)
    for move in openings.of_stage(state):
        match move:
            case moves.StartRounds():
                yield Button("Narrator: start Rounds", to("adventure.rounds", table), emoji="⚔️")
            case moves.SettleTie(roll_again):
                label = "tied characters roll again" if roll_again else "let it stand"
                yield Button(f"Narrator: {label}", to_move(table, move), PRIMARY)
            case moves.PostRound(last=True):
                yield buttons.narrators_list(table)


def _owing(table: AdventureTable) -> Iterator[Button]:
    everyone = table.state.characters
    if any(character.owed for character in everyone):
        yield Button("Pick a number", to("adventure.pick", table), SUCCESS, emoji="🩸")
    first = next((character for character in everyone if not character.approved), None)
    if first and isinstance(table.state.stage, FreePlay):
        yield Button(f"Narrator: approve {clip(first.label, 16)}", to_move(table, moves.Approve(first.id)))


def _more(table: AdventureTable) -> Iterator[Button]:
    state, open_to_narrator = table.state, list(openings.of_stage(table.state))

    def option(label: str, emoji: str, hint: str, verb: str, *args: object) -> Button:
        return Button(label, to(f"adventure.{verb}", table, *args), emoji=emoji, hint=hint)

    yield option("My sheet", "🧾", "Dice, tracks and odds", "character", "sheet")
    yield option("The cast", "👥", "Everyone in play, and how they stand", "character", "list")
    if isinstance(state.stage, InRound):
        yield option("Join the Round", "➕", "The Narrator can bring in anyone", "join", True)
        yield option("Leave the Round", "➖", "The Narrator can take out anyone", "join", False)
    if isinstance(state.stage, InRound) or state.contest:
        yield option("Side roll", "🎲", "One that does not count here", "act", None, True)
        yield option("Create a character", "✨", "The Narrator makes NPCs", "create")
    if not state.contest and not isinstance(state.stage, Telling):
        yield option("Start a Contest", "⚖️", "Two or more characters compete", "contest")
    if moves.CallOff() in open_to_narrator:
        yield Button("Narrator: call off the Contest", to_move(table, moves.CallOff()), emoji="🚫")
    yield option("Narrator: deal harm", "🩸", "A Wound or Stress, at once", "harm")
    yield option("Narrator: heal", "🌿", "Clear a mark", "heal")
    yield option("Narrator: rule on the next roll", "🔮", "Easy, hard or automatic", "ahead")
    yield option("Narrator: recent rolls", "🙈", "Rule on one, or reveal it", "rolls")
    switch = moves.SetRollableFirst(not state.rollable_first)
    label = f"Narrator: turn {'on' if switch.on else 'off'} rollable slots first"
    yield Button(label, to_move(table, switch), emoji="⚙️", hint=words.ROLLABLE_FIRST)
