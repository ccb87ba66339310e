"""Which moves are open to whom, and how long a button for one stays good."""

import zlib
from collections.abc import Iterator

from bot.games.protocol import Seat
from bot.games.two_dice import acting, backstage, moves, rounds
from bot.games.two_dice.character import NARRATOR, Character, Track
from bot.games.two_dice.dice import ActionType, Ruling
from bot.games.two_dice.limits import MOST_CHARACTERS, MOST_IN_SCENE, MOST_JOURNAL_ENTRIES, MOST_NOTES
from bot.games.two_dice.roll_call import RollCall
from bot.games.two_dice.stages import Acting, Contest, FreePlay, InRound, Tie
from bot.games.two_dice.state import Adventure


def open_moves(state: Adventure, seat: Seat) -> Iterator[moves.Move]:
    """A move that is filled in on a form is listed blank: no words, and no characters."""
    if len(state.characters) < MOST_CHARACTERS:
        yield moves.CreateNpcs("", 6, 6) if seat == NARRATOR else moves.Create("", 6, 6)
    mine = [character for character in state.characters if seat in (NARRATOR, character.who.seat)]
    if mine and len(state.characters) > 1 and isinstance(state.stage, FreePlay | Acting):
        yield moves.StartContest(())
    waiting = {character.id for character in state.waiting}
    for character in mine:
        yield from _of_character(state, seat, character, awaited=character.id in waiting)
    yield from of_players(state, seat)
    if len(state.journal) < MOST_JOURNAL_ENTRIES:
        yield moves.WriteInJournal("")
    if seat == NARRATOR:
        yield from _of_narrator(state)
        yield from _of_backstage(state)
        yield from of_stage(state)


def of_stage(state: Adventure) -> Iterator[moves.Move]:
    """The Narrator's moves that belong to the present stage."""
    stage = state.stage
    if isinstance(stage, FreePlay) and state.characters:
        yield moves.StartRounds(())
    if isinstance(stage, Tie):
        yield from (moves.SettleTie(roll_again=False), moves.SettleTie(roll_again=True))
    if state.contest:
        yield moves.CallOff()
    if isinstance(stage, InRound):
        if stage.round.lines:
            yield moves.PostRound()
        yield moves.PostRound(last=True)
        if state.unposted:
            yield moves.PostLine()
        for line in state.unposted:
            yield from of_line(state, line.who.id)


def of_line(state: Adventure, character: int) -> Iterator[moves.Move]:
    line = state.line(character)
    yield moves.Amend(character)
    if line.struck != "removed":
        yield moves.Strike(character, struck=not line.struck)
    if not line.struck:
        yield moves.Harm((), Track.WOUND, line=character)
    if line.blows:
        yield moves.DropHarm(character)
    shifts = (moves.Shift(character, -1), moves.Shift(character, 1))
    yield from (shift for shift in shifts if rounds.tied_neighbour(state, line, shift.by))


def of_picking(state: Adventure, character: Character) -> Iterator[moves.PickMark]:
    for owed in character.owed:
        for number in (*character.pickable(owed.track, rollable_first=state.rollable_first), None):
            yield moves.PickMark(character.id, owed.serial, number)


def _of_character(
    state: Adventure, seat: Seat, character: Character, *, awaited: bool
) -> Iterator[moves.Move]:
    one, stage = (character.id,), state.stage
    yield from (moves.Edit(character.id), moves.Retire(one))
    yield from of_picking(state, character)
    if not character.owed and (seat == NARRATOR or not state.awaits_approval(character)):
        seen = acting.seen_type(state, character) if seat != NARRATOR else None
        yield from (moves.Act(one, each) for each in ([seen] if seen else ActionType))
    if character.who.npc:
        yield moves.TakeOut(one)
    if (
        character.who.npc
        and not backstage.is_busy(state, character)
        and len(state.offstage) < MOST_CHARACTERS
    ):
        yield moves.SendOff(one)
    if awaited and isinstance(stage, Contest):
        yield moves.Decline(one)
    if isinstance(stage, InRound):
        if character.id in stage.round.cast:
            yield moves.StepOut(one)
        elif len({character.id, *stage.round.cast, *(x.who.id for x in stage.round.lines)}) <= MOST_IN_SCENE:
            yield moves.Join(one)


