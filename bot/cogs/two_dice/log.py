"""Each event in words, for the log and for the short records that a move leaves."""

from bot.cogs.two_dice import telling, words
from bot.cogs.two_dice.telling import joined, names
from bot.games.two_dice import events
from bot.games.two_dice.character import Character
from bot.games.two_dice.stages import Blow
from bot.ui.text import listed, quote


def tell(event: events.Event) -> str:
    return (
        _of_cast(event) or _of_actions(event) or _of_contests(event) or _of_rounds(event) or _of_harm(event)
    )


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


def _described(character: Character) -> str:
    return joined(f"{telling.dice_of(character)}.", quote(character.looks))


def _of_cast(event: events.Event) -> str:
    match event:
        case events.Created(characters) if characters:
            return f"Enter {names(c.who for c in characters)}: {_described(characters[0])}"
        case events.Edited(character):
            return f"✏️ {names([character.who])} now stands at {_described(character)}"
        case events.Approved(who):
            return f"The Narrator approves {names([who])}."
        case events.Retired(characters):
            return f"Retired from the story: {names(characters)}."
    return ""


def _of_actions(event: events.Event) -> str:
    match event:
        case events.Acted(action) | events.Ruled(action) | events.Revealed(action):
            return joined(preface(event), "🙈 " * action.hidden + telling.action(action))
        case events.RuledAhead(characters, ruling):
            meaning = words.RULING[ruling][1]
            return f"⚖️ The next roll of {names(characters)} is ruled {telling.ruled(ruling)}. {meaning}."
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
            return telling.result(winners) if winners else "The Contest is off."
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
            return f"🙈 In the Narrator's list: {telling.line(line)}"
        case events.LinePosted(line):
            return telling.line(line)
        case events.RoundPosted():
            heading = f"**Round {event.number} is told.**" if event.lines else ""
            return joined(heading, *telling.summary(event), "The Rounds are over." if event.last else "")
    return ""


def _of_harm(event: events.Event) -> str:
    match event:
        case events.HarmWeighed(_, dropped):
            return f"🙈 The Narrator {'held back' if dropped else 'weighed'} harm that would fill a track."
        case events.Harmed(who, owed):
            return telling.blow(Blow(who, owed.track, owed.cause))
        case events.Marked(who, mark, at_random):
            how = ", picked at random" if at_random else ""
            return f"{words.TRACK_EMOJI[mark.track]} {names([who])} marks {telling.mark(mark)}{how}."
        case events.Healed(who, marks):
            return f"🌿 {names([who])} is healed of {listed(map(telling.mark, marks))}."
        case events.Fell(_, blow):
            return telling.blow(blow)
        case events.RollableFirstSet(on):
            return f"{words.ROLLABLE_FIRST}." if on else "Wounds may go on any free number."
    return ""
