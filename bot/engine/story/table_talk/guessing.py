"""Judging by its words whether a text is chatter. Without a mark as well, that leaves nothing out."""

import re

from bot.engine.story.table_talk.vocabulary import (
    ABOUT_PLAYING,
    APOLOGY,
    CONVERSATION,
    INTERJECTION,
    LAUGHTER,
    OF_THE_TABLE,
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
_ACTION = re.compile(r"\*[^*]++\*|\A_.*_\Z", re.DOTALL)
_CORRECTION = re.compile(r"\*[^\s*]++(?: [^\s*]++)?|[^\s*]++\*")
_PING_LINK_OR_FACE = re.compile(
    r"(?<!\S)<?@[\w!&]|https?://|[😂🤣😭💀😅👍🙏]|(?<!\S)(?::[DPp3)]|;\)|<3|\^\^)(?!\S)"
)
_MAYBE_A_COMMAND = re.compile(r"![a-z][^!,.?]*+")
_SMALL_TALK = re.compile(
    r"(?:ok|okay|kk|oops|whoops|sorry|ugh|np|ty|yep|yup|aw{2,9}|gn|oups|ups)\b"
    r"|(?:on it|will do|one moment|done|same|true|fair|me too)\W*+\Z"
)
_THE_PLAYERS = re.compile(r"\b(?:we|us|our|you|your|nous|vous|wir|uns|мы|нас)\b", re.IGNORECASE)
_COURTESY = re.compile(r"(?:Thanks|Thank you|Good ?night|No worries|Merci|Gracias|Obrigad[oa]|Danke)[!,]")
_IN_BRACKETS = re.compile(r"[*_~|]*+[(（]([^()（）]{1,300}+)[)）][*_~|]*+")
_NO_WORDS = re.compile(r"(?::\w++:|[\W_])++")
_PUNCTUATION = re.compile(r"[\s.…。!！?？*_~|\"“”—–#=()（）⁂•·-]++")
_FINISHED = re.compile(r"[.…。][\W_]{0,4}\Z")


def looks_like_chatter(text: str) -> bool:
    """It only orders the proofreading list. `text` is a stored passage's, so its mentions are names."""
    text = text.strip()
    story, _, last_line = text.rpartition("\n")
    if remark := _IN_BRACKETS.fullmatch(last_line):
        return _may_be_chat(remark[1]) or (bool(story) and _has_signs_of_chatter(story))
    return _has_signs_of_chatter(text)


def _has_signs_of_chatter(text: str) -> bool:
    if not text or len(text) > _LONGEST:
        return False
    if _NO_WORDS.fullmatch(text):
        return not _PUNCTUATION.fullmatch(text)  # A silence or a scene break is story.
    untold = _TOLD.sub(" ", text)
    if _CORRECTION.fullmatch(text) or SHORTHAND.search(untold.lower()):
        return True
    if untold != text or _ACTION.search(text):
        return False
    return bool(ABOUT_PLAYING.search(text.lower())) or (not _is_finished_sentence(text) and _is_casual(text))


def _may_be_chat(remark: str) -> bool:
    """For a bracket that stayed, since it could be a character's thought or has story above it."""
    if remark.endswith("?") and _THE_PLAYERS.search(remark) and not SOMEONE_ELSE.search(remark):
        return True
    return reads_as_chat(remark) or (remark[-1].isalnum() and _is_offhand(remark.lower()))


def _is_casual(text: str) -> bool:
    if _PING_LINK_OR_FACE.search(text) or LAUGHTER.search(text) or _SMALL_TALK.match(text):
        return True
    opening = INTERJECTION.match(text)
    if opening and text[0].islower() and opening[0] == text.rstrip("!?"):
        return True
    is_informal = opening or (text[0].isalpha() and not text[0].isupper())
    has_a_sign = is_informal and (TO_A_PLAYER.search(text) or OF_THE_TABLE.search(text))
    return bool(has_a_sign or _MAYBE_A_COMMAND.fullmatch(text))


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
    if SHORTHAND.search(remark.lower()) or _PING_LINK_OR_FACE.fullmatch(remark):
        return True
    if APOLOGY.match(remark) and not SOMEONE_ELSE.search(remark):
        return True
    is_about_play = ABOUT_PLAYING.search(remark.lower()) or TO_A_PLAYER.search(remark)
    if _is_finished_sentence(remark):
        return bool(is_about_play and (SPEAKER_OR_HEARER.search(remark) or INTERJECTION.match(remark)))
    return bool(is_about_play) or _is_offhand(remark)


def _is_offhand(remark: str) -> bool:
    """A character's thought opens with a capital, ends with a full stop, or is about someone else."""
    if SOMEONE_ELSE.search(remark) or _FINISHED.search(remark):
        return False
    initial, opening = remark.lstrip("¿¡")[:1], INTERJECTION.match(remark) or LAUGHTER.match(remark)
    if initial.isupper():
        return bool(_COURTESY.match(remark) or (opening and opening[0] == remark))
    is_question = remark.endswith("?") and initial.islower() and " " in remark
    return bool(is_question or opening or CONVERSATION.match(remark))


def _is_finished_sentence(text: str) -> bool:
    return not text.lstrip("*_")[:1].islower() and bool(_FINISHED.search(text))
