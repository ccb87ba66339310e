"""The pages on characters and their actions."""

from bot.language import Text
from bot.ui.message.rule_book import Topic

_OVERVIEW = Topic(
    "two-overview",
    Text("How to play"),
    Text("The game in brief, the Narrator"),
    [
        Text(
            "One of you is the **Narrator**, who tells what the world does. Everyone else plays a "
            "character, made of two dice."
        ),
        Text(
            "Tell the story in ordinary chat. Most things simply work. For something hard or risky, roll "
            "both dice as an **action**. Rivals can hold a **Contest**, and an encounter can be played in "
            "**Rounds**."
        ),
        Text("The Narrator begins with `/adventure start`. The panel says what to do next."),
    ],
    sources=Text("Nothing on this page rests on a report or on a ruling of ours."),
    other_names=Text(
        "rules, help, overview, basics, start, credits, designer, author, who wrote it, GM, DM, game master"
    ),
)

_CHARACTERS = Topic(
    "two-characters",
    Text("Characters"),
    Text("Action die, Approach die, approval"),
    [
        Text(
            "To the rules, a character is just two dice. Looks, manner and gear are yours to describe, with "
            "the Narrator's consent."
        ),
        Text(
            "**Action die**\n"
            "- d6: strong, tough\n"
            "- d8: charming, attractive\n"
            "- d10: agile, quick\n"
            "- d12: clever, thoughtful"
        ),
        Text(
            "**Approach die**\n"
            "- d6: forceful, hot-headed\n"
            "- d8: disciplined, brave\n"
            "- d10: sharp-eyed, attentive\n"
            "- d12: careful, level-headed"
        ),
        Text(
            "**Approval.** The Narrator approves a new character with one press, and they can play "
            "meanwhile. An edit needs no new approval. Under the house rule Approval before play, a new or "
            "edited character waits for it. The Narrator may edit or retire anyone."
        ),
    ],
    sources=Text("Our own rulings: all of “Approval”."),
    other_names=Text(
        "dice, character creation, create a character, sheet, stats, d6, d8, d10, d12, looks, "
        "edit, edit a character, retire"
    ),
)

_ACTIONS = Topic(
    "two-actions",
    Text("Actions"),
    Text("Force, Consort, Finesse, Engage, degrees of success"),
    [
        Text(
            "Roll only when something is hard or risky. Roll both your dice, and hold each against the "
            "range for that type of action. They are never added, and too high misses just as too low does."
        ),
        Text(
            "- **Force, 4 to 6:** sheer strength\n"
            "- **Consort, 5 to 8:** persuading, deceiving, any talk\n"
            "- **Finesse, 6 to 10:** quick, exact movement\n"
            "- **Engage, 7 to 12:** careful work with an object. Two d6 can try, but never reach it."
        ),
        Text(
            "Neither die in range is a **failure**, one is a **success**, and both an **overwhelming "
            "success**. An easy or a hard task can shift that outcome."
        ),
        Text(
            "**The Narrator's say.** The Narrator names the new outcome, before the roll or after. Dice "
            "and ranges stay as they are, and both verdicts are shown. You pick the type, but once the dice "
            "are seen only the Narrator can change it, even after an undo."
        ),
    ],
    sources=Text("Our own rulings: all of “The Narrator's say”."),
    other_names=Text(
        "act, roll an action, checks, action types, ranges, success, overwhelming success, "
        "crit, critical, failure, difficulty, easy, hard, persuade, deceive, rulings, undo"
    ),
)

_CONTESTS = Topic(
    "two-contests",
    Text("Contests"),
    Text("Competing, ties"),
    [
        Text(
            "Characters who compete can settle it with a **Contest**, if their players want one: anyone may "
            "decline."
        ),
        Text(
            "Everyone in it takes an action, and the best degree of success wins. If the best are tied, the "
            "Narrator accepts the tie or has just those characters roll again."
        ),
        Text(
            "**Finer points**\n"
            "- Each may use a different type.\n"
            "- If everyone fails, that is a tie.\n"
            "- Some ties can never be broken, so the bot rolls again only when asked.\n"
            "- During a Round, opponents compare their rolls for that Round."
        ),
    ],
    sources=Text("Our own rulings: all of “Finer points”."),
    other_names=Text("opposed rolls, versus, PvP, duel, draw, roll again, re-roll, decline"),
)

TOPICS = [_OVERVIEW, _CHARACTERS, _ACTIONS, _CONTESTS]
