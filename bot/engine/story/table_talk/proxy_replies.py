"""A proxy bot cannot reply, so it opens with a quotation of the other message and a link to it."""

import re

_JUMP = r"\]\(<?https://(?:\w+\.)?discord(?:app)?\.com/channels/"
_LINK_THEN_QUOTATION = re.compile(rf"\A> [^\n]*{_JUMP}[^\n]*(?:\n|\Z)(?:> [^\n]*(?:\n|\Z))?")
_QUOTATION_THEN_LINK = re.compile(rf"\A(?:>[^\n]*+\n)++[^\n]{{0,100}}? - \[[^\n\]]*+{_JUMP}[^\n]*+(?:\n|\Z)")


def without_proxy_reply(text: str, *, linked_first: bool = True) -> str:
    """Release 1.1.0 has taken out those that are `linked_first` already."""
    opening = _QUOTATION_THEN_LINK.match(text) or (linked_first and _LINK_THEN_QUOTATION.match(text))
    return text[opening.end() :] if opening else text