def of_players(state: Adventure, seat: Seat) -> Iterator[moves.Move]:
    """An offer is made to a person, whom the rules cannot name, so only its withdrawal is listed."""
    for player in sorted({character.who.seat for character in state.characters} - {NARRATOR} | {*state.away}):
        if seat in (NARRATOR, player):
            yield moves.SetAway(player, player not in state.away)
    offered = {offer.character for offer in state.offers}
    for character in state.characters:
        if character.lent_by == seat:
            yield moves.TakeBack(character.id)
        if character.id in offered and seat in (NARRATOR, character.who.seat):
            yield moves.DropOffer(character.id)


def _of_backstage(state: Adventure) -> Iterator[moves.Move]:
    if isinstance(state.stage, FreePlay):
        yield moves.OpenScene()
    if len(state.notes) < MOST_NOTES:
        yield moves.WriteNote("", 0)
    yield from (moves.DropNote(note.version) for note in state.notes)
    for character in state.offstage:
        yield from (moves.BringOn((character.id,)), moves.Edit(character.id), moves.Retire((character.id,)))


def _of_narrator(state: Adventure) -> Iterator[moves.Move]:
    yield moves.SetHouseRules(rollable_first=not state.rollable_first)
    yield moves.SetHouseRules(approval_first=not state.approval_first)
    yield moves.SetHouseRules(real_dice=not state.real_dice)
    if state.characters:
        yield from (moves.Harm((), Track.WOUND), moves.RuleAhead((), Ruling.AS_ROLLED))
        yield moves.CallForRoll(())
    yield from (moves.WithdrawCall(call.number) for call in state.calls)
    if state.unconfirmed:
        yield from (moves.ConfirmHarm(sure=True), moves.ConfirmHarm(sure=False))
    for character in state.characters:
        if not character.approved:
            yield moves.Approve(character.id)
        if character.marks:
            yield from (moves.Heal(character.id), moves.HealGroup((character.id,)))
    for action in state.rulable:
        yield moves.Rule(*action.key)
        if action.hidden:
            yield moves.Reveal(*action.key)


def moment(state: Adventure) -> str:
    """Names the open Round or bout of a Contest."""
    if isinstance(state.stage, InRound):
        return f"r{state.stage.round.encounter}.{state.stage.round.number}"
    return f"c{state.contest.number}.{state.contest.bout}" if state.contest else ""


def call_step(call: RollCall | None) -> str:
    """Tells a call from one that took its number after an undo. Answers do not change it."""
    return _digest(call.type, call.intent, call.ruling) if call else ""


def step(state: Adventure, move: moves.Move) -> str:
    """Nobody's button depends on another's roll, so presses at the same instant all count."""
    match move:
        case moves.Act(characters):
            # A button that went stale would give a hidden roll away.
            unseen = [] if move.hidden else [action.who.id for action in state.recent if action.hidden]
            rolls = [c.rolls - unseen.count(c.id) for c in state.characters if c.id in characters]
            return _digest(moment(state), rolls)
        case moves.PostLine() | moves.PostRound():
            # The Narrator posts the list that they saw: a late roll makes it stale.
            return _digest(moment(state), sorted(line.who.id for line in state.unposted))
        case moves.Shift():
            return _digest(moment(state), [line.who.id for line in state.unposted])
        case moves.ConfirmHarm():
            harm = state.unconfirmed
            return _digest(harm, [c.harms for c in state.characters if harm and c.id in harm.characters])
        case moves.Decline() | moves.SettleTie() | moves.CallOff() | moves.StartContest():
            return moment(state)
        case moves.Amend() | moves.Strike() | moves.DropHarm() | moves.Narrate() | moves.TakeOut():
            return moment(state)
    return ""


def _digest(*parts: object) -> str:
    return f"{zlib.crc32(repr(parts).encode()):x}"
