"""An action's two dice, as the channel and the book draw them."""

from bot.cogs.two_dice import markdown
from bot.games.two_dice.action import Action
from bot.ui.drawing import Die, Group, dice_picture
from bot.ui.message.screen import Picture


def dice_of(action: Action) -> list[Die]:
    marks = {complication.number: len(complication.marks) for complication in action.complications}
    return [
        Die(die.face, die.sides, die.face in action.type.faces, marks=marks.get(die.face, 0))
        for die in (action.action_die, action.approach_die)
    ]


def action_picture(action: Action) -> Picture:
    return dice_picture([Group(markdown.needs(action.type), dice_of(action))])
