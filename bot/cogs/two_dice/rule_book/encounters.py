"""The pages on Rounds and the harm that comes of them."""

from bot.language import Text
from bot.ui.message.rule_book import Topic

_ROUNDS = Topic(
    "two-rounds",
    Text("Rounds"),
    Text("Encounters, combat, initiative"),
    [
        Text(
            "The Narrator can play an encounter out in **Rounds**, with one action for each participant. "
            "Whatever your Approach die shows on that action is also your **initiative**."
        ),
        Text(
            "The Narrator gets a list of every action and its degree, **lowest initiative first**, and "
            "tells what happens in that order. An action is passed over if an earlier one has made it "
            "impossible. The next Round follows."
        ),
        Text(
            "**Finer points**\n"
            "- Roll in any order. A side roll can be marked as no part of the Round.\n"
            "- Ties are marked, and go to the lower Action die, then to the earlier roll. The Narrator may "
            "reorder them.\n"
            "- The bot strikes out anyone removed before their moment, and the Narrator strikes the rest. A "
            "struck action brings no complication.\n"
            "- An action that cannot fail is still rolled, for initiative and complications.\n"
            "- A mark taken in a Round counts from the next roll."
        ),
    ],
    sources=Text("Our own rulings: all of “Finer points”."),
    other_names=Text(
        "fight, battle, attack, turns, turn order, who goes first, strike, struck, side rolls, "
        "aside, automatic, the Narrator's list"
    ),
)

_HARM = Topic(
    "two-harm",
    Text("Wounds and Stress"),
    Text("Harm, marks, tracks, healing"),
    [
        Text(
            "- **Wound track:** from 1 up to 18 less your Action die's sides\n"
            "- **Stress track:** from 1 up to your Approach die's sides"
        ),
        Text(
            "Bodily harm marks a free Wound number, and harm to the mind a free Stress number. **Healing** "
            "removes a mark. Fill either track and the character leaves the game, past all healing."
        ),
        Text(
            "The rules also speak of slots matching a die's faces, but five pairs of dice have Wound "
            "numbers that they cannot roll. You may mark those, unless a house rule says otherwise."
        ),
        Text(
            "**Who chooses.** The Narrator declares harm and its cause, and says which mark heals. You pick "
            "the number, or leave it to chance, before you next roll. The Narrator can pick for someone "
            "absent."
        ),
        Text(
            "**Changing dice.** Once a character has rolled or been marked, only the Narrator can change "
            "their dice, and never in a way that loses a mark or fills a track."
        ),
    ],
    sources=Text(
        "Our own rulings: all of “Who chooses” and “Changing dice”, and following the formula where "
        "it gives slots that cannot be rolled."
    ),
    other_names=Text(
        "Wound track, Stress track, full track, slots, damage, injury, affliction, health, HP, "
        "hit points, heal, recovery, death, dying, dead, out of the game"
    ),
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
            "**Finer points**\n"
            "- Both dice are checked against both tracks whenever you act, in Contests and their re-rolls "
            "too.\n"
            "- A double brings one complication, and two different marked numbers bring two.\n"
            "- A complication does not itself add a mark."
        ),
    ],
    sources=Text("Our own rulings: all of “Finer points”."),
    other_names=Text("severe complications, doubles"),
)

TOPICS = [_ROUNDS, _HARM, _COMPLICATIONS]
