"""The Narrator's work between the action: bringing NPCs on and off, opening scenes, and keeping notes."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.names import caseless
from bot.games.protocol import Dice, Outcome, Refusal, Seat, Tagged
from bot.games.text import required
from bot.games.two_dice import cast, events, journal, moves
from bot.games.two_dice.character import Character
from bot.games.two_dice.stages import FreePlay
from bot.games.two_dice.state import Adventure, Note
from bot.language import Text


def bring_on(state: Adventure, seat: Seat, move: moves.BringOn, dice: Dice) -> Outcome[Adventure]:
    if not move.characters:
        raise Refusal("Choose at least one NPC.")
    _check_offstage(state, move.characters)
    return Outcome(*entering(state, move.characters))


def entering(state: Adventure, ids: Collection[int]) -> tuple[Adventure, list[Tagged]]:
    """Brings on those of `ids` who are offstage. Their numbers follow the stage's, so none is skipped."""
    groups: dict[str, list[Character]] = {}
    for character in state.offstage:
        if character.id in ids:
            groups.setdefault(caseless(character.who.name), []).append(character)
    state = replace(state, offstage=tuple(c for c in state.offstage if c.id not in ids))
    happened: list[Tagged] = []
    for name, group in groups.items():
        if not _keep_their_numbers(state, name, group):
            others, group = cast.numbered(state.characters, [replace(c, unseen=False) for c in group])
            state = replace(state, characters=others)
        state, gear = journal.unpack(cast.with_added(replace(state, created=state.created + 1), group), group)
        happened += [events.Entered(state.named(character.id for character in group)), *gear]
    return state, happened


def send_off(state: Adventure, seat: Seat, move: moves.SendOff, dice: Dice) -> Outcome[Adventure]:
    leaving = state.named(move.characters)
    for character in leaving:
        if not character.who.npc:
            raise Refusal("{name} is a player's character. Only NPCs go offstage.", name=character.label)
        if is_busy(state, character):
            raise Refusal(
                "{name} has a part in the open Round or Contest. Finish that first.", name=character.label
            )
    after = cast.without(state, {character.id for character in leaving}).state
    return Outcome(replace(after, offstage=(*after.offstage, *leaving)), [events.SentOff(leaving)])


def is_busy(state: Adventure, character: Character) -> bool:
    in_contest = state.contest is not None and character.id in state.on_stage
    return in_contest or any(line.who.id == character.id for line in state.unposted)


def open_scene(state: Adventure, seat: Seat, move: moves.OpenScene, dice: Dice) -> Outcome[Adventure]:
    check_between_scenes(state)
    _check_offstage(state, move.entering)
    state = replace(state, scenes=state.scenes + 1, scene=move.title, calls=())
    happened: list[Tagged] = [events.SceneOpened(state.scenes, move.title, move.opening)]
    if move.leaving:
        exits = send_off(state, seat, moves.SendOff(move.leaving), dice)
        state, happened = exits.state, [*happened, *exits.events]
    state, entrances = entering(state, move.entering)
    return Outcome(state, [*happened, *entrances])


def check_between_scenes(state: Adventure) -> None:
    if state.contest:
        raise Refusal("A Contest is open. Finish it or call it off, and then open the scene.")
    if not isinstance(state.stage, FreePlay):
        raise Refusal("A Round is running. End the Rounds with /round end, and then open the scene.")


def write_note(state: Adventure, seat: Seat, move: moves.WriteNote, dice: Dice) -> Outcome[Adventure]:
    text = required(move.text, Text("The note is blank. Write something there."))
    new = Note(move.version, move.about)
    if move.about is not None and not state.find_offstage(move.about):
        state.character(move.about)
    old = None if move.replaces is None else note(state, move.replaces)
    notes = tuple(new if each == old else each for each in state.notes) if old else (*state.notes, new)
    return Outcome(replace(state, notes=notes), [events.Noted(text)])


def drop_note(state: Adventure, seat: Seat, move: moves.DropNote, dice: Dice) -> Outcome[Adventure]:
    gone = note(state, move.version)
    return Outcome(replace(state, notes=tuple(n for n in state.notes if n != gone)), [events.NoteDropped()])


def note(state: Adventure, version: int) -> Note:
    for each in state.notes:
        if each.version == version:
            return each
    raise Refusal("That note has been changed or deleted. /adventure notes shows them as they stand.")


def _check_offstage(state: Adventure, ids: Collection[int]) -> None:
    for character_id in ids:
        if not state.find_offstage(character_id):
            raise Refusal("{name} is in play already.", name=state.character(character_id).label)


def _keep_their_numbers(state: Adventure, name: str, group: list[Character]) -> bool:
    """NPCs whom the players have met come back as they left, unless that would confuse them with others."""
    like = (c.who for c in (*state.characters, *group) if caseless(c.who.name) == name)
    ordinals = [who.ordinal for who in like if who.npc or who.ordinal]
    distinct = len(ordinals) == 1 or (all(ordinals) and len(set(ordinals)) == len(ordinals))
    return distinct and not any(character.unseen for character in group)
