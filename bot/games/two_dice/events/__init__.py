"""What has happened in Two Dice. Each event holds all that is needed to tell it."""

# ruff: noqa: F403, F405 (the unions below name what is imported)
from bot.games.two_dice.events.actions import *
from bot.games.two_dice.events.backstage import *
from bot.games.two_dice.events.calls import *
from bot.games.two_dice.events.cast import *
from bot.games.two_dice.events.journal import *
from bot.games.two_dice.events.marks import *
from bot.games.two_dice.events.rounds import *

Event = (
    Created
    | Edited
    | Approved
    | Retired
    | Acted
    | RollCalled
    | CallWithdrawn
    | RuledAhead
    | Ruled
    | Revealed
    | ContestStarted
    | Declined
    | RolledAgain
    | ContestEnded
    | RoundsStarted
    | Joined
    | SteppedOut
    | Opposed
    | ListEdited
    | LinePosted
    | RoundPosted
    | HarmWeighed
    | Harmed
    | Marked
    | Healed
    | Fell
    | RollableFirstSet
    | ApprovalFirstSet
    | RealDiceSet
    | Prepared
    | Scrapped
    | Entered
    | SentOff
    | SceneOpened
    | Noted
    | NoteDropped
    | Journaled
    | CrossedOut
    | GearBrought
    | Offered
    | OfferDropped
    | Given
    | AwaySet
)
