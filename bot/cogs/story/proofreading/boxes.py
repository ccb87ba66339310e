"""Passages as boxes to tick: as many as one form holds, with as much of each as there is room for."""

from collections.abc import Iterator, Sequence

from bot.cogs.story.proofreading.tags import group_key, tag_of
from bot.engine.story.passage import Passage
from bot.engine.story.service.proofreading import Kind, Proof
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
"""Characters. About two lines on a phone."""


def page_of(proofs: Sequence[Proof], before: int, total: int) -> list[Checks]:
    """Boxes for as many of the first passages as fit. They follow `before` others, in a list of `total`."""
    pages = (_groups(proofs, options, before, total) for options in _ever_less(proofs))
    return next(filter(fit_in_a_form, pages))


def option_for(proof: Proof, room: int = _ROOMS[-2]) -> Option:
    """Who wrote it and how it starts. What does not fit in the label goes on beneath it."""
    who = clip(_bare(proof.passage.speaker or proof.passage.name), _NAME) or tr("someone")
    line = labelled(who, clip_to_bytes(_bare(proof.words), room))
    cut = len(line) if len(line) <= _LABEL else max(line.rfind(" ", _LABEL // 2, _LABEL), 0) or _LABEL
    return Option(line[:cut], tag_of(proof.passage), clip(line[cut:].strip(), limits.OPTION))


def _ever_less(proofs: Sequence[Proof]) -> Iterator[list[Option]]:
    """First less of each passage, and then fewer of them."""
    for room in _ROOMS:
        yield (options := [option_for(each, room) for each in proofs])
    yield from (options[:count] for count in reversed(range(len(options))))


def _bare(text: str) -> str:
    """On one line, and with no spoiler, since a form can cover nothing."""
    return " ".join(without_spoilers(readable(text)).split())


def _groups(proofs: Sequence[Proof], options: Sequence[Option], before: int, total: int) -> list[Checks]:
    groups = []
    for number, start in enumerate(range(0, len(options), _GROUP)):
        end = min(start + _GROUP, len(options))
        ticked = [each for each, _, kind in proofs[start:end] if each.left_out or kind is Kind.CHATTER]
        tags = list(map(tag_of, ticked))
        label = tr(
            "Tick to leave out ({first:,}–{last:,} of {total:,})",
            first=before + start + 1,
            last=before + end,
            total=total,
        )
        groups.append(
            Checks(group_key(number, tags), label, options[start:end], "\n".join(tags), _why_ticked(ticked))
        )
    return groups


def _why_ticked(ticked: Sequence[Passage]) -> str:
    are_out = {each.left_out for each in ticked}
    if len(are_out) == 2:
        return tr(
            "I ticked what looks like chatter or is left out already. Untick any to have it in the book."
        )
    if True in are_out:
        return tr("I ticked what is left out already. Untick any to put it back.")
    return tr("I ticked what looks like chatter. Untick any to keep it.") if ticked else ""
