"""The rules of Two Dice, in our own words."""

from bot.games.two_dice.rules import RULES
from bot.language import Text
from bot.ui.message.rule_book import RuleBook, Topic

_CHARACTERS = Topic(
    "two-characters",
    Text("Characters"),
    Text("The Action die, the Approach die, NPCs"),
    [
        Text(
            "To the rules, a character is just two dice. Appearance, manner and gear are yours to describe, "
            "with the Narrator's consent. {ruling} The Narrator approves a new character with one press, and "
            "it can play before then. The Narrator may edit or retire anyone, and NPCs work just like the "
            "rest."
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
    ],
)

_ACTIONS = Topic(
    "two-actions",
    Text("Actions"),
    Text("Force, Consort, Finesse, Engage, degrees of success"),
    [
        Text(
            "Roll only when something is difficult or dangerous. Pick a type, roll both your dice, and hold "
            "each against its range. They are never added, and too high misses just as too low does."
        ),
        Text(
            "- **Force, 4 to 6:** sheer strength\n"
            "- **Consort, 5 to 8:** talk of any kind, honest or not\n"
            "- **Finesse, 6 to 10:** quick, exact movement\n"
            "- **Engage, 7 to 12:** careful, focused work with an object"
        ),
        Text(
            "Neither die in range is a **failure**, one is a **success**, and both an **overwhelming "
            "success**."
        ),
        Text(
            "An easy or a hard task can shift the outcome. {ruling} The Narrator names the new one, before "
            "the roll or after. Dice and ranges stay as they are, and everyone sees both the dice's verdict "
            "and the Narrator's. Once dice are seen, only the Narrator can change the type, even after an "
            "undo."
        ),
        Text("Two d6 cannot reach Engage's range. The bot warns you, but lets you try."),
    ],
)

_CONTESTS = Topic(
    "two-contests",
    Text("Contests"),
    Text("Competing, and ties"),
    [
        Text(
            "Characters who compete can settle it with a **Contest**, if their players want one: anyone may "
            "decline."
        ),
        Text("Everyone in it takes an action, and the best degree of success wins."),
        Text("If the best are tied, the Narrator accepts the tie or has just those characters roll again."),
        Text(
            "{ruling} Each may use a different type. If everyone fails, that is a tie. Some ties can never "
            "be broken, so the bot rolls again only when asked. During a Round, opponents compare the rolls "
            "they have already made for it."
        ),
    ],
)

_ROUNDS = Topic(
    "two-rounds",
    Text("Rounds"),
    Text("Encounters, combat and initiative"),
    [
        Text(
            "The Narrator can play an encounter out in **Rounds**, with one action for each participant. "
            "{ruling} Roll in any order. A roll on the side can be marked as no part of the Round."
        ),
        Text("Whatever your **Approach die** shows on that action is also your **initiative**."),
        Text(
            "The Narrator receives every action and its degree, **lowest initiative first**, and tells what "
            "happens in that order. The next Round follows."
        ),
        Text(
            "An action is passed over if an earlier one has made it impossible. {ruling} Its complications "
            "go with it. The bot strikes out anyone removed before their moment comes, and the Narrator "
            "strikes the rest."
        ),
        Text(
            "{ruling} Ties are marked, and go to the lower Action die, then to the earlier roll, unless the "
            "Narrator reorders them. An action that cannot fail is rolled anyway, for its initiative and "
            "complications. A mark taken in a Round first matters on the next roll."
        ),
    ],
)

_HARM = Topic(
    "two-harm",
    Text("Wounds and Stress"),
    Text("Harm, marks, tracks and healing"),
    [
        Text(
            "Your **Wound** track is numbered from 1 up to 18 less your Action die's sides, and your "
            "**Stress** track from 1 up to your Approach die's sides."
        ),
        Text(
            "Bodily harm marks a free Wound number, and harm to the mind a free Stress number. {ruling} The "
            "Narrator declares it and its cause. You choose the number, or leave it to chance, before you "
            "next roll. The Narrator can choose for a player who is away."
        ),
        Text(
            "The rules also speak of slots matching a die's faces, but five pairs of dice have Wound numbers "
            "that they cannot roll. {ruling} We follow the formula, so you may mark those. The Narrator can "
            "turn on “rollable slots first”."
        ),
        Text("Healing removes a mark. {ruling} The Narrator chooses which one."),
        Text("Fill either track and the character leaves the game, past all healing."),
        Text(
            "{ruling} Once a character has rolled or been marked, only the Narrator can change their dice, "
            "and never in a way that loses a mark or fills a track."
        ),
    ],
)

_COMPLICATIONS = Topic(
    "two-complications",
    Text("Complications"),
    Text("Rolling a marked number"),
    [
        Text(
            "Roll a number that you have marked, and the old hurt makes itself felt at once: a "
            "**complication**. It comes on top of the action's outcome, and does not alter it."
        ),
        Text("If that number is marked on both tracks, the complication is **severe**."),
        Text(
            "{ruling} Both dice are checked against both tracks whenever you act, in Contests and their "
            "re-rolls too. A double brings one complication, and two different marked numbers bring two. A "
            "complication does not itself add a mark."
        ),
    ],
)

_CAMPAIGN = Topic(
    "two-campaign",
    Text("A campaign"),
    Text("Offstage NPCs, extras, absent players, secret rolls"),
    [
        Text("{ruling} All of this page is ours."),
        Text(
            "An **offstage** NPC is known only to the Narrator, and takes no part until brought on. They can "
            "be sent off again. The Narrator may **take an NPC out** at any moment, and an **extra** goes "
            "out at their first, second or third mark."
        ),
        Text(
            "A character passes to another player if the giver and the taker agree, and their first player "
            "can take them back. An NPC who is given away becomes a player's character."
        ),
        Text(
            "A character **copied** from another game keeps their name, dice, looks and portrait, and their "
            "marks unless the Narrator clears them. One who is out for good comes only as a fresh start."
        ),
        Text(
            "Nobody waits for a player who is **away**. Their characters sit Rounds out, unless someone "
            "covers for them."
        ),
        Text(
            "A player may roll **in secret**: only they and the Narrator see it, until the Narrator reveals "
            "it."
        ),
        Text(
            "The Narrator sets two **house rules** in `/table options`: rollable slots first, and approval "
            "before play."
        ),
    ],
)

RULE_BOOK = RuleBook(
    RULES.name,
    Text("A light adventure game for a Narrator and any number of players. Begin with `/adventure start`."),
    Text(
        "Two Dice is our own name for a ruleset that its designer posted publicly. We know neither its real "
        "title nor who wrote it."
    ),
    0x4F9DA6,
    [_CHARACTERS, _ACTIONS, _CONTESTS, _ROUNDS, _HARM, _COMPLICATIONS, _CAMPAIGN],
)
