"""The guidance that Breaking the Ice gives, together so that it can be proofread.

{hero} is the Active Player's character and {other} the Guide's; {active} and {guide} are the players.
A pair is what is said the first time, then what is said once the players know their way.
"""

CREDIT = "Breaking the Ice is a game by Emily Care Boss (Black & Green Games). This bot is unofficial."

INVITATION = (
    "Two people meet, and go on three Dates. You invent them together and take turns telling how it goes, "
    "here in the chat. It may be love. It may not.\n\n"
    "No need to know the rules: I keep the dice and say what comes next. Play in an evening, or a line a day."
)
INVITATION_TERMS = (
    "The characters are fictional adults. The game is joint writing, so either player can have all of it "
    "erased with `/privacy`. This invitation is open for {days} days."
)

TONE = (
    "What kind of love story is this? One of you proposes a **Genre**, and a **Rating** for how openly it "
    "shows intimacy. The other agrees, or proposes something else.\n"
    "*Romantic comedy, period drama, quiet science fiction, noir, fairy tale…*"
)
LIMITS = (
    "The characters are fictional adults. A **Line** is kept out of the story. A **Veil** may happen, "
    "but off screen. Either of you can add one at any time, unnamed and with no reason."
)
NAMES = (
    "Two strangers, who have no idea yet. Give each a **name** and a **favourite colour**.\n"
    "If you like, add a **Switch**: a way in which you two differ, so that each plays the other's side of it."
)
WEBS = (
    (
        "Let the colour remind you of something, and that of something else. Take turns until each web has "
        "12 words. Don't think hard: these two are hiding somewhere in them."
    ),
    "Whatever comes to mind first. For a quicker way, look under “More”.",
)
TRAITS = (
    "Who are they? Give each **4 to 6 Traits**, with at least one each for **Self**, **Work** and **Play**. "
    "Borrow from the webs, or don't. Playing a Trait earns dice later."
)
CONFLICTS = (
    "Nobody comes to a first date unburdened. Give each a **Conflict**: what makes this a problem for them? "
    "It may lie in their heart, in their life, or in the person across the table."
)
SETTING = "Where and when does their story happen? One of you proposes a **Setting**, and the other agrees."
OPENING = (
    "They are about to meet. In each Turn one of you is the **Active Player**, and tells a moment of the "
    "Date in the chat. The other is the **Guide**, who plays along and awards dice. Then you swap.\n"
    "Who goes first?"
)

GOALS = ". It takes 3 to raise Attraction, 4 for a Compatibility."
SCENE = (
    "{active}, tell this stretch of the Date in the chat, and {guide} rewards it with dice. "
    "Every 5 or 6 is a Success."
)
DATE_BEGINS = {
    2: "They meet again. Draw on what has passed between them, and let it go a little deeper.",
    3: "The last Date. Draw on all that has passed: now they may bare what they have kept back.",
}
EARNS_ATTRACTION = "{active} opens the scene with something {other} would like."
EARNS_BONUS = (
    (
        "one each when {active} plays a Trait of {hero}'s (even a new one), is kind to {other}, uses the "
        "setting, lets {other} show a Trait, follows {guide}'s idea, or tells it vividly."
    ),
    "one for each Trait, kindness, helpful detail or vivid touch.",
)
EARNS_REROLL = (
    "{active} tells how {hero} comes off badly. {guide} says how many dice it buys.",
    "{hero} comes off badly.",
)
CLOSES_BONUS = "The first closes Bonus dice."
EARNS_CONFLICT = "bring in {conflict}"
EARNS_COMPATIBILITY = "one when {hero} brings in {compatibility}, one when {other} joins in."
EARNS_AFFIRMING = "{other} joins in with {compatibility}"
AFTERWARDS = "Bonus dice and Re-Rolls come next."
NOTHING_LEFT = "No dice are left. {active}, take what the scene has earned."
MAY_RAISE = "{active} may raise Attraction now, or go on for a Compatibility."
MAY_CHOOSE = "{active} may raise Attraction, which can fade, or make a Compatibility, which lasts."

RAISED = "Something has changed between them. **Attraction rises to {attraction}**, for now."
SHARED = "They have this in common, and always will: **{compatibility}**"
UNMOVED = "No gain this time."
TELL_UNMOVED = "{active}, tell how the scene leaves the two unmoved, or a little further apart."
EITHER = "Either of you can go on."
NEXT_TURN = "Next it is {active}'s Turn, with {hero}."
USUAL_LENGTH = "A Date usually has 4 to 6 Turns. Ending it sooner takes you both."
MAY_END = "Or have them say goodbye: either of you can end the Date now."
SHOULD_END = "It has been a full Date. This may be the moment to say goodbye."
MUST_END = "The night has run out. It is time to say goodbye."

END_OF_DATE = (
    "They go their separate ways. What will still be there in the morning?\n"
    "Roll a die for each temporary level of Attraction. A 5 or 6 makes it permanent."
)
SAVES = (
    "Not all of it has lasted, yet. For each failed die, either of you may tell of a **setback** between the "
    "Dates. It stays on the sheet as a new Trait, and the die is rolled once more."
)
NOTHING_TO_ROLL = "No level was temporary, so there is nothing to roll for."
DOUBTS = (
    "One Date remains. What is still unresolved between them? Name the doubts and obstacles now at stake."
)
FINAL_LEVELS = (
    "The last goodbye, or the first of many. Roll all their Attraction, and a die for each Compatibility. "
    "Each 5 or 6 makes one temporary level permanent. The rest fade, and there are no saves."
)
ENDING = "No score decides this. You know them now: answer as you feel it, and “never” is an answer too."
QUESTIONS = {
    "together": "Do they stay together?",
    "fell_in_love": "When did each fall in love?",
    "will_last": "How likely is it to last?",
    "flash_forward": "Some time later…",
}
IDEAS = "Take one, bend it, or leave them all."
THE_END = "That is their story. Thank you for telling it."
ENDED_EARLY = "Their story stops here. What you told is kept."

RATINGS = {
    "G": "Hand-holding at most",
    "PG": "A kiss, a blush",
    "PG-13": "Desire is plain, and the scene fades out",
    "R": "Frank about intimacy",
    "NC-17": "Nothing need be left out",
}
CATEGORIES = {
    "Self": ("Who they are. One Trait a line, 4 to 6 over the three boxes.", "Laughs too loudly"),
    "Work": ("What fills their days.", "Night-shift baker"),
    "Play": ("What they do for joy.", "Swims in cold lakes"),
}
