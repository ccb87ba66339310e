"""How the free roller is used."""

from bot.ui.message.rule_book import RuleBook, Topic

_ROLLING = """
- `5` or `5d6`: five d6
- `2d6+1`: with a modifier
- `d6+d8`: several kinds
- `d%`: a d100
- `4d6kh3`, `2d20kl1`: keep the highest or lowest
- `5d6>=5`: count the dice that show 5 or more
- `2d6 # the leap`: with a label

Tap dice to select them and re-roll those, as often as you like. Everyone sees how often you did.

A free roll never counts in a game, or changes one.
"""


RULE_BOOK = RuleBook(
    "The free roller",
    "Any dice, for anything outside a game's procedure, with `/roll`.",
    "",
    0xE0B04A,
    (Topic("roll", "Rolling any dice", "Notation for /roll", _ROLLING),),
)
