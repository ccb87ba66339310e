"""Each event in words, for the log and for the short records that a move leaves."""

from collections.abc import Callable, Iterable

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.calls import text as calls
from bot.cogs.two_dice.journal import text as journal
from bot.cogs.two_dice.markdown import dice_of, joined, names
from bot.cogs.two_dice.rounds import summary
from bot.games.protocol import Seat
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character, Mark, Owed, Track
from bot.games.two_dice.dice import Ruling
from bot.games.two_dice.stages import Blow
from bot.language import Plural, Text, listed, tr, trc, trn
from bot.ui.message.text import bold, clip, quote

_NOTE_PREVIEW = 200
_RULED_AHEAD = {
    Ruling.AS_ROLLED: Text("The next roll of {names} is ruled as rolled. The dice decide."),
    Ruling.EASY: Text("The next roll of {names} is ruled easy. One degree better than the dice."),
    Ruling.HARD: Text("The next roll of {names} is ruled hard. One degree worse than the dice."),
    Ruling.AUTOMATIC: Text(
        "The next roll of {names} is ruled automatic. "
        "It succeeds; the dice give only initiative and complications."
    ),
    Ruling.FAILURE: Text("The next roll of {names} is ruled a failure. Whatever the dice show."),
    Ruling.SUCCESS: Text("The next roll of {names} is ruled a success. Whatever the dice show."),
    Ruling.OVERWHELMING: Text(
        "The next roll of {names} is ruled an overwhelming success. Whatever the dice show."
    ),
}


def tell(event: events.Event, name_at: Callable[[Seat], str] = lambda _: tr("A player")) -> str:
    """`name_at` names a seat's holder."""
    describers = (
        _of_cast,
        _of_backstage,
        journal.tell,
        calls.tell,
        _of_actions,
        _of_contests,
        _of_rounds,
        _of_harm,
    )
    return next(filter(None, (each(event) for each in describers)), "") or _of_players(event, name_at)


def preface(roll: events.Acted | events.Ruled | events.Revealed) -> str:
    """What sets a roll apart from an ordinary one, if anything."""
    match roll:
        case events.Acted(_, "aside"):
            return _italic(tr("A side roll, outside the Round or Contest"))
        case events.Ruled():
            return _italic(tr("The Narrator rules"))
        case events.Revealed():
            return "👁️ " + _italic(tr("Rolled hidden, now revealed"))
    return ""


def _italic(sentence: str) -> str:
    return f"*{sentence}*"


def harms(taken: Iterable[Mark | Owed]) -> str:
    return listed(markdown.mark(each) if isinstance(each, Mark) else _unpicked(each) for each in taken)


def _unpicked(owed: Owed) -> str:
    if owed.track is Track.WOUND:
        return markdown.with_note(trc("in a list, like “Wound 4”", "a Wound still to pick"), owed.cause)
    return markdown.with_note(trc("in a list, like “Stress 4”", "Stress still to pick"), owed.cause)


def _description(*alike: Character) -> str:
    """What follows the sentence that gives their dice."""
    falls_at, n = alike[0].falls_at, len(alike)
    extras = {
        1: Plural("An extra, out at the first mark.", "Extras, each out at the first mark.", n),
        2: Plural("An extra, out at the second mark.", "Extras, each out at the second mark.", n),
        3: Plural("An extra, out at the third mark.", "Extras, each out at the third mark.", n),
    }
    return (f" {extras[falls_at]}" if falls_at else "") + f"\n{quote(alike[0].looks)}".rstrip()


def _of_cast(event: events.Event) -> str:
    match event:
        case events.Created(characters) | events.Entered(characters) if characters:
            named, dice = names(c.who for c in characters), dice_of(characters[0])
            enter = trn(
                "Enter {names}: {dice}.", "Enter {names}: {dice}.", len(characters), names=named, dice=dice
            )
            return enter + _description(*characters)
        case events.Edited(character):
            now = tr("{name} now stands at {dice}.", name=names([character.who]), dice=dice_of(character))
            return f"✏️ {now}{_description(character)}"
        case events.Approved(who):
            return tr("The Narrator approves {name}.", name=names([who]))
        case events.Retired(characters):
            return tr("Retired from the story: {names}.", names=names(characters))
    return ""


