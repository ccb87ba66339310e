"""The game's terms, and the few sentences that several screens share."""

from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Degree
from bot.language import Text

COLOUR = 0xD9822B

TYPE_EMOJI = {
    ActionType.FORCE: "💪",
    ActionType.CONSORT: "💬",
    ActionType.FINESSE: "🏹",
    ActionType.ENGAGE: "🔧",
}
ACTION_DIE = {
    6: Text("Strong and tough"),
    8: Text("Charming and attractive"),
    10: Text("Agile and quick"),
    12: Text("Clever and thoughtful"),
}
APPROACH_DIE = {
    6: Text("Forceful and hot-headed"),
    8: Text("Disciplined and brave"),
    10: Text("Sharp-eyed and attentive"),
    12: Text("Careful and level-headed"),
}
DEGREE = {
    Degree.FAILURE: Text("Failure"),
    Degree.SUCCESS: Text("Success"),
    Degree.OVERWHELMING: Text("Overwhelming success"),
}
DEGREE_EMOJI = {Degree.FAILURE: "❌", Degree.SUCCESS: "✅", Degree.OVERWHELMING: "🌟"}
TRACK_EMOJI = {Track.WOUND: "🩸", Track.STRESS: "🌀"}
MARK = {Track.WOUND: Text("Wound {number}"), Track.STRESS: Text("Stress {number}")}
EXTRA = {
    1: Text("An extra, out at the first mark"),
    2: Text("An extra, out at the second mark"),
    3: Text("An extra, out at the third mark"),
}

APPROVAL_FIRST = Text("A new or edited character plays once the Narrator has approved them.")
HAND_ROLLED = Text("hand-rolled")
NEVER_ENGAGES = Text("Two d6 can never reach Engage, which starts at 7.")
REAL_DICE = Text("Anyone may roll real dice, and type their faces in when they act.")
ROLLABLE_FIRST = Text("Wounds go on numbers that the dice can show, while any is free.")
