"""The rules of Breaking the Ice, in our own words."""

from bot.cogs.breaking_the_ice import house_rules
from bot.games.breaking_the_ice.house_rules import HouseRules
from bot.games.breaking_the_ice.rules import RULES
from bot.language import Text
from bot.ui.message.rule_book import RuleBook, Topic

_SETUP = Topic(
    "ice-setup",
    Text("Setting up"),
    Text("Genre, Switch, word webs, Traits, Conflicts, Setting"),
    [
        Text(
            "**1. Genre and Rating.** Agree on the story's tone, and on how frankly it shows intimacy. "
            "{reported} Ratings are those of films: G, PG, PG-13, R, NC-17. Name any Lines and Veils."
        ),
        Text(
            "**2. Colours.** Give each character a favourite colour, and if you like a **Switch**. "
            "{reported} That is something that sets you two players apart: each takes the other's side. "
            "{ruling} Name them now, or as late as their Traits."
        ),
        Text(
            "**3. Word webs.** Starting from each colour, take turns adding words until that web holds 12, "
            "six apiece. {reported} The colour itself is not counted. {ruling} Short phrases will do, and "
            "each joins the latest word unless you pick another or the colour. You each begin your own "
            "character's web, so both grow together. By agreement you can add three words at a time, paste "
            "webs of any size up to 24 that you made elsewhere, or leave the webs out. A web can be added to "
            "later."
        ),
        Text(
            "**4. Traits.** With the web for inspiration, write 4 to 6 for each character, with at least one "
            "under each of **Self**, **Work** and **Play**. {ruling} If you both agree, a character starts "
            "with more or fewer."
        ),
        Text(
            "**5. Conflict.** Say what makes this date a problem for each of them. It can come from within "
            "or without, from their own life or from the other character."
        ),
        Text("**6. Setting.** Agree on where it all happens. {ruling} You can do that at any earlier step."),
    ],
)

_SHEET = Topic(
    "ice-sheet",
    Text("The sheet"),
    Text("Attraction levels, Compatibilities, editing"),
    [
        Text("You make both characters together, on one sheet, and can rewrite any of it at any time."),
        Text(
            "**Attraction** is a single number for the pair. It begins at 1, a level that can never be lost."
        ),
        Text(
            "A level won on a Date is **temporary** (a check mark) until a roll makes it **permanent** (a "
            "filled box)."
        ),
        Text(
            "A **Compatibility** is something the two have in common, given a name. It is yours for good at "
            "once."
        ),
        Text(
            "{ruling} You may each edit both characters, and the channel is told. Correcting Attraction, or "
            "how many Compatibilities there are, takes both of you and waits until between Turns. Traits "
            "gained in play may take a character past 6."
        ),
    ],
)

_TURN = Topic(
    "ice-turn",
    Text("A Turn"),
    Text("Active Player and Guide, Successes, gains"),
    [
        Text(
            "One of you is the **Active Player** and the other the **Guide**, swapping every Turn. A Turn is "
            "a part of the Date that matters, be it a glance or a whole afternoon. {ruling} Choose who goes "
            "first, or have a coin flipped. The swapping runs on from one Date into the next."
        ),
        Text(
            "The Active Player earns d6 by telling the scene. Each **5 or 6** is a **Success**; the rest "
            "have failed."
        ),
        Text(
            "Bonus dice come before Re-Rolls, and so do Attraction dice. {reported} Of those two, Attraction "
            "dice are first. Conflict and Compatibility dice fit in anywhere, even at the very start."
        ),
        Text(
            "**{for_attraction} Successes** can buy a temporary level of Attraction. {reported} With no "
            "house rule it is 3."
        ),
        Text(
            "**{for_compatibility} Successes** can buy a Compatibility in its place. A Turn gives one gain "
            "at most, and nothing carries over. {ruling} You take the gain yourself, so you are free to go "
            "on for more first."
        ),
        Text(
            "The Turn is over once you take a gain, choose to stop, or run out of dice and Re-Rolls short of "
            "{for_attraction}. If nothing was gained, tell how the two are left no closer, or further apart."
        ),
    ],
)

_DICE = Topic(
    "ice-dice",
    Text("Earning dice"),
    Text("Attraction, Bonus, Conflict and Compatibility dice"),
    [
        Text(
            "**Attraction dice:** one for every level, temporary ones too. {reported} Earn them by opening "
            "the scene with something that would please the other character. {ruling} Either of you rolls "
            "them, in one go."
        ),
        Text(
            "**Bonus dice:** up to 3 a Turn, from the Guide, one for each helpful thing you tell. You might "
            "play one of your Traits, old or new; do a kindness; use the setting; give one of the other "
            "character's existing Traits a chance to shine; take up the Guide's idea; or simply tell it very "
            "well."
        ),
        Text(
            "**Conflict dice:** 3, once a Turn, when you work your own character's Conflict into the story "
            "and the Guide accepts it. {ruling} If it is declined, you can offer it again."
        ),
        Text(
            "**Compatibility dice:** up to 2 from each Compatibility, once a Turn. The Active Player earns "
            "the first by having their character bring it up, then the Guide the second by having theirs "
            "respond in kind."
        ),
    ],
)

