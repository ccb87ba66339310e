"""The guidance that Breaking the Ice gives, together so that it can be proofread.

{hero} is the Active Player's character and {other} the Guide's; {active} and {guide} are the players.
A pair is what is said the first time, then what is said once the players know their way, unless it says
otherwise.
"""

CREDIT = "Breaking the Ice is a game by Emily Care Boss (Black & Green Games). This bot is unofficial."

INVITATION = (
    "Two people meet, and go on three Dates. You invent them together and take turns telling how it goes, "
    "here in the chat. It may be love. It may not.\n\n"
    "No need to know the rules: I keep the dice and say what comes next. Play in an evening, or a line a day."
)
INVITATION_TERMS = (
    "The characters are fictional adults. The game is joint writing, so either player can have all of it "
    "erased with `/privacy`. I keep your chat for its book only if you say yes when it begins. "
    "This invitation is open for {days} days."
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
    "Two strangers, who have no idea yet. Give each a **favourite colour**, and a **name** now or later.\n"
    "If you like, add a **Switch**: a way in which you two differ, so that each plays the other's side of it."
)
INTRODUCED = "{name} loves {colour}."
SWITCH = "Switch: {switch}"
WEBS = (
    (
        "Let the colour remind you of something, and that of something else. Take turns until each web has "
        "12 words. Don't think hard: these two are hiding somewhere in them."
    ),
    "Whatever comes to mind first. For a quicker way, look under “More”.",
)
PASTE_WEBS = (
    "Paste each web as you made it, up to 24 words: one a line, or with commas or arrows between. "
    "Indent a line to branch from the one above."
)
PACES = {
    "one": ("A word a go", "The usual way. Best when you are both here.", "The webs grow by a word a go."),
    "three": ("Three words a go", "Quicker, and better by post.", "The webs grow by three words a go."),
    "pasted": ("Webs that we made elsewhere", "Paste each one whole.", "The webs were made elsewhere."),
    "none": ("No webs", "You can still fill them in later.", "There are no webs for now."),
}
"""For each pace: its name, a hint, and the sentence that proposes it."""
# These four pairs are for one word, then for several.
GO = ("A word for {name}'s web", "{most} words for {name}'s web")
GO_HINT = ("What does “{latest}” bring to mind?", "Go on from “{latest}”. Put commas or new lines between.")
FIRST_GO = ("The first word of their web", "The first {most} words of their web")
FIRST_GO_HINT = (
    "What does their colour bring to mind? You will take turns adding more.",
    "What does their colour bring to mind, and what does that? Put commas between.",
)
PASTE_HINT = "One a line, or with commas or arrows between. Indent a line to branch from the one above."
PASTE_EXAMPLE = "sea -> salt -> chips, or: sea, salt, chips"
PROPOSED = ("{name} had proposed:\n{quotation}", "{name} proposes:\n{quotation}")
"""For a proposal that has gone, then for one that waits."""
TRAITS = (
    "Who are they? Give each **4 to 6 Traits**, with at least one each for **Self**, **Work** and **Play**. "
    "Borrow from the webs, or don't. Another number of Traits takes you both.\n"
    "Give each a **Conflict** too: what makes this date a problem for them?"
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

TURN_TITLE = "Date {date}, Turn {number}: {hero}'s scene"
SCENE_OF = "{hero}'s scene"
ROLES = "Date {date}, Turn {number}: {active} plays, {guide} guides."
GOALS = "It takes {for_attraction} to raise Attraction, {for_compatibility} for a Compatibility."
ODDS_HINT = (
    "The chance of {for_attraction} Successes for Attraction, and of {for_compatibility} for a Compatibility"
)
SCENE = (
    "{active}, tell this stretch of the Date in the chat, and {guide} rewards it with dice. "
    "Every 5 or 6 is a Success."
)
SCENE_ON_TRUST = (
    "{active}, tell this stretch of the Date in the chat, and take the dice that it earns. "
    "Every 5 or 6 is a Success."
)
OPEN_THE_SCENE = "If the scene has not opened yet, begin with something {other} would like."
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
EARNS_BONUS_ALONE = (
    "one each for playing a Trait of {hero}'s (even a new one), being kind to {other}, using the setting, "
    "letting {other} show a Trait, or telling it vividly."
)
EARNS_REROLL = (
    "{active} tells how {hero} comes off badly. {guide} says how many dice it buys.",
    "{hero} comes off badly.",
)
EARNS_REROLL_ALONE = "tell how {hero} comes off badly. A mishap buys one die, or more if it deserves them."
"""Both of these are for a first Turn in which nobody else gives the dice: on trust, or in both seats."""
BONUS_HINT = "One for each useful thing told."
BONUS_HINT_UNROLLED = "One for each useful thing told. Choosing any rolls your Attraction dice first."
CLOSES_BONUS = "The first closes Bonus dice."
EARNS_CONFLICT = "bring in {conflict}"
EARNS_COMPATIBILITY = "one when {hero} brings in {compatibility}, one when {other} joins in."
EARNS_AFFIRMING = "{other} joins in with {compatibility}"
AFTERWARDS = "Bonus dice and Re-Rolls come next."
NOTHING_LEFT = "No dice are left. {active}, take what the scene has earned."
MAY_RAISE = "{active} may raise Attraction now, or go on for a Compatibility."
MAY_CHOOSE = "{active} may raise Attraction, which can fade, or make a Compatibility, which lasts."
REALLY_STOP = "This Turn has {successes}, which is enough for a gain. If you stop, the gain is lost."
REQUEST = "{active}'s request"
ASKS = "{active}'s request: {awards}"
ANSWERED = "{guide} answered the request."
NEW_DICE = "🎲 Just rolled: {faces}"
DECLINED = "{guide} declined the request. It can be made again."
TELLS_IT = "{name} tells it:\n{quotation}"
TELLS_MORE = "{name} goes on:\n{quotation}"
TELLS_UNMOVED = "{name} tells how it leaves them:\n{quotation}"

TURN_OVER = {
    "attraction": "Date {date}, Turn {number}: {successes}, Attraction rises.",
    "compatibility": "Date {date}, Turn {number}: {successes}, a new Compatibility.",
    None: "Date {date}, Turn {number}: {successes}, no gain.",
}
TURN_RESULT = {
    "attraction": "🌹 Turn {number} raised Attraction to **{attraction}**.",
    "compatibility": "💞 Turn {number} made a Compatibility: **{compatibility}**",
    None: "🍂 Turn {number} ended with no gain.",
}
DATE_OVER = "🌙 Date {date} is over."
RAISED = "Something has changed between them: **Attraction is {attraction}**, for now."
SHARED = "They have this in common, and always will: **{compatibility}**"
UNMOVED = "No gain this time."
TELL_UNMOVED = "{active}, tell how the scene leaves the two unmoved, or a little further apart."
EITHER = "Either of you can go on."
NEXT_TURN = "Next it is {active}'s Turn, with {hero}."
NEXT_TURN_OF_NAMESAKE = "Next it is {hero}'s Turn."
NEXT_TURN_ROLLS = "“{button}” rolls {dice}, for opening the scene with something {other} would like."
USUAL_LENGTH = "A Date usually has 4 to 6 Turns. Ending it sooner takes you both."
MAY_END = "Or have them say goodbye: either of you can end the Date now."
SHOULD_END = "It has been a full Date. This may be the moment to say goodbye."
END_ROLLS = "“End the Date” rolls {dice}, one for each temporary level. A 5 or 6 makes it permanent."
END_ROLLS_FINAL = (
    "“End the Date” rolls the Final Levels: {dice}, for all their Attraction and each Compatibility. "
    "Each 5 or 6 makes one temporary level permanent."
)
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
ANSWERS = "As {name} tells it:"
IN_LOVE = "When did {name} fall in love?"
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