def _of_backstage(event: events.Event) -> str:
    match event:
        case events.Prepared(characters) if characters:
            named, dice = names(c.who for c in characters), dice_of(characters[0])
            return (
                "🙈 " + tr("Offstage, {names}: {dice}.", names=named, dice=dice) + _description(*characters)
            )
        case events.Scrapped(characters):
            return "🙈 " + tr("Retired while offstage: {names}.", names=names(characters))
        case events.SentOff(characters):
            return trn(
                "Exit {names}.", "Exit {names}.", len(characters), names=names(c.who for c in characters)
            )
        case events.SceneOpened(number, title, opening):
            return joined(f"🎬 {bold(markdown.scene(number, title))}", quote(opening))
        case events.Noted(text):
            return joined("🙈 " + tr("The Narrator wrote a note:"), quote(clip(text, _NOTE_PREVIEW)))
        case events.NoteDropped():
            return "🙈 " + tr("The Narrator deleted a note.")
        case events.ApprovalFirstSet(on):
            return words.APPROVAL_FIRST() if on else tr("Characters can play while they wait for approval.")
        case events.RealDiceSet(on):
            return words.REAL_DICE() if on else tr("The bot rolls all the dice.")
    return ""


def _of_players(event: events.Event, name_at: Callable[[Seat], str]) -> str:
    match event:
        case events.Offered(who):
            return "🤲 " + tr("{name} is offered to another player.", name=names([who]))
        case events.OfferDropped(who):
            return tr("{name} is no longer on offer.", name=names([who]))
        case events.Given(character) if character.who.seat == NARRATOR:
            return "🤲 " + tr("The Narrator plays {name} now.", name=names([character.who]))
        case events.Given(character):
            player = bold(name_at(character.who.seat))
            return "🤲 " + tr("{player} plays {name} now.", player=player, name=names([character.who]))
        case events.AwaySet(seat, away=True):
            return "💤 " + tr(
                "{player} is away, and the game goes on without waiting.", player=bold(name_at(seat))
            )
        case events.AwaySet(seat):
            return "👋 " + tr("{player} is back.", player=bold(name_at(seat)))
    return ""


def _of_actions(event: events.Event) -> str:
    match event:
        case events.Acted(action) | events.Ruled(action) | events.Revealed(action):
            return joined(preface(event), "🙈 " * action.hidden + markdown.action(action))
        case events.RuledAhead(characters, ruling):
            return "⚖️ " + _RULED_AHEAD[ruling](names=names(characters))
    return ""


def _of_contests(event: events.Event) -> str:
    match event:
        case events.ContestStarted(contest):
            return joined(
                "⚖️ " + tr("A Contest: {names}.", names=names(contest.parties)), quote(contest.stakes)
            )
        case events.Opposed(opposition):
            return joined(
                "⚖️ " + tr("This Round's rolls decide between {names}.", names=names(opposition.parties)),
                quote(opposition.stakes),
            )
        case events.Declined(characters):
            return trn(
                "{names} declined the Contest.",
                "{names} declined the Contest.",
                len(characters),
                names=names(characters),
            )
        case events.RolledAgain(contest):
            return tr("{names} roll again.", names=names(contest.leaders))
        case events.ContestEnded(_, winners):
            return markdown.result(winners) if winners else tr("The Contest is off.")
    return ""


def _of_rounds(event: events.Event) -> str:
    match event:
        case events.RoundsStarted(_, characters):
            return "⚔️ " + tr("Rounds begin, with {names}.", names=names(characters))
        case events.Joined(characters):
            return trn(
                "{names} joined the Round.",
                "{names} joined the Round.",
                len(characters),
                names=names(characters),
            )
        case events.SteppedOut(characters):
            return trn(
                "{names} left the Round.", "{names} left the Round.", len(characters), names=names(characters)
            )
        case events.ListEdited(line):
            return "🙈 " + tr("In the Narrator's list: {action}", action=summary.line(line))
        case events.LinePosted(line):
            return summary.line(line)
        case events.RoundPosted():
            return summary.whole(event, in_full=True)
    return ""


def _of_harm(event: events.Event) -> str:
    match event:
        case events.HarmWeighed(_, dropped=True):
            return "🙈 " + tr("The Narrator held back harm that would fill a track.")
        case events.HarmWeighed():
            return "🙈 " + tr("The Narrator weighed harm that would fill a track.")
        case events.Harmed(who, owed):
            return markdown.blow(Blow(who, owed.track, owed.cause))
        case events.Marked(who, mark, at_random):
            sentence = (
                Text("{name} marks {mark}, picked at random.") if at_random else Text("{name} marks {mark}.")
            )
            return f"{words.TRACK_EMOJI[mark.track]} {sentence(name=names([who]), mark=markdown.mark(mark))}"
        case events.Healed(who, marks, unpicked):
            return "🌿 " + tr(
                "{name} is healed of {marks}.", name=names([who]), marks=harms([*marks, *unpicked])
            )
        case events.Fell(_, blow):
            return markdown.blow(blow)
        case events.RollableFirstSet(on):
            return words.ROLLABLE_FIRST() if on else tr("Wounds may go on any free number.")
    return ""
