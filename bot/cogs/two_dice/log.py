"""Each event in words, for the log and for the short records that a move leaves."""

from collections.abc import Callable, Iterable

from bot.cogs.two_dice import markdown, words
from bot.cogs.two_dice.markdown import joined, names
from bot.games.protocol import Seat
from bot.games.two_dice import events
from bot.games.two_dice.character import NARRATOR, Character, Mark, Owed
from bot.games.two_dice.stages import Blow
from bot.language import listed
from bot.ui.message.text import bold, clip, plain, quote

_NOTE_SHOWN = 200


def tell(event: events.Event, name_at: Callable[[Seat], str] = lambda _: "A player") -> str:
    """`name_at` names a seat's holder."""
    tellers = (_of_cast, _of_backstage, _of_actions, _of_contests, _of_rounds, _of_harm)
    return next(filter(None, (teller(event) for teller in tellers)), "") or _of_players(event, name_at)


def preface(roll: events.Acted | events.Ruled | events.Revealed) -> str:
    """What sets a roll apart from an ordinary one, if anything."""
    match roll:
        case events.Acted(_, "aside"):
            return "*A side roll, outside the Round or Contest*"
        case events.Ruled():
            return "*The Narrator rules*"
        case events.Revealed():
            return "👁️ *Rolled hidden, now revealed*"
    return ""


def harms(taken: Iterable[Mark | Owed]) -> str:
    return listed(markdown.mark(each) if isinstance(each, Mark) else _unpicked(each) for each in taken)


def _unpicked(owed: Owed) -> str:
    harm = f"{markdown.harm_of(owed.track)} still to pick"
    return f"{harm} ({plain(owed.cause)})" if owed.cause else harm


def _described(*alike: Character) -> str:
    first = alike[0]
    extra = f" {markdown.extras(alike)}." if first.falls_at else ""
    return joined(f"{markdown.dice_of(first)}.{extra}", quote(first.looks))


def _of_cast(event: events.Event) -> str:
    match event:
        case events.Created(characters) | events.Entered(characters) if characters:
            return f"Enter {names(c.who for c in characters)}: {_described(*characters)}"
        case events.Edited(character):
            return f"✏️ {names([character.who])} now stands at {_described(character)}"
        case events.Approved(who):
            return f"The Narrator approves {names([who])}."
        case events.Retired(characters):
            return f"Retired from the story: {names(characters)}."
    return ""


def _of_backstage(event: events.Event) -> str:
    match event:
        case events.Prepared(characters) if characters:
            return f"🙈 Offstage, {names(c.who for c in characters)}: {_described(*characters)}"
        case events.Scrapped(characters):
            return f"🙈 Retired while offstage: {names(characters)}."
        case events.SentOff(characters):
            return f"Exit {names(c.who for c in characters)}."
        case events.SceneOpened(number, title, opening):
            return joined(f"🎬 {bold(markdown.scene(number, title))}", quote(opening))
        case events.Noted(text):
            return f"🙈 The Narrator wrote a note:\n{quote(clip(text, _NOTE_SHOWN))}"
        case events.NoteDropped():
            return "🙈 The Narrator deleted a note."
        case events.ApprovalFirstSet(on):
            return f"{words.APPROVAL_FIRST}." if on else "Characters can play while they wait for approval."
    return ""


def _of_players(event: events.Event, name_at: Callable[[Seat], str]) -> str:
    match event:
        case events.Offered(who):
            return f"🤲 {names([who])} is offered to another player."
        case events.OfferDropped(who):
            return f"{names([who])} is no longer on offer."
        case events.Given(character) if character.who.seat == NARRATOR:
            return f"🤲 The Narrator plays {names([character.who])} now."
        case events.Given(character):
            return f"🤲 {bold(name_at(character.who.seat))} plays {names([character.who])} now."
        case events.AwaySet(seat, away=True):
            return f"💤 {bold(name_at(seat))} is away, and the game goes on without waiting."
        case events.AwaySet(seat):
            return f"👋 {bold(name_at(seat))} is back."
    return ""


def _of_actions(event: events.Event) -> str:
    match event:
        case events.Acted(action) | events.Ruled(action) | events.Revealed(action):
            return joined(preface(event), "🙈 " * action.hidden + markdown.action(action))
        case events.RuledAhead(characters, ruling):
            meaning = words.RULING[ruling][1]
            return f"⚖️ The next roll of {names(characters)} is ruled {markdown.ruled(ruling)}. {meaning}."
    return ""


def _of_contests(event: events.Event) -> str:
    match event:
        case events.ContestStarted(contest):
            return joined(f"⚖️ A Contest: {names(contest.parties)}.", quote(contest.stakes))
        case events.Opposed(opposition):
            return joined(
                f"⚖️ This Round's rolls decide between {names(opposition.parties)}.", quote(opposition.stakes)
            )
        case events.Declined(characters):
            return f"{names(characters)} declined the Contest."
        case events.RolledAgain(contest):
            return f"{names(contest.leaders)} roll again."
        case events.ContestEnded(_, winners):
            return markdown.result(winners) if winners else "The Contest is off."
    return ""


def _of_rounds(event: events.Event) -> str:
    match event:
        case events.RoundsStarted(_, characters):
            return f"⚔️ Rounds begin, with {names(characters)}."
        case events.Joined(characters):
            return f"{names(characters)} joined the Round."
        case events.SteppedOut(characters):
            return f"{names(characters)} left the Round."
        case events.ListEdited(line):
            return f"🙈 In the Narrator's list: {markdown.line(line)}"
        case events.LinePosted(line):
            return markdown.line(line)
        case events.RoundPosted():
            heading = f"**Round {event.number} is told.**" if event.lines else ""
            return joined(heading, *markdown.summary(event), "The Rounds are over." if event.last else "")
    return ""


def _of_harm(event: events.Event) -> str:
    match event:
        case events.HarmWeighed(_, dropped):
            return f"🙈 The Narrator {'held back' if dropped else 'weighed'} harm that would fill a track."
        case events.Harmed(who, owed):
            return markdown.blow(Blow(who, owed.track, owed.cause))
        case events.Marked(who, mark, at_random):
            how = ", picked at random" if at_random else ""
            return f"{words.TRACK_EMOJI[mark.track]} {names([who])} marks {markdown.mark(mark)}{how}."
        case events.Healed(who, marks, unpicked):
            return f"🌿 {names([who])} is healed of {harms([*marks, *unpicked])}."
        case events.Fell(_, blow):
            return markdown.blow(blow)
        case events.RollableFirstSet(on):
            return f"{words.ROLLABLE_FIRST}." if on else "Wounds may go on any free number."
    return ""
