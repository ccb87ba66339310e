"""Judging by its words whether a text is chatter. Without a mark as well, that leaves nothing out."""

import re

from bot.engine.story.table_talk.vocabulary import (
    ABOUT_PLAYING,
    APOLOGY,
    CONVERSATION,
    INTERJECTION,
    SHORTHAND,
    SOMEONE_ELSE,
    SPEAKER_OR_HEARER,
    TO_A_PLAYER,
)

_LONGEST = 300
"""Characters. Chatter is short, and a long post has story in it whatever else it has."""
_TOLD = re.compile(
    r'```[^`]*+```|`[^`]++`|"[^"\n]*+"|[“„][^“”„\n]*+[”“]|«[^«»\n]*+»|「[^「」\n]*+」|^[ >]*+[—–―].*',
    re.MULTILINE,
)
"""Speech and code, in which a character can say anything."""
_ACTION = re.compile(r"([*_]).*[*_]", re.DOTALL)
_CORRECTION = re.compile(r"\*[^\s*]++(?: [^\s*]++)?|[^\s*]++\*")
_PING_OR_LINK = re.compile(r"(?<!\S)<?@[\w!&]|https?://")
_LAUGHTER = re.compile(
    r"[😂🤣😭💀😅👍🙏]|(?<!\S)(?::[DPp3)]|;\)|<3|\^\^)(?!\S)|\b(?:ha){2,9}\b|\bjaja\b|\bkkk\b"
)
_SMALL_TALK = re.compile(r"(?:ok|okay|kk|oops|whoops|sorry|ugh|np|ty|yep|yup|aw{2,9}|gn|oups|ups)\b")
_COURTESY = re.compile(r"(?:Thanks|Thank you|Good ?night|No worries|Merci|Gracias|Obrigad[oa]|Danke)[!,]")
_NO_WORDS = re.compile(r"(?::\w++:|[\W_])++")
_PUNCTUATION = re.compile(r"[\s.…。!！?？*_~|\"“”—–#=()（）⁂•·-]++")
_FINISHED = re.compile(r"[.…。][\W_]{0,4}\Z")


def looks_like_chatter(text: str) -> bool:
    """It only orders the proofreading list. `text` is a stored passage's, so its mentions are names."""
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return False
    if _NO_WORDS.fullmatch(text):
        return not _PUNCTUATION.fullmatch(text)  # A silence or a scene break is story.
    untold = _TOLD.sub(" ", text)
    if _CORRECTION.fullmatch(text) or SHORTHAND.search(untold.lower()):
        return True
    if untold != text or _ACTION.fullmatch(text):
        return False
    if _is_finished_sentence(text):
        return bool(ABOUT_PLAYING.search(text.lower()))
    if any(sign.search(text) for sign in (_PING_OR_LINK, _LAUGHTER)) or ABOUT_PLAYING.search(text.lower()):
        return True
    is_casual = text[0].islower() or INTERJECTION.match(text)
    return bool(is_casual and TO_A_PLAYER.search(text)) or bool(_SMALL_TALK.match(text))


def reads_as_chat(remark: str) -> bool:
    """For what stands in brackets by itself, where players also put actions, thoughts and narration."""
    if _CORRECTION.fullmatch(remark):
        return True
    remark = remark.strip(" *_~|")
    if len(remark) > _LONGEST or _TOLD.match(remark):
        return False
    if _NO_WORDS.fullmatch(remark):
        return not _PUNCTUATION.fullmatch(remark)
    remark = _TOLD.sub(" ", remark)
    if SHORTHAND.search(remark.lower()) or _LAUGHTER.fullmatch(remark) or APOLOGY.match(remark):
        return True
    is_about_play = ABOUT_PLAYING.search(remark.lower()) or TO_A_PLAYER.search(remark)
    if _is_finished_sentence(remark):
        return bool(is_about_play and (SPEAKER_OR_HEARER.search(remark) or INTERJECTION.match(remark)))
    return bool(is_about_play) or _is_offhand(remark)


def _is_offhand(remark: str) -> bool:
    """A character's thought is written as a proper sentence, or is about someone else."""
    initial = remark.lstrip("¿¡")[:1]
    if SOMEONE_ELSE.search(remark):
        return False
    if initial.isupper() and remark.endswith(("?", "!")):
        return bool(_COURTESY.match(remark))
    is_question = remark.endswith("?") and initial.islower() and " " in remark
    return bool(is_question or INTERJECTION.match(remark) or CONVERSATION.match(remark))


def _is_finished_sentence(text: str) -> bool:
    return not text.lstrip("*_")[:1].islower() and bool(_FINISHED.search(text))
