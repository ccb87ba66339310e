"""Passages as boxes to tick: as many as one form holds, with as much of each as there is room for."""

from collections.abc import Sequence

from bot.cogs.story.proofreading.tags import group_key, tag_of
from bot.engine.story.passage import Passage
from bot.engine.story.service.proofreading import Kind, Proofreader, kind_of
from bot.language import tr
from bot.ui.message import limits
from bot.ui.message.forms import Checks
from bot.ui.message.mentions import readable
from bot.ui.message.screen import Option
from bot.ui.message.text import clip, labelled, without_spoilers
from bot.ui.message.wire import clip_to_bytes
from bot.ui.outgoing.modal import fit_in_a_form

_GROUP = 10
MOST_BOXES = 5 * _GROUP
_ROOMS = (400, 200, 160, 130, 110, 95, 80)
"""Bytes for a passage's words, at each try. Any fewer would be too few to judge it by."""
_NAME = 24
_LABEL = 70
"""Characters. A phone cuts a longer label short."""


def page_of(reader: Proofreader, passages: Sequence[Passage], before: int, total: int) -> list[Checks]:
    """Boxes for as many of the first passages as fit. They follow `before` others, in a list of `total`."""
    tries = [(len(passages), room) for room in _ROOMS]
    tries += [(count, _ROOMS[-1]) for count in reversed(range(len(passages)))]
    pages = (_groups(reader, passages[:count], room, before, total) for count, room in tries)
    return next(filter(fit_in_a_form, pages))


def option_for(reader: Proofreader, passage: Passage, room: int = _ROOMS[-2]) -> Option:
    """Who wrote it and how it starts. What does not fit in the label goes on beneath it."""
    who = clip(_bare(passage.speaker or passage.name), _NAME) or tr("someone")
    line = labelled(who, clip_to_bytes(_bare(reader.words_of(passage)), room))
    cut = len(line) if len(line) <= _LABEL else max(line.rfind(" ", _LABEL // 2, _LABEL), 0) or _LABEL
    return Option(line[:cut], tag_of(passage), clip(line[cut:].strip(), limits.OPTION))


def _bare(text: str) -> str:
    """On one line, and with no spoiler, since a form can cover nothing."""
    return " ".join(without_spoilers(readable(text)).split())


def _groups(
    reader: Proofreader, passages: Sequence[Passage], room: int, before: int, total: int
) -> list[Checks]:
    groups = []
    for number, start in enumerate(range(0, len(passages), _GROUP)):
        group, first = passages[start : start + _GROUP], before + start + 1
        ticked = [each for each in group if each.left_out or kind_of(each) is Kind.CHATTER]
        tags, options = list(map(tag_of, ticked)), [option_for(reader, each, room) for each in group]
        label = tr(
            "Tick to leave out ({first:,}–{last:,} of {total:,})",
            first=first,
            last=first + len(group) - 1,
            total=total,
        )
        groups.append(Checks(group_key(number, tags), label, options, "\n".join(tags), _why_ticked(ticked)))
    return groups


def _why_ticked(ticked: Sequence[Passage]) -> str:
    are_out = {each.left_out for each in ticked}
    if len(are_out) == 2:
        return tr(
            "What is ticked looks like chatter, or is left out already. Untick it to have it in the book."
        )
    if True in are_out:
        return tr("What is ticked is left out already. Untick it to put it back.")
    return tr("What is ticked looks like chatter. Untick it to keep it.") if ticked else ""
