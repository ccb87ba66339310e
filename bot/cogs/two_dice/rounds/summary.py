"""A Round's actions and their outcomes as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.two_dice import markdown
from bot.cogs.two_dice.markdown import blow, joined, names, quoted, result, with_note
from bot.games.two_dice.action import Action
from bot.games.two_dice.dice import TYPE_NAMES
from bot.games.two_dice.events import RoundPosted, Verdict
from bot.games.two_dice.stages import Line, tied
from bot.language import tr
from bot.ui.message.text import bold, plain, quote


def line(told: Line, shown: Sequence[Action] = (), *, is_tied: bool = False) -> str:
    """One action of a Round, led by its initiative. It repeats only the outcome of a roll already `shown`."""
    taken = told.final
    earlier = next((each for each in shown if each.key == taken.key), None)
    initiative = tr("{initiative} tied", initiative=taken.initiative) if is_tied else taken.initiative
    if told.struck:
        why = (
            tr("Struck: out of the game before they could act.")
            if told.struck == "removed"
            else tr("Struck: the action comes to nothing.")
        )
        struck = f"`{initiative}` ~~{plain(taken.who.label)} · {TYPE_NAMES[taken.type]}~~"
        struck += markdown.if_by_hand(taken)
        return joined(struck, "" if earlier else markdown.intent(taken), why, quote(told.narration))
    action = _since(earlier, taken) if earlier else markdown.action(taken)
    return joined(f"`{initiative}` {action}", quoted(told.narration), *map(blow, told.blows)).rstrip()


def _since(earlier: Action, taken: Action) -> str:
    """The outcome, and whatever the Narrator has changed."""
    brief, known = f"{bold(taken.who.label)} · {markdown.outcome(taken)}", markdown.details(earlier)
    brief += markdown.if_by_hand(taken)
    news = (detail for detail in markdown.details(taken) if detail not in known)
    return joined(brief if taken.type is earlier.type else markdown.headline(taken), *news)


def verdict(decided: Verdict) -> str:
    opposed = decided.opposition
    return joined(with_note(names(opposed.parties), opposed.stakes), result(decided.winners))


def whole(posted: RoundPosted, shown: Sequence[Action] = (), *, in_full: bool = False) -> str:
    heading = tr("Round {number} is told.", number=posted.number)
    order = tr("Lowest initiative first") if len(posted.lines) > posted.already + 1 else ""
    ending = tr("The Rounds are over.") if posted.last else ""
    return joined(
        f"**{heading}**" if posted.lines else "",
        markdown.small(order),
        *parts(posted, shown, in_full=in_full),
        ending,
    )


def parts(posted: RoundPosted, shown: Sequence[Action], *, in_full: bool = False) -> list[str]:
    """What is left to tell of a Round, in parts that each start with a heading."""
    if not posted.lines:
        return []
    left = posted.lines[posted.already :]
    lines = [
        line(each if in_full else brief, shown, is_tied=tied(posted.lines, each))
        for each, brief in zip(left, _with_intents_once(left), strict=True)
    ]
    lines += [joined("⚖️ " + tr("**Contest**"), verdict(each)) for each in posted.verdicts]
    if posted.absent:
        without = tr("The Round went on without {names}.", names=names(posted.absent))
        lines.append(joined("⏳ " + tr("**Absent**"), without))
    return lines


def _with_intents_once(lines: Sequence[Line]) -> Iterator[Line]:
    """One of a group who tries what the last of it tried does not say so again."""
    tried: dict[str, str] = {}
    for each in lines:
        is_repeat = tried.get(each.who.group_name) == each.final.intent
        tried[each.who.group_name] = each.final.intent
        yield replace(each, amended=replace(each.final, intent="")) if is_repeat else each
