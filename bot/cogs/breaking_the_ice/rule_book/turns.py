"""The pages on playing a Turn."""

from bot.language import Text
from bot.ui.message.rule_book import Topic

_TURN = Topic(
    "ice-turn",
    Text("A Turn"),
    Text("Active Player, Guide, Successes, gains"),
    [
        Text(
            "A Turn is a part of the Date that matters, be it a glance or a whole afternoon. The **Active "
            "Player** tells it and the **Guide** rewards it with dice. You swap every Turn."
        ),
        Text(
            "All dice are d6, and each **5 or 6** is a **Success**.\n"
            "- **{for_attraction} Successes** can buy a temporary level of Attraction.\n"
            "- **{for_compatibility} Successes** can buy a Compatibility in its place."
        ),
        Text(
            "A Turn gives one gain at most, and nothing carries over. The gain waits for you to take it, so "
            "you can try for more first."
        ),
        Text(
            "The Turn ends when you take a gain, choose to stop, or run out of dice and Re-Rolls short of "
            "{for_attraction}. With no gain, tell how the two are left no closer, or further apart."
        ),
        Text(
            "**Whose move.** Choose who opens Date 1, or have a coin flipped. The swapping runs on from one "
            "Date into the next. Once the Active Player has posted, the game waits on the Guide, and the "
            "other way round."
        ),
    ],
    sources=Text(
        "From reports that we could not check: that Successes buy a temporary level, usually at 3. "
        "Our own rulings: all of “Whose move”, and that a gain waits for you to take it."
    ),
    other_names=Text(
        "scenes, first player, who goes first, coin flip, whose move, hand over, d6, raising "
        "Attraction, making a Compatibility, end the Turn, stop, failure, no gain, play by post"
    ),
)

_DICE = Topic(
    "ice-dice",
    Text("Earning dice"),
    Text("Attraction dice, Bonus dice, Conflict dice, Compatibility dice"),
    [
        Text(
            "**Attraction dice:** one for every level, temporary ones too. Every Turn has them, and either "
            "of you rolls them, all at once. Opening with something that the other character would like is "
            "good advice, but no die depends on it."
        ),
        Text(
            "**Bonus dice:** up to 3 a Turn, after those. The Guide gives one for each helpful thing that "
            "you tell, such as:\n"
            "- playing a Trait of yours, even a new one\n"
            "- doing a kindness\n"
            "- making use of the setting\n"
            "- letting the other show a Trait that they have\n"
            "- taking up the Guide's idea\n"
            "- telling it very well"
        ),
        Text(
            "**Conflict dice:** 3, once a Turn and at any point, when you work in your own character's "
            "Conflict and the Guide accepts it. If it is declined, you can offer it again."
        ),
        Text(
            "**Compatibility dice:** up to 2 from each Compatibility, once a Turn and at any point. One "
            "comes when the Active Player's character brings it up, and one when the Guide's responds in "
            "kind."
        ),
    ],
    sources=Text(
        "From reports that we could not check: the advice on opening, and that Attraction dice come "
        "before Bonus dice. Our own rulings: who rolls the Attraction dice and that they go at "
        "once, and offering a Conflict again."
    ),
    other_names=Text(
        "dice, more dice, Conflict, roll Attraction dice, reward the post, award, ask for dice, opening"
    ),
)

_REROLLS = Topic(
    "ice-rerolls",
    Text("Re-Rolls"),
    Text("Mishaps and second chances"),
    [
        Text(
            "Tell how your own character comes off badly, and the Guide can reward you with a **Re-Roll**. "
            "A mishap is worth one die, or as many as the Guide thinks it deserves."
        ),
        Text(
            "A failed Attraction or Bonus die gets one second chance. Re-Rolls come after those dice: once "
            "you take the first, there are no more Bonus dice that Turn."
        ),
        Text(
            "Conflict and Compatibility dice are never re-rolled, and their failures buy nothing for other "
            "dice."
        ),
    ],
    sources=Text("Our own rulings: what a mishap is worth, and that the first Re-Roll closes Bonus dice."),
    other_names=Text("failed dice, roll again, complications"),
)

TOPICS = [_TURN, _DICE, _REROLLS]
