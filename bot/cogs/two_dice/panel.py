"""The live panel. It is public, so of a hidden roll it shows only that there was one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice import buttons, markdown, words
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.games.two_dice import moves, openings
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Character, Who
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.stages import Acting, Contest, FreePlay, InRound, Telling, Tie
from bot.games.two_dice.state import Adventure
from bot.language import listed
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import PRIMARY, SECONDARY, SUCCESS, Button, Card, Field, rows_of
from bot.ui.message.text import bold, clip, count, plain
from bot.ui.panel.presenter import Panel

_FIELD_ROOM = 900


def panel(table: AdventureTable) -> Panel:
    state = table.state
    gist, card = _shown(table)
    fields = [field for field in (*card.fields, *([] if table.ended else [_owed(state)])) if field.value]
    card = Card(card.title, card.body, fields, f"Narrator: {table.name_at(NARRATOR)}", words.COLOUR)
    rows = [*_rolling(table), *rows_of([*_of_stage(table), *_owing(table)], 4)]
    return Panel(gist, card, rows, list(_more(table)), stays_put=not _all_in(state))


def _all_in(state: Adventure) -> bool:
    """Whether the next step is the Narrator's list, which they should not have to scroll for."""
    return isinstance(state.stage, Acting) and not state.waiting


def _heading(state: Adventure) -> str:
    if isinstance(state.stage, InRound):
        return f"Round {state.stage.round.number}"
    return "Contest" if state.contest else plain(state.title) or "Two Dice"


def _shown(table: AdventureTable) -> tuple[str, Card]:
    state, stage, title = table.state, table.state.stage, _heading(table.state)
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
            body = markdown.joined(markdown.quoted(stage.stakes), guidance)
            return f"Contest: waiting for {_few(_whos(state.waiting))}.", Card("⚖️ Contest", body, fields)
        case Tie(contest):
            return f"Contest: a tie between {_few(contest.leaders)}.", Card("⚖️ A tie", words.TIE)
    has_players = any(not character.who.npc for character in state.characters)
    played = state.encounters or sum(not action.hidden for action in state.recent) > 5
    body = words.FREE_PLAY.at(2 if played else 1) if has_players else words.NO_CAST
    gist = "the story is with the Narrator" if has_players else "create a character to join"
    scene = f"🎬 {bold(markdown.scene(state.scenes, state.scene))}" if state.scenes else ""
    return f"Two Dice: {gist}.", Card(f"🎲 {title}", markdown.joined(scene, body), _cast(table))


def _acting(state: Adventure, stage: Acting) -> tuple[str, Card]:
    round_, title, waiting = stage.round, _heading(state), _whos(state.waiting)
    guidance = (words.ACTING if waiting else words.ALL_ACTED).at(round_.encounter * round_.number)
    rolled = [line.action for line in sorted(round_.lines, key=lambda line: line.arrival)]
    seen, unseen = [a for a in rolled if not a.hidden], [a.who for a in rolled if a.hidden]
    unseen.sort(key=lambda who: (who.name, who.ordinal))
    acted = [*map(_brief, seen), *(f"🙈 {bold(label)} · unseen" for label in markdown.labels(unseen))]
    idle = [c.who for c in state.characters if state.sits_out(c) and c.id in stage.waiting]
    sitting_out = Field("💤 Sitting out", _few(idle) if idle else "")
    fields = [_awaited(state), Field("Acted", _fitted(acted)), sitting_out]
    gist = f"waiting for {_few(waiting)}" if waiting else "waiting for the Narrator"
    return f"{title}: {gist}.", Card(f"⚔️ {title}", guidance, fields)


def _whos(characters: Sequence[Character]) -> list[Who]:
    return [character.who for character in characters]


def _few(whos: Sequence[Who]) -> str:
    labels = markdown.labels(whos)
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
        "⏳ Waiting for", _fitted([plain(name) for name in markdown.labels(_whos(state.waiting))], ", ")
    )


def _cast(table: AdventureTable) -> list[Field]:
    everyone = table.state.characters
    players = [
        f"{bold(c.label)} · {markdown.dice_of(c)} · {plain(table.name_at(c.who.seat))}"
        + ("" if c.approved or table.ended else " · *awaiting approval*")
        + (" · 💤 *away*" if c.who.seat in table.state.away and not table.ended else "")
        for c in everyone
        if not c.who.npc
    ]
    npcs = markdown.labels(c.who for c in everyone if c.who.npc)
    return [Field("Characters", _fitted(players)), Field("NPCs", _fitted([plain(n) for n in npcs], ", "))]


def _owed(state: Adventure) -> Field:
    owing = [f"{bold(c.label)}: {owed.track.title()}" for c in state.characters for owed in c.owed]
    return Field("🩸 A number to pick", _fitted(owing))


def _rolling(table: AdventureTable) -> Iterator[list[Button]]:
    state = table.state
    if state.characters and not isinstance(state.stage, Tie | Telling):
        step, style = openings.moment(state), SECONDARY if _all_in(state) else PRIMARY
        yield [
            Button(
                buttons.type_label(t), to("adventure.roll", table, t, step=step), style, words.TYPE_EMOJI[t]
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
                yield replace(buttons.narrators_list(table), style=PRIMARY if _all_in(state) else SECONDARY)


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
    yield option("Away, or back", "💤", "Let the game go on without a player", "away")
    if isinstance(state.stage, FreePlay):
        yield option("Narrator: open a scene", "🎬", "A heading, an opening and who enters", "scene")
    if isinstance(state.stage, Acting):
        yield option("Narrator: roll for NPCs", "👺", "A different action for each", "npc_actions")
    yield option("Narrator: offstage", "🎭", "Prepare NPCs in secret, and bring them on", "offstage")
    yield option("Narrator: notes", "📝", "Only you see them", "notes")
    yield option("Narrator: deal harm", "🩸", "A Wound or Stress, at once", "harm")
    yield option("Narrator: heal", "🌿", "Clear marks, for one or several", "heal")
    yield option("Narrator: rule on the next roll", "🔮", "Easy, hard or automatic", "ahead")
    yield option("Narrator: recent rolls", "🙈", "Rule on one, or reveal it", "rolls")
    yield Button("House rules", to("table.options", table), emoji="⚙️", hint="The Narrator sets them")
