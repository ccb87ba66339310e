"""The pages on what we added to the game."""

from bot.language import Text
from bot.ui.message.rule_book import LINES_AND_VEILS, Topic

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
            "`/adventure notes` keeps the Narrator's **notes**, loose or on a character. No player sees them."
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
            "**Copying.** A character from another game keeps their name, dice, looks and portrait, and "
            "awaits approval like any other. Their marks come too, unless the Narrator clears them. One who "
            "is out for good comes only as a fresh start, and the Narrator is told."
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
        Text("The Narrator sets these in `/table options`. Both start off."),
        Text(
            "**Rollable slots first.** Wounds go on numbers that the character's dice can show, while any "
            "is free."
        ),
        Text("**Approval before play.** Characters wait for the Narrator's approval before they play."),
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

TOPICS = [_SCENES, _NPCS, _SECRET_ROLLS, _CAMPAIGN, _HOUSE_RULES, _COMFORT]
