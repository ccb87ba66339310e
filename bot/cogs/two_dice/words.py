"""Everything that Two Dice says by way of guidance."""

from typing import NamedTuple

from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Degree, Ruling

COLOUR = 0xD9822B


class Guidance(NamedTuple):
    first: str
    later: str

    def at(self, time: int) -> str:
        return self.first if time <= 1 else self.later


NO_CAST = (
    "The Narrator sets the scene. Everyone else plays a character, who is two dice and nothing more.\n\n"
    "Press **Create a character** to join. For the Narrator, it makes NPCs.\n"
    "*“Two Dice” is our name for a ruleset that its designer posted publicly.*"
)
TYPES = "💪 strength · 💬 talk and charm\n🏹 speed · 🔧 careful work"
FREE_PLAY = Guidance(
    "Tell the story in chat. When something is hard or risky, press its type or use `/act`. "
    f"One die in the range is a success, and both an overwhelming one.\n{TYPES}",
    "Play on. When it's hard or risky, press a type or use `/act`.",
)
CONTEST = Guidance(
    f"Each side presses a type, which rolls at once, or declines. The best outcome wins.\n{TYPES}",
    f"Press a type to roll.\n{TYPES}",
)
ROLL_AGAIN = "Only the tied roll again. To decline now is to concede."
TIE = "Narrator: let it stand, or have the tied characters roll again."
ACTING = Guidance(
    "One action each, in any order: press its type and say what you try. "
    "Your Approach die is your initiative, and the lowest goes first.\n"
    "Narrator: the same buttons roll for your NPCs, unseen until you post.",
    "One action each: press its type.",
)
ALL_ACTED = Guidance(
    "All the dice are in. Narrator: open your list, change what you like, and post it.",
    "All in. Over to the Narrator.",
)
TELLING = "The rolls are closed. The Narrator is telling it, one action at a time."
LIST = Guidance("Post it as it stands, or first choose an action to strike, rule on or narrate.", "")
LIST_TELLING = "Tell it in chat if you like, then post the next."
LIST_EMPTY = "Nobody has acted yet."
LIST_POSTED = "Every action is posted. Is there another Round?"
LIST_CHANGED = "The list changed before that press, so nothing was done. Here it is as it stands."
LIST_BEFORE_ENDING = "These actions are not posted yet. **Post and end** tells them and closes the Round."
PICK = "Pick its number. Rolling it later brings a complication; each button shows how often."
PICK_UNROLLABLE = "A number at 0% only fills the track: neither die can show it."
DIE_HINT = "Bigger is not better: d6 favours Force, d8 Consort, d10 Finesse and d12 Engage."
NUMBER_HINT = "Leave it out: a player picks their own, and an NPC's is random"
INTENT_EXAMPLE = "Vault the table and grab the key"
STAKES_EXAMPLE = "Who reaches the door first"
CAUSE_EXAMPLE = "An arrow in the shoulder"
OWES = "That roll was not made: this comes first."
BOUND = "These dice were seen before the undo, so the type stays {} unless the Narrator changes it."
IDEAS = "💡 Take one, twist one, or ignore them all."
ODDS_HINT = "The order of the two dice makes no difference. Give both to `/odds` for exact fractions."
NO_SEAT = (
    "You have no character here yet. If you had one in this game, /table seat takes their seat back. "
    "/character create makes a new one."
)
NO_CHARACTER = "You have no character here yet. /character create makes one."
NO_NPCS = "There are no NPCs yet. /character create makes some."
NEVER_ENGAGES = "🚫 Two d6 can never reach Engage, which starts at 7."
ROLLABLE_FIRST = "Wounds go on numbers that the dice can show, while any is free"

MEANING = {
    ActionType.FORCE: "raw strength",
    ActionType.CONSORT: "talk, charm and lies",
    ActionType.FINESSE: "speed and precision",
    ActionType.ENGAGE: "careful work with a thing",
}
TYPE_EMOJI = {
    ActionType.FORCE: "💪",
    ActionType.CONSORT: "💬",
    ActionType.FINESSE: "🏹",
    ActionType.ENGAGE: "🔧",
}
ACTION_DIE = {
    6: "Strong and tough",
    8: "Charming and attractive",
    10: "Agile and quick",
    12: "Clever and thoughtful",
}
APPROACH_DIE = {
    6: "Forceful and hot-headed",
    8: "Disciplined and brave",
    10: "Sharp-eyed and attentive",
    12: "Careful and level-headed",
}
DEGREE = {Degree.FAILURE: "Failure", Degree.SUCCESS: "Success", Degree.OVERWHELMING: "Overwhelming success"}
DEGREE_EMOJI = {Degree.FAILURE: "❌", Degree.SUCCESS: "✅", Degree.OVERWHELMING: "🌟"}
TRACK_EMOJI = {Track.WOUND: "🩸", Track.STRESS: "🌀"}
TRACK_MEANING = {Track.WOUND: "A physical injury", Track.STRESS: "A blow to the mind"}
RULING = {
    Ruling.AS_ROLLED: ("As rolled", "The dice decide"),
    Ruling.EASY: ("Easy", "One degree better than the dice"),
    Ruling.HARD: ("Hard", "One degree worse than the dice"),
    Ruling.AUTOMATIC: ("Automatic", "It succeeds; the dice give only initiative and complications"),
    Ruling.FAILURE: ("A failure", "Whatever the dice show"),
    Ruling.SUCCESS: ("A success", "Whatever the dice show"),
    Ruling.OVERWHELMING: ("An overwhelming success", "Whatever the dice show"),
}