_REROLLS = Topic(
    "ice-rerolls",
    Text("Re-Rolls"),
    Text("Mishaps and second chances"),
    [
        Text("Tell how your own character comes off badly, and the Guide can reward you with a **Re-Roll**."),
        Text("A failed Attraction or Bonus die gets one second chance, no more."),
        Text(
            "Conflict and Compatibility dice are never re-rolled, and their failures buy nothing for other "
            "dice."
        ),
        Text(
            "{ruling} After the first Re-Roll there are no more Bonus dice that Turn. A mishap is worth one "
            "die, or as many as the Guide thinks it deserves."
        ),
    ],
)

_DATES = Topic(
    "ice-dates",
    Text("Dates"),
    Text("Saying goodbye, saving levels, setbacks, doubts"),
    [
        Text(
            "There are three Dates. Each runs until the goodbye, usually 4 to 6 Turns. {ruling} From Turn 4 "
            "either of you can end it between Turns, and from Turn 6 the bot suggests it. Sooner takes both "
            "of you."
        ),
        Text(
            "**After Dates 1 and 2,** each temporary level gets one die, and becomes permanent on a 5 or 6."
        ),
        Text(
            "**Saving a level:** to re-roll a failed one, tell of a setback before the next Date and write "
            "it as a new Trait of the character it happens to. {ruling} Each die gets one try, and you keep "
            "the Trait either way. A level that fails again is lost."
        ),
        Text(
            "Turns are the same on every Date. Build on what has happened, and let later Dates reveal more."
        ),
        Text(
            "**Before Date 3,** name the doubts and obstacles that remain. They stay in view while you play "
            "it."
        ),
    ],
)

_ENDING = Topic(
    "ice-ending",
    Text("The ending"),
    Text("Final Levels and the closing questions"),
    [
        Text(
            "**Final Levels:** after Date 3, roll a die for every level of Attraction and every "
            "Compatibility. Each 5 or 6 turns one temporary level permanent, and any left over are lost. "
            "{ruling} Date 3 has this roll only, and no saves."
        ),
        Text("{ruling} When no level is temporary, nothing is at stake and the roll is skipped."),
        Text(
            "Look at their Attraction and Compatibilities, and answer together. Do they stay a couple? When "
            "did each fall in love? Will it last? Close with a glimpse of their future if you wish. {ruling} "
            "Each of you says when your own character fell in love. No score settles any of it, and “never” "
            "is a fair answer."
        ),
    ],
)

_COMFORT = Topic(
    "ice-comfort",
    Text("Comfort"),
    Text("Safety: the Rating, Lines and Veils"),
    [
        Text(
            "A **Line** is a subject that stays out of the story. A **Veil** is one that may happen, but out "
            "of sight or in the barest outline."
        ),
        Text("Together you can change the Rating whenever you like."),
        Text(
            "Within the Rating and what you are both at ease with, sex is treated like anything else the two "
            "might do: it can go unseen, follow from an Attraction roll, or be part of a scene."
        ),
        Text(
            "{ruling} Anyone may add a Line or Veil at any moment, and owes no reason. Lifting one takes you "
            "both."
        ),
        Text(
            "{ruling} The characters are invented adults, and the bot's own words are fit for any age. R and "
            "NC-17 need an age-restricted channel, or a thread in one."
        ),
    ],
)

_HOUSE_RULES = Topic(
    "ice-house-rules",
    Text("House rules"),
    Text("Successes needed, playing on trust"),
    [
        Text(
            "{ruling} `/table options` changes these if you both agree, between Turns. The sheet shows any "
            "that are on."
        ),
        Text(
            "**Successes needed** can be from 2 to 6. Raising Attraction takes {for_attraction} and a "
            "Compatibility {for_compatibility}, which is never the lower. The usual number for Attraction "
            "comes from a single report, so correct it if your copy of the book differs."
        ),
        Text(
            "**On trust,** the Active Player takes the Bonus dice, Re-Rolls, Conflict dice and both "
            "Compatibility dice that their narration has earned, within the usual limits. The Guide can "
            "still award them, and can propose an undo. It suits a game by post, where every press by the "
            "Guide is a wait."
        ),
    ],
)

RULE_BOOK = RuleBook(
    RULES.name,
    Text(
        "Two players tell the story of three Dates, and find out whether it is love. Begin with `/date "
        "start`."
    ),
    Text(
        "Breaking the Ice is by Emily Care Boss (Black & Green Games, 2005). This bot is unofficial: for the "
        "game as she wrote it, get the book."
    ),
    0xE0789A,
    [_SETUP, _SHEET, _TURN, _DICE, _REROLLS, _DATES, _ENDING, _COMFORT, _HOUSE_RULES],
    usual=house_rules.values(HouseRules()),
)
