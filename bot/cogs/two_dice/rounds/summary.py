"""A Round's actions and their outcomes as Markdown."""

from bot.cogs.two_dice.markdown import action, blow, intent, joined, names, quoted, result, with_note
from bot.games.two_dice.dice import TYPE_NAMES
from bot.games.two_dice.events import RoundPosted, Verdict
from bot.games.two_dice.stages import Line, tied
from bot.language import tr
from bot.ui.message.text import plain, quote


def line(told: Line, *, is_tied: bool = False) -> str:
    """One action of a Round, led by its initiative."""
    taken = told.final
    initiative = tr("{initiative} tied", initiative=taken.initiative) if is_tied else taken.initiative
    if told.struck:
        why = (
            tr("Struck: out of the game before they could act.")
            if told.struck == "removed"
            else tr("Struck: the action comes to nothing.")
        )
        struck = f"`{initiative}` ~~{plain(taken.who.label)} · {TYPE_NAMES[taken.type]}~~"
        return joined(struck, intent(taken), why, quote(told.narration))
    return joined(f"`{initiative}` {action(taken)}", quoted(told.narration), *map(blow, told.blows)).rstrip()


def verdict(decided: Verdict) -> str:
    opposed = decided.opposition
    return joined(with_note(names(opposed.parties), opposed.stakes), result(decided.winners))


def parts(posted: RoundPosted) -> list[str]:
    """What is left to tell of a Round, in parts that each start with a heading."""
    if not posted.lines:
        return []
    lines = [line(each, is_tied=tied(posted.lines, each)) for each in posted.lines[posted.already :]]
    lines += [joined("⚖️ " + tr("**Contest**"), verdict(each)) for each in posted.verdicts]
    if posted.absent:
        without = tr("The Round went on without {names}.", names=names(posted.absent))
        lines.append(joined("⏳ " + tr("**Absent**"), without))
    return lines
