"""A tag stands for one passage as it was shown, so that a tick cannot land on anything else.

A form comes back with its ticked boxes and the key of each group, and nothing more. So a group's key holds
the tags that were ticked as it opened. Ten ids would not fit there, and ten tags do.
"""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2s

from bot.engine.story.passage import Passage
from bot.ui.message.forms import Answers

_HALF = 4
"""Characters. The first half finds the passage, and the second says whether it is still as it was."""


def tag_of(passage: Passage) -> str:
    return _digest(passage.id) + _digest((passage.id, passage.text, passage.left_out, passage.proofread))


def candidates(ids: Iterable[int], tags: Iterable[str]) -> list[int]:
    """The ids that those tags may stand for."""
    wanted = {tag[:_HALF] for tag in tags}
    return [id_ for id_ in ids if _digest(id_) in wanted]


def group_key(number: int, ticked: Iterable[str]) -> str:
    return f"{number}{''.join(ticked)}"


def ticks_in(answers: Answers) -> dict[str, bool]:
    """Whether each tag is ticked now, for those that are or were."""
    were = (key[at : at + 2 * _HALF] for key in answers.values for at in range(1, len(key), 2 * _HALF))
    are = (tag for value in answers.values.values() for tag in value.split())
    return dict.fromkeys(were, False) | dict.fromkeys(are, True)


def _digest(value: object) -> str:
    return urlsafe_b64encode(blake2s(repr(value).encode(), digest_size=3).digest()).decode()
