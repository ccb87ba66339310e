"""How the free roller is used."""

from bot.language import Text
from bot.ui.message.rule_book import RuleBook, Topic

_ROLLING = Topic(
    "roll",
    Text("Rolling any dice"),
    Text("Notation for /roll"),
    [
        Text(
            "- `5` or `5d6`: five d6\n"
            "- `2d6+1`: with a modifier\n"
            "- `d6+d8`: several kinds\n"
            "- `d%`: a d100\n"
            "- `4d6kh3`, `2d20kl1`: keep the highest or lowest\n"
            "- `5d6>=5`: count the dice that show 5 or more\n"
            "- `2d6 # the leap`: with a label"
        ),
        Text(
            "Tap dice to select them and re-roll those, as often as you like. Everyone sees how often you "
            "did."
        ),
        Text("A free roll never counts in a game, or changes one."),
    ],
    other_names=Text("roll, roller, free roll, free roller, modifiers, d20"),
)

RULE_BOOK = RuleBook(
    Text("The free roller"),
    Text("Any dice, for anything outside a game's procedure, with `/roll`."),
    "",
    0xE0B04A,
    [_ROLLING],
)
