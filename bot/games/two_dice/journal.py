"""The journal: notes that the whole party reads. A loose one is known, and one on a character is carried."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games.protocol import Dice, Outcome, Refusal, Seat, WrongSeat
from bot.games.text import required, tidy
from bot.games.two_dice import events, moves
from bot.games.two_dice.character import NARRATOR, Character, JournalEntry, Who
from bot.games.two_dice.limits import JOURNAL_LIMIT
from bot.games.two_dice.state import Adventure
from bot.language import Plural, Text


def write(state: Adventure, seat: Seat, move: moves.WriteInJournal, dice: Dice) -> Outcome[Adventure]:
    old = None if move.entry is None else entry(state, move.entry)
    if old:
        check_changeable(old, seat)
    if old and not move.text:
        after = replace(state, journal=tuple(each for each in state.journal if each.number != old.number))
        return Outcome(after, [events.CrossedOut(old)])
    text = required(move.text, Text("The entry is blank. Write something there."))
    texts = filter(None, _lines(text)) if move.as_list and not old else [text]
    new = _numbered(texts, old.number if old else state.written + 1, _carrier(state, seat, move, old))
    if old in new:
        raise Refusal("That is how the entry stands already.")
    return Outcome(_with_entries(state, new), [events.Journaled(each, old) for each in new])


def only_rewords(state: Adventure, move: moves.WriteInJournal) -> bool:
    if move.entry is None:
        return False
    carrier = entry(state, move.entry).carrier
    return move.carrier == (carrier and carrier.id)


def entry(state: Adventure, number: int) -> JournalEntry:
    for each in entries(state):
        if each.number == number:
            return each
    raise Refusal("That entry has been crossed out. /adventure journal shows those that stand.")


def check_changeable(changed: JournalEntry, seat: Seat) -> None:
    if changed.carrier and not may_change(changed, seat):
        raise WrongSeat(
            "{name} carries that, so only their own player or the Narrator can change it.",
            name=changed.carrier.label,
        )


def may_change(changed: JournalEntry, seat: Seat) -> bool:
    return changed.carrier is None or seat in (NARRATOR, changed.carrier.seat)


def entries(state: Adventure) -> tuple[JournalEntry, ...]:
    """Oldest first. A carrier who is in play has their present name and player."""
    now = {character.id: character.who for character in state.characters}
    return tuple(
        replace(each, carrier=now.get(each.carrier.id, each.carrier)) if each.carrier else each
        for each in state.journal
    )


def carried_by(state: Adventure, character: int) -> list[JournalEntry]:
    return [each for each in entries(state) if each.carrier and each.carrier.id == character]


def gear_of(state: Adventure, character: Character) -> tuple[str, ...]:
    return (*character.packed, *(each.text for each in carried_by(state, character.id)))


def unpack(state: Adventure, arrived: Sequence[Character]) -> tuple[Adventure, list[events.GearBrought]]:
    """What copied characters bring goes in the journal only once everyone knows of them."""
    happened = []
    for character in (each for each in arrived if each.packed):
        gear = _numbered(character.packed, state.written + 1, character.who)
        state = _with_entries(state.with_characters(replace(character, packed=())), gear)
        happened.append(events.GearBrought(character.who, gear))
    return state, happened


def _numbered(texts: Iterable[str], first: int, carrier: Who | None) -> tuple[JournalEntry, ...]:
    return tuple(JournalEntry(n, _lines(text), carrier) for n, text in enumerate(texts, first))


def _lines(text: str) -> tuple[str, ...]:
    """As each will be when it is loaded: one of only invisible characters is blank."""
    return tuple(map(tidy, text.splitlines()))


def _carrier(
    state: Adventure, seat: Seat, move: moves.WriteInJournal, old: JournalEntry | None
) -> Who | None:
    """Gear can be handed to anyone in play. Someone who has left the stage keeps what they had."""
    if move.carrier is None:
        return None
    if old and old.carrier:
        return old.carrier if old.carrier.id == move.carrier else state.character(move.carrier).who
    return state.controlled(seat, [move.carrier])[0].who


def _with_entries(state: Adventure, changed: Sequence[JournalEntry]) -> Adventure:
    journal = {each.number: each for each in (*state.journal, *changed)}
    length, before = (sum(len(each.text) for each in kept) for kept in (journal.values(), state.journal))
    if length > max(JOURNAL_LIMIT, before):
        raise Refusal(
            Plural(
                "The journal holds up to {n:,} character of text. Shorten an entry, or cross one out.",
                "The journal holds up to {n:,} characters of text. Shorten an entry, or cross one out.",
                JOURNAL_LIMIT,
            )
        )
    return replace(state, journal=tuple(journal.values()), written=max(state.written, *journal))
