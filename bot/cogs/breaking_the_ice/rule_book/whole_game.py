"""The pages on what reaches beyond one Turn."""

from bot.language import Text
from bot.ui.message.rule_book import LINES_AND_VEILS, Topic

_DATES = Topic(
    "ice-dates",
    Text("Dates"),
    Text("Saying goodbye, saving levels, setbacks, doubts"),
    [
        Text(
            "There are three Dates, each running until the goodbye, usually 4 to 6 Turns. From Turn 4 "
            "either of you can end one between Turns, and from Turn 6 the bot suggests it. Sooner takes you "
            "both."
        ),
        Text(
            "Turns are the same on every Date. Build on what has happened, and let later Dates reveal more."
        ),
        Text(
            "**After Dates 1 and 2,** each temporary level gets one die, and becomes permanent on a 5 or 6. "
            "With none at stake, the roll is skipped."
        ),
        Text(
            "**Saving a level.** To re-roll a failed die, tell of a **setback** before the next Date, and "
            "write it as a new Trait of the character it happens to."
        ),
        Text(
            "**One try.** No die gets a second setback, and the Trait stays either way. A level that still "
            "fails fades."
        ),
        Text(
            "**Before Date 3,** name the doubts and obstacles that remain. They stay in view while you play "
            "it."
        ),
    ],
    sources=Text(
        "Our own rulings: who can end a Date and when, skipping a roll with nothing at stake, and "
        "all of “One try”."
    ),
    other_names=Text(
        "end the Date, between Dates, how many Turns, save a level, fade, first Date, second "
        "Date, third Date, Date 1, Date 2, Date 3, obstacles, unresolved"
    ),
)

_ENDING = Topic(
    "ice-ending",
    Text("The ending"),
    Text("Final Levels, closing questions"),
    [
        Text(
            "**Final Levels.** After Date 3, roll a die for every level of Attraction and every "
            "Compatibility. Each 5 or 6 makes one temporary level permanent, and the rest fade. Date 3 has "
            "this roll only, and no saves. With no temporary level, it is skipped."
        ),
        Text(
            "**Closing questions.** Look at their Attraction and Compatibilities. Do they stay a couple? "
            "When did each fall in love? Will it last? Close with a glimpse of their future if you wish."
        ),
        Text(
            "**Your answers.** No score settles them, and “never” is a fair one. Each of you says when your "
            "own character fell in love. Where you answer a joint question differently, both answers are "
            "kept."
        ),
    ],
    sources=Text(
        "Our own rulings: that Date 3 has one roll, with no saves, or none if nothing is at stake, "
        "and all of “Your answers”."
    ),
    other_names=Text(
        "end of the game, final roll, epilogue, flash-forward, falling in love, staying together, winning"
    ),
)

_COMFORT = Topic(
    "ice-comfort",
    Text("Comfort"),
    Text("Safety, Rating, Lines and Veils, pausing"),
    [
        LINES_AND_VEILS,
        Text(
            "Together you can change the **Rating** whenever you like. Within it, and within what you are "
            "both at ease with, sex is like anything else the two might do: it can go unseen, follow from "
            "an Attraction roll, or be part of a scene."
        ),
        Text(
            "**At any moment,** either of you may pause the game or add a Line or Veil, and owes no reason. "
            "Lifting a Line or Veil takes you both."
        ),
        Text(
            "**Ages.** The characters are invented adults, and the bot's own words are fit for any age. R "
            "and NC-17 need an age-restricted channel, or a thread in one."
        ),
    ],
    sources=Text("Our own rulings: all of “At any moment” and “Ages”."),
    other_names=Text(
        "safety tools, X-card, pause, boundaries, consent, sex, intimacy, NSFW, PG-13, NC-17, age"
    ),
)

_HOUSE_RULES = Topic(
    "ice-house-rules",
    Text("House rules"),
    Text("Successes needed, on trust"),
    [
        Text(
            "`/table options` changes these between Turns, if you both agree. The sheet shows any that are "
            "on."
        ),
        Text(
            "**Successes needed** can be from 2 to 6. Raising Attraction takes {for_attraction} and a "
            "Compatibility {for_compatibility}, which is never the lower. If your copy of the book differs "
            "from our usual numbers, correct them here."
        ),
        Text(
            "**On trust,** the Active Player takes the Bonus dice, Re-Rolls, Conflict dice and both "
            "Compatibility dice that their narration has earned, within the usual limits. The Guide can "
            "still award them, and can propose an undo. It suits a game by post, where every press by the "
            "Guide is a wait."
        ),
    ],
    sources=Text(
        "From reports that we could not check: the usual 3 for Attraction. Our own rulings: both "
        "house rules, and how they are changed."
    ),
    other_names=Text("houserules, table options, variants, homebrew, difficulty"),
)

TOPICS = [_DATES, _ENDING, _COMFORT, _HOUSE_RULES]
