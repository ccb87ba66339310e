"""The pages on making the couple."""

from bot.language import Text
from bot.ui.message.rule_book import Topic

_OVERVIEW = Topic(
    "ice-overview",
    Text("How to play"),
    Text("The game in brief"),
    [
        Text("Two of you make two characters together, and tell the story of their three **Dates**."),
        Text(
            "A Date is a handful of **Turns**. In each, one of you tells a scene and the other rewards it "
            "with dice. Good rolls raise the pair's **Attraction**, or find them a **Compatibility**."
        ),
        Text("After the third Date, you say whether it is love."),
        Text("Begin with `/date start`, and write in ordinary chat. The panel says what to do next."),
        Text("To find a partner, name nobody and give a `pitch`. `/table list` leads to open invitations."),
    ],
    sources=Text("Nothing on this page rests on a report or on a ruling of ours."),
    other_names=Text(
        "rules, help, overview, basics, start, credits, designer, author, who wrote it, Emily Care Boss"
    ),
)

_SETUP = Topic(
    "ice-setup",
    Text("Setting up"),
    Text("Genre, colours, Switch, Traits, Setting"),
    [
        Text(
            "**1. Genre and Rating.** Agree on the story's tone, and on how frankly it shows intimacy, on "
            "the film scale: G, PG, PG-13, R or NC-17. Name any Lines and Veils."
        ),
        Text(
            "**2. Colours.** Give each character a favourite colour. Names can wait until the Traits. If "
            "you like, add a **Switch**: something that sets you two players apart, in which each takes the "
            "other's side."
        ),
        Text("**3. Word webs.** Grow a web of words from each colour."),
        Text(
            "**4. Traits.** With the web for inspiration, write 4 to 6 for each character, with at least "
            "one under each of **Self**, **Work** and **Play**. Another number takes you both."
        ),
        Text(
            "**5. Conflict.** Say what makes this date a problem for each of them. It can come from within "
            "or without, from their own life or from the other character."
        ),
        Text("**6. Setting.** Agree on where it all happens, now or at any earlier step."),
    ],
    sources=Text(
        "From reports that we could not check: the film scale, and what a Switch is. Our own "
        "rulings: naming late, other numbers of Traits, and settling the Setting early."
    ),
    other_names=Text(
        "set-up, characters, character creation, names, favourite colour, favorite color, tone, "
        "Self, Work, Play"
    ),
)

_WEBS = Topic(
    "ice-webs",
    Text("Word webs"),
    Text("Twelve words from a colour"),
    [
        Text(
            "Each character has a web, which starts from their favourite colour. Take turns adding a word "
            "until it holds 12 besides the colour, six from each of you. It is there to inspire their "
            "Traits."
        ),
        Text(
            "**Growing them.** You each begin your own character's web, so both grow together. A short "
            "phrase will do for a word. It joins the latest word, unless you pick another or the colour. A "
            "web can be added to later."
        ),
        Text(
            "**Other ways.** If you both agree, you can add three words a go, paste webs of up to 24 words "
            "that you made elsewhere, or skip the webs."
        ),
    ],
    sources=Text(
        "From reports that we could not check: that the colour is not counted. Our own rulings: all "
        "of “Growing them” and “Other ways”."
    ),
    other_names=Text("mind map, word association, pace, paste, skip"),
)

_SHEET = Topic(
    "ice-sheet",
    Text("The sheet"),
    Text("Attraction, levels, Compatibilities, editing"),
    [
        Text("You make both characters together, on one sheet, and can rewrite any of it at any time."),
        Text(
            "**Attraction** is a single number for the pair. It begins at 1, a level that can never be "
            "lost. A level won on a Date is **temporary** (a check mark) until a roll makes it "
            "**permanent** (a filled box)."
        ),
        Text(
            "A **Compatibility** is something the two have in common, given a name. It is yours for good at "
            "once."
        ),
        Text(
            "**Corrections.** You may each edit both characters, and the channel is told. Traits gained in "
            "play may take a character past 6. Correcting Attraction, or how many Compatibilities there "
            "are, takes both of you and waits until between Turns. `/table undo` takes back a move."
        ),
    ],
    sources=Text("Our own rulings: all of “Corrections”."),
    other_names=Text(
        "temporary levels, permanent levels, check marks, filled boxes, character sheet, edit, "
        "corrections, undo"
    ),
)

TOPICS = [_OVERVIEW, _SETUP, _WEBS, _SHEET]
