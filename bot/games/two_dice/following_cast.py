"""Holds a log's arrivals, edits and gifts to the rules, as they choose a die's id, seat and sides."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.following import require
from bot.games.protocol import Seat
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character
from bot.games.two_dice.counts import OTHER_MARKS, Counts, Location, dice_of, either, new_counts, numbers
from bot.games.two_dice.ledger import Ledger
from bot.games.two_dice.limits import FIRST_PREPARED

OTHER_DICE = "Those are not the character's dice."
_OTHER_ID = "That is not the id that the rules give a new character."
_NOT_THEIRS = "That move is not for the seat that made it."


class CastFollower:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._logged = ledger, ledger.logged
        self.created = 0
        self._seats = NARRATOR + 1
        """A seat outlasts the undo of the move that made it."""

    def follow(self, event: events.Event, seat: Seat | None) -> None:
        ledger = self._ledger
        match event:
            case events.Created(characters):
                self._create(characters, seat)
            case events.Prepared(characters):
                self._prepare(characters)
            case events.Entered(characters):
                self.created += 1
                for character in characters:
                    self._enter(character)
            case events.Edited(character):
                self._edit(character, seat)
            case events.Offered(who):
                require(seat in (NARRATOR, who.seat), _NOT_THEIRS)
                ledger.put(replace(ledger.in_their_seat(who), is_offered=True))
            case events.OfferDropped(who):
                ledger.put(replace(ledger.of(who), is_offered=False))
            case events.Given(character, giver):
                self._give(character, giver, seat)
            case events.SentOff(characters):
                for character in characters:
                    self._leave(self._as_shown(character), "offstage")
            case events.Fell(character):
                self._leave(self._as_shown(character), "gone")
            case events.Retired(whos):
                for who in whos:
                    self._leave(ledger.in_their_seat(who), "gone")

    def _create(self, characters: Iterable[Character], seat: Seat | None) -> None:
        for character in characters:
            self._seat(character, seat)
            self._ledger.put(self._with_new_id(character))
            if character.id < FIRST_PREPARED:
                self.created = max(self.created, character.id)

    def _with_new_id(self, character: Character) -> Counts:
        """An undone roll that was seen keeps its id for its player, and other characters pass over it."""
        id_, ledger, new = character.id, self._ledger, new_counts(character, self._logged.erasures)
        is_next = id_ > self.created and (id_ == self.created + 1 or self._may_be_seen(id_ - 1))
        require(is_next or (not character.who.npc and self._may_be_seen(id_)), _OTHER_ID)
        if old := ledger.counts.get(id_):
            # A hidden roll can be shown, and that undone, after its character has left.
            was_shown = self._logged.has_gaps or (ledger.has_undone and ledger.lifetime[id_].has_hidden_roll)
            require(was_shown and (old.place == "gone" or ledger.erased_since(old)), _OTHER_ID)
            new, ledger.lifetime[id_].is_shared = either(new, old), True
        return new

    def _may_be_seen(self, id_: int) -> bool:
        lifetime = self._ledger.lifetime[id_]
        return bool(lifetime.rolls or (lifetime.seats and self._logged.has_gaps))

    def _prepare(self, characters: Iterable[Character]) -> None:
        """It is kept apart from the counts, since a player's undo leaves it standing."""
        for character in characters:
            if character.id in self._ledger.counts:
                self._as_shown(character, "offstage")
            self._ledger.lifetime[character.id].dice.add(dice_of(character))

    def _enter(self, character: Character) -> None:
        ledger = self._ledger
        require(character.who.npc, "Only NPCs come from offstage.")
        was_prepared = self._logged.has_gaps or dice_of(character) in ledger.lifetime[character.id].dice
        require(was_prepared, "No earlier move prepared that character with those dice.")
        if character.id in ledger.counts:
            ledger.put(replace(_with_dice(self._as_shown(character, "offstage"), character), place="in play"))
        else:
            require(character.id >= FIRST_PREPARED, _OTHER_ID)
            ledger.put(new_counts(character, self._logged.erasures))

    def _edit(self, character: Character, seat: Seat | None) -> None:
        count = self._as_shown(character)
        is_tested = count.next_roll.start > 1 or count.settled or count.owed
        is_players = seat == character.who.seat and (dice_of(character) in count.dice or not is_tested)
        require(seat == NARRATOR or is_players, _NOT_THEIRS)
        self._ledger.put(_with_dice(count, character))

    def _give(self, character: Character, giver: Seat, seat: Seat | None) -> None:
        self._seat(character, seat)
        count = self._as_shown(replace(character, who=replace(character.who, seat=giver)))
        lender = count.character.lent_by
        require(count.is_offered or seat == lender, "The character was neither on offer nor lent by them.")
        require(dice_of(character) in count.dice, OTHER_DICE)
        # An erased lender is forgotten with no event.
        owners = {lender or giver, giver} if self._ledger.erased_since(count) else {lender or giver}
        lenders = {None if owner in (NARRATOR, seat) else owner for owner in owners}
        require(character.lent_by in lenders, "It names another lender than the character's.")
        passed = replace(character, owed=())
        self._ledger.put(replace(count, character=passed, is_offered=False, erasures=self._logged.erasures))

    def _seat(self, character: Character, seat: Seat | None) -> None:
        """A character goes to whoever made the move, and a newcomer is given the next seat."""
        require(character.who.seat == seat, _NOT_THEIRS)
        require(character.who.seat <= self._seats, "Nobody had been given that seat.")
        self._seats = max(self._seats, character.who.seat + 1)

    def _leave(self, count: Counts, place: Location) -> None:
        self._ledger.put(replace(count, place=place, is_offered=False))

    def _as_shown(self, character: Character, place: Location = "in play") -> Counts:
        count = self._ledger.in_their_seat(character.who, place)
        require(numbers(character.marks) == numbers(count.character.marks), OTHER_MARKS)
        return count


def _with_dice(count: Counts, character: Character) -> Counts:
    changed = replace(character, owed=(), lent_by=count.character.lent_by)
    return replace(count, character=changed, dice=frozenset({dice_of(character)}))
