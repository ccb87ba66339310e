"""Guessing which posts are chatter. A guess only orders the proofreading list, and leaves nothing out."""

import re

from bot.engine.story.table_talk.vocabulary import ABOUT_PLAYING, INTERJECTION, SHORTHAND, TO_A_PLAYER

_LONGEST = 300
"""Characters. Chatter is short, and a long post has story in it whatever else it has."""
_TOLD = re.compile(
    r'```[^`]*+```|`[^`]++`|"[^"\n]*+"|[“„][^“”„\n]*+[”“]|«[^«»\n]*+»|「[^「」\n]*+」|^[ >]*+[—–―].*',
    re.MULTILINE,
)
"""Speech and code, in which a character can say anything."""
_ACTION = re.compile(r"([*_]).*[*_]", re.DOTALL)
_CORRECTION = re.compile(r"\*[^\s*]++(?: [^\s*]++)?|[^\s*]++\*")
_PING_OR_LINK = re.compile(r"(?<!\S)@\w|\A<@|\A<?https?://")
_LINK = re.compile(r"https?://")
_LAUGHTER = re.compile(
    r"[😂🤣😭💀😅👍🙏]|(?<!\S)(?::[DPp3)]|;\)|<3|\^\^)(?!\S)|\b(?:ha){2,9}\b|\bjaja\b|\bkkk\b"
)
_NO_WORDS = re.compile(r"(?::\w++:|[\W_])++")
_PUNCTUATION = re.compile(r"[\s.…。!！?？*_~|\"“”—–#=()（）⁂•·-]++")
_FINISHED = re.compile(r"[.…。][\W_]{0,4}\Z")


def looks_like_chatter(text: str) -> bool:
    """`text` is a stored passage's, so its mentions are names."""
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return False
    if _NO_WORDS.fullmatch(text):
        return not _PUNCTUATION.fullmatch(text)  # A silence or a scene break is story.
    untold = _TOLD.sub(" ", text)
    if _CORRECTION.fullmatch(text) or SHORTHAND.search(untold):
        return True
    if untold != text or _ACTION.fullmatch(text):
        return False
    if is_finished_sentence(text):
        return bool(_PING_OR_LINK.match(text) or ABOUT_PLAYING.search(text))
    if any(sign.search(text) for sign in (ABOUT_PLAYING, _PING_OR_LINK, _LINK, _LAUGHTER)):
        return True
    return text[0].islower() and bool(INTERJECTION.match(text) and TO_A_PLAYER.search(text))


def is_finished_sentence(text: str) -> bool:
    return not text.lstrip("*_")[:1].islower() and bool(_FINISHED.search(text))
