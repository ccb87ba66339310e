"""Making a sentence of what a player typed as their character's intent."""

import re

from bot.language import current
from bot.ui.keepsake.typography import story_language

# Not translated: never shown.
_VERB_LIST = """
    aim ask attack bar bargain barge bind block bluff break bribe bring burn call calm carry cast catch
    charge charm chase check climb close comfort convince cover crawl cross cut decipher defend dig disarm
    distract dive dodge drag draw drive drop duck escape examine fight find fire fix flee follow force free
    get give go grab guard haul heal help hide hit hold hurl intimidate jam jump keep kick knock lead leap
    lie lift light listen lock look lure make mend open outrun parry persuade pick pin pray pull punch push
    put raise reach read reason recall remember repair rescue ride ring row run save scale scare search
    seize shoot shove shut sing slip smash sneak snatch soothe spot stab stall stand stay steal steer stop
    strike swim swing tackle take talk tear tell throw tie track trick trip turn unlock untie use vault wade
    wake warn watch wedge win work wrestle
"""
_VERBS = frozenset(_VERB_LIST.split())
_VERB_AND_OBJECT = re.compile(
    r"(?!(?:i|we|she|he|it|they|and|but|then|now|if|to|for|with|from|at|by|of|off|in|into|on|onto|over|under"
    r"|up|down|out|behind|past|through|across|along|around|after|before|against|toward|all|both|is|was)\b)"
    r"[a-z]+(?<!ing)(?<!ed)(?<!ly)(?<![^s]s) (?:the|an?|his|her|their|him|them|it)\b",
    re.IGNORECASE,
)
"""Any other word is a verb too if an object follows it, unless its form or its kind says otherwise."""
_TRIES_TO = re.compile(r"(?:(?:i )?(?:try|tries|trying) )?to ", re.IGNORECASE)
_NOT_ONE_CLAUSE = re.compile(r"\b(?:i|me|my|myself|we|us|our|roll|check$)\b|[.!?:\"“|]", re.IGNORECASE)


def as_deed(intent: str) -> str:
    """The intent as it can follow "tries to", or blank if that is in any doubt."""
    deed = intent[lead.end() :] if (lead := _TRIES_TO.match(intent)) else intent
    verb, space, rest = deed.rstrip(".!").partition(" ")
    is_verb = verb.lower() in _VERBS or _VERB_AND_OBJECT.match(deed)
    fits = is_verb and not _NOT_ONE_CLAUSE.search(rest)
    return verb.lower() + space + rest if fits and story_language() == current().code == "en" else ""


def as_sentence(text: str) -> str:
    ended = text + "." * text[-1:].isalnum()
    return ended[:1].upper() + ended[1:]
