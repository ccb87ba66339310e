"""What can be done in Two Dice. Characters are named by id."""

# ruff: noqa: F403, F405 (the unions below name what is imported)
from bot.games.two_dice.moves.actions import *
from bot.games.two_dice.moves.backstage import *
from bot.games.two_dice.moves.calls import *
from bot.games.two_dice.moves.cast import *
from bot.games.two_dice.moves.journal import *
from bot.games.two_dice.moves.marks import *
from bot.games.two_dice.moves.rounds import *

PlayerMove = (
    Create
    | Edit
    | WriteInJournal
    | Retire
    | Act
    | StartContest
    | Decline
    | Join
    | StepOut
    | PickMark
    | Offer
    | DropOffer
    | Take
    | TakeBack
    | SetAway
)
NarratorMove = (
    CreateNpcs
    | Approve
    | CallForRoll
    | WithdrawCall
    | RuleAhead
    | Rule
    | Reveal
    | SettleTie
    | CallOff
    | StartRounds
    | Amend
    | Strike
    | Shift
    | DropHarm
    | PostLine
    | PostRound
    | Harm
    | ConfirmHarm
    | Heal
    | BringOn
    | SendOff
    | OpenScene
    | WriteNote
    | DropNote
    | ActEach
    | Narrate
    | TakeOut
    | HealGroup
    | SetHouseRules
)
Move = PlayerMove | NarratorMove
