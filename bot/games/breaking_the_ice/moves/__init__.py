"""What a player can do. Where an edit has `None`, that field stays as it is."""

# ruff: noqa: F403, F405 (the unions below name what is imported)
from bot.games.breaking_the_ice.moves.dates import *
from bot.games.breaking_the_ice.moves.sheet import *
from bot.games.breaking_the_ice.moves.turn import *

SheetMove = (
    SetTone | Describe | RewordWeb | SetTraits | SetSetting | Retell | Correct | OpenDate | SetHouseRules
)
WebMove = AddWords | PaceWebs | SkipWebs | SetWeb | Introduce
DiceMove = RollAttraction | AwardBonus | AwardRerolls | ShowCompatibility | Reward
SceneMove = Ask | Grant | Decline | HandOver | AddTrait | RaiseAttraction | MakeCompatibility | Stop
DateMove = (
    TellUnmoved | NextTurn | EndDate | RollLevels | SaveLevel | LetFade | BeginLastDate | RollFinalLevels
)
Move = SheetMove | WebMove | DiceMove | SceneMove | DateMove | Answer | Close
