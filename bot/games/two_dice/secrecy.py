"""What each seat may see, what an undo cannot hide again, and what an erasure removes."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.protocol import Outcome, Seat
from bot.games.two_dice import acting, cast, events, players
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.stages import InRound, Line, Telling
from bot.games.two_dice.state import Adventure, Glimpse

_PRIVATE = (
    events.ListEdited
    | events.HarmWeighed
    | events.Prepared
    | events.Scrapped
    | events.Noted
    | events.NoteDropped
)


def seen_by(state: Adventure, seat: Seat | None) -> Adventure:
    if seat == NARRATOR:
        return state
    unseen = {a.key for a in (*state.recent, *(x.action for x in state.unposted)) if not sees(seat, a)}
    if isinstance(state.stage, InRound):
        posted = state.stage.round.lines[: state.stage.posted]
        open_rolls = [Line(line.action, line.arrival) for line in state.unposted if sees(seat, line.action)]
        state = state.with_round(lines=(*posted, *sorted(open_rolls, key=lambda line: line.rank)))
    return replace(
        state,
        characters=tuple(_as_seen(character, unseen) for character in state.characters),
        recent=tuple(action for action in state.recent if sees(seat, action)),
        unconfirmed=None,
        glimpses=tuple(seen for seen in state.glimpses if seen.seat == seat),
        offstage=(),
        notes=(),
        prepared=(),
    )


def _as_seen(character: Character, unseen: set[tuple[int, int]]) -> Character:
    """Without any sign of their latest rolls, if those are unseen."""
    rolls = character.rolls
    while (character.id, rolls) in unseen:
        rolls -= 1
    is_plain = rolls == character.rolls and not character.seen_type
    return character if is_plain else replace(character, rolls=rolls, seen_type=None)


def sees(seat: Seat | None, action: Action) -> bool:
    return not action.hidden or seat == NARRATOR or (action.by_player and seat == action.who.seat)


def may_know(event: object, seat: Seat | None) -> bool:
    if isinstance(event, events.Acted | events.Ruled):
        return sees(seat, event.action)
    return seat == NARRATOR or not isinstance(event, _PRIVATE)


def is_private(event: object) -> bool:
    return not may_know(event, None)


def dice_told(event: events.Event) -> Iterator[tuple[str, int]]:
    """Real dice tell nothing of the bot's, which may have been rolled in secret and undone."""
    for action in _told(event):
        if not action.by_hand:
            sides = action.action_die.sides, action.approach_die.sides
            yield from zip(acting.purposes(action.who, action.number), sides, strict=True)


def hand_rolled(event: events.Event) -> Iterator[str]:
    for action in [event.action] if isinstance(event, events.Acted) else _told(event):
        if action.by_hand:
            yield from acting.purposes(action.who, action.number)


def _told(event: events.Event) -> list[Action]:
    match event:
        case events.Revealed(action):
            return [action]
        case events.LinePosted(line):
            return [line.action]
        case events.RoundPosted():
            return [line.action for line in event.lines]
    return []


def rewind(current: Adventure, earlier: Adventure) -> Adventure:
    """An undo takes back a roll, but not the sight of it."""
    glimpses: dict[tuple[int, int], Glimpse] = {}
    for seen in (*current.glimpses, *earlier.glimpses, *_undone(current, earlier)):
        key = seen.character, seen.number
        glimpses[key] = replace(seen, by_hand=seen.by_hand and glimpses.get(key, seen).by_hand)
    return replace(earlier, glimpses=tuple(glimpses.values()))


def _undone(current: Adventure, earlier: Adventure) -> Iterator[Glimpse]:
    """A character's latest roll may no longer be at hand, and one that a secret roll followed still is."""
    rolls = {character.id: character.rolls for character in earlier.characters}
    at_hand = {a.key: a for a in (*current.rulable, *(line.action for line in current.unposted))}
    for c in current.characters:
        if c.seen_type and c.rolls > rolls.get(c.id, 0) and (c.id, c.rolls) not in at_hand:
            yield Glimpse(c.id, c.who.seat, c.rolls, c.seen_type, c.action_die, c.approach_die)
    for action in at_hand.values():
        who = action.who
        is_undone = current.find(who.id) and action.number > rolls.get(who.id, 0)
        if is_undone and not who.npc and sees(who.seat, action):
            yield _glimpse_of(action)
    still_hidden = {action.key for action in _hidden_from_players(current)}
    for action in _hidden_from_players(earlier):
        # The id of one who has left is never reused.
        if action.key not in still_hidden and earlier.find(action.who.id):
            yield _glimpse_of(action)


def _glimpse_of(action: Action) -> Glimpse:
    who, sides = action.who, (action.action_die.sides, action.approach_die.sides)
    return Glimpse(who.id, who.seat, action.number, action.type, *sides, action.by_hand)


def _hidden_from_players(state: Adventure) -> list[Action]:
    """The Narrator's hidden rolls for players' characters."""
    actions = (*state.recent, *(line.action for line in state.unposted))
    return [action for action in actions if action.hidden and not action.who.npc]


def words_about(event: events.Event, seat: Seat) -> Iterator[str]:
    """The Narrator can edit a player's character, and what they save still holds the player's words."""
    if isinstance(event, events.Edited) and _first_player(event.character) == seat != NARRATOR:
        yield from filter(None, (event.character.who.name, event.character.looks))


def _first_player(character: Character) -> Seat:
    return character.lent_by or character.who.seat


def forget(state: Adventure, seat: Seat) -> Outcome[Adventure]:
    """It may decide a Contest that waited only for them. A character whom they borrowed goes back."""
    for character in state.characters:
        if character.lent_by and character.who.seat == seat:
            state = players.passed(state, character, character.lent_by).state
    lent = [replace(character, lent_by=None) for character in state.characters if character.lent_by == seat]
    state = replace(
        players.back(state.with_characters(*lent), seat)[0],
        departed=tuple(d for d in state.departed if seat not in (d.character.who.seat, d.character.lent_by)),
    )
    if seat == NARRATOR:
        state = replace(state, offstage=(), notes=(), calls=())
    outcome = cast.without(state, {c.id for c in state.characters if c.who.seat == seat})
    state = outcome.state
    if isinstance(state.stage, InRound):
        state = replace(state, stage=_round_without(state.stage, seat))
    kept = tuple(entry for entry in state.journal if not (entry.carrier and entry.carrier.seat == seat))
    recent = tuple(action for action in state.recent if action.who.seat != seat)
    glimpses = tuple(seen for seen in state.glimpses if seen.seat != seat)
    return replace(outcome, state=replace(state, journal=kept, recent=recent, glimpses=glimpses))


def _round_without(stage: InRound, seat: Seat) -> InRound:
    old = stage.round
    lines = tuple(
        replace(line, blows=tuple(blow for blow in line.blows if blow.who.seat != seat))
        for line in old.lines
        if line.who.seat != seat
    )
    oppositions = tuple(each for each in old.oppositions if all(who.seat != seat for who in each.parties))
    new = replace(old, lines=lines, oppositions=oppositions)
    if not isinstance(stage, Telling):
        return replace(stage, round=new)
    posted = sum(line.who.seat != seat for line in old.lines[: stage.posted])
    return Telling(new, posted, tuple(who for who in stage.absent if who.seat != seat))
