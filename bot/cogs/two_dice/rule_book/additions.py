"""The pages on what we added to the game."""

from bot.language import Text
from bot.ui.message.rule_book import LINES_AND_VEILS, Topic

_JOURNAL = Topic(
    "two-journal",
    Text("The journal and gear"),
    Text("Clues, debts, what you carry"),
    [
        Text(
            "The **journal** holds what the party knows and carries, and everyone can read it. Open it with "
            "`/adventure journal`, or from the panel's menu."
        ),
        Text(
            "A loose entry is the whole party's, such as a clue or a debt, and any player may change it. An "
            "entry on a character is their **gear**, and shows on their sheet. Only their player or the "
            "Narrator changes that. Gear needs no approval, and changes no dice."
        ),
        Text(
            "To spend something, choose its entry and change “3 flares” to “2 flares”. To cross an entry "
            "out, leave it empty."
        ),
        Text(
            "The Narrator can reveal a private note into the journal. `/table recap` opens with its news, "
            "and it is at the back of your book."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text(
        "journal, gear, inventory, items, equipment, loot, treasure, money, gold, pay, spend, weapons, "
        "backpack, handouts, quests, cross out, recap, catch up"
    ),
)

_CALLS = Topic(
    "two-calls",
    Text("Called rolls"),
    Text("The Narrator asks for a roll"),
    [
        Text(
            "The Narrator may **call for a roll** with `/adventure call`, from one character or several. A "
            "call can name the type or leave it open, say what the roll is for, and rule it easy or hard."
        ),
        Text(
            "Those named are pinged and shown their odds, and each answers in one press. The call stays open "
            "until they roll, or the Narrator withdraws it, calls on them again or opens a scene."
        ),
        Text("During a Round or a Contest, the answer is a side roll."),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text(
        "call, ask for a roll, ask players to roll, request a roll, group roll, saving throw, withdraw a call"
    ),
)

_REAL_DICE = Topic(
    "two-real-dice",
    Text("Real dice"),
    Text("Rolling by hand, typing the faces"),
    [
        Text(
            "The Narrator switches on the house rule **Real dice** in `/table options`. Then anyone may roll "
            "their own two dice and type the faces, Action die first, in an action's form or in the "
            "`rolled` option of `/act`, such as `5 6`. Leave them out, and the bot rolls."
        ),
        Text(
            "They count just as the bot's would, for initiative, complications and Contests too. A face "
            "that your die does not have is refused."
        ),
        Text(
            "They are marked as **hand-rolled** wherever they show. They are left out of the tally against "
            "chance, and the seed cannot vouch for them."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text(
        "physical dice, my own dice, use my own dice, roll my own dice, manual rolls, enter a roll, "
        "hand-rolled, act rolled, in person"
    ),
)

_TOOLS = Topic(
    "two-tools",
    Text("The Narrator's tools"),
    Text("One private screen for running the game"),
    [
        Text(
            "**Narrator's tools**, in the panel's menu, opens a screen that only the Narrator sees. It "
            "offers whichever of these have a use just then:"
        ),
        Text(
            "- Open a scene, roll for NPCs, or call off a Contest.\n"
            "- Call for a roll, rule on the next one, or rule on or reveal a recent one.\n"
            "- Deal harm, or heal it.\n"
            "- Keep notes, prepare NPCs offstage, and set the house rules."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text("tools, GM tools, DM tools, GM screen, DM screen, Narrator's menu, run the game"),
)

_SCENES = Topic(
    "two-scenes",
    Text("Scenes"),
    Text("Chapters, the Narrator's notes"),
    [
        Text(
            "The Narrator opens a **scene** with `/adventure scene`. It has a title, and can have an "
            "opening paragraph and NPCs who enter or leave. None can open during a Round or a Contest."
        ),
        Text(
            "Scenes are the chapters of your book and the index of the log. They change no dice and heal no "
            "marks."
        ),
        Text(
            "`/adventure notes` keeps the Narrator's **notes**, loose or on a character. No player sees "
            "one unless the Narrator reveals it, which writes it in the journal."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text("new scene, private notes, prep"),
)

_NPCS = Topic(
    "two-npcs",
    Text("NPCs"),
    Text("Offstage, extras, taking one out"),
    [
        Text("The Narrator's characters follow the same rules as anyone's."),
        Text(
            "An **offstage** NPC is known only to the Narrator, and takes no part until brought on. They "
            "can be sent off again."
        ),
        Text(
            "An **extra** goes out at their first, second or third mark, as the Narrator chose in making "
            "them."
        ),
        Text("The Narrator may **take an NPC out** at any moment, as a full track would."),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text(
        "non-player characters, enemies, monsters, minions, mooks, bring on, send off, take an NPC out"
    ),
)

_SECRET_ROLLS = Topic(
    "two-secret-rolls",
    Text("Secret rolls"),
    Text("Hidden rolls, revealing them"),
    [
        Text(
            "Set `hidden` in `/act` to roll **in secret**. Only you and the Narrator see it, until the "
            "Narrator reveals it. The Narrator can roll in secret too."
        ),
        Text(
            "In a Round, a secret roll goes to the Narrator's list and is posted with the rest, unless it "
            "is also `aside`. A Contest is always rolled in the open."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text("secrets, private rolls, whisper"),
)

_CAMPAIGN = Topic(
    "two-campaign",
    Text("Away, giving and copying"),
    Text("Absent players, passing a character on"),
    [
        Text(
            "Nobody waits for or pings a player who is **away**. Their characters sit Rounds out, unless "
            "someone covers for them. Say that you are away, or back, under **Other moves** in the "
            "panel's menu."
        ),
        Text(
            "**Giving.** A character passes to another player if the taker agrees with the giver, who is "
            "their player or the Narrator. Their first player can take them back. An NPC who is given away "
            "becomes a player's character."
        ),
        Text(
            "**Copying.** `/character create` has a `copy` option. "
            "A character from another game keeps their name, dice, looks, gear and portrait, "
            "and awaits approval like any other. Their marks come too, unless the Narrator clears them. One "
            "who is out for good comes only as a fresh start, and the Narrator is told."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text(
        "a campaign, AFK, missing player, cover, give a character, lend, hand over, transfer, "
        "copy a character, fresh start"
    ),
)

_HOUSE_RULES = Topic(
    "two-house-rules",
    Text("House rules"),
    Text("Rollable slots first, approval before play"),
    [
        Text("The Narrator sets these in `/table options`. All three start off."),
        Text(
            "**Rollable slots first.** Wounds go on numbers that the character's dice can show, while any "
            "is free."
        ),
        Text("**Approval before play.** A new or edited character waits for the Narrator's approval."),
        Text("**Real dice.** Anyone may roll their own dice, and type the faces."),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text("houserules, table options, variants, homebrew"),
)

_COMFORT = Topic(
    "two-comfort",
    Text("Comfort"),
    Text("Safety, Rating, Lines and Veils, pausing"),
    [
        LINES_AND_VEILS,
        Text(
            "Any player may **pause** the game or add a Line or Veil at any moment, and owes no reason. "
            "`/table safety` lists them."
        ),
        Text(
            "Lifting a Line or Veil, or changing the **Rating**, takes everyone. R and NC-17 need an "
            "age-restricted channel, or a thread in one."
        ),
    ],
    sources=Text("All of this page is our own ruling."),
    other_names=Text("safety tools, X-card, pause, boundaries, consent, sex, NSFW, PG-13, NC-17, age"),
)

TOPICS = [
    _JOURNAL,
    _CALLS,
    _REAL_DICE,
    _SECRET_ROLLS,
    _TOOLS,
    _SCENES,
    _NPCS,
    _CAMPAIGN,
    _HOUSE_RULES,
    _COMFORT,
]
