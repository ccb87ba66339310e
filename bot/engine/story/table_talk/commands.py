"""Lines that are meant for another bot."""

import re

_ROLL = r"(?:r|rr|roll|gmroll|groll|dice|w|wurf|würfel|tirar|rolar|lancer)"
_DICE = r"(?:[0-9]{1,3}[ #])?[0-9]{0,3}[dwк](?:[0-9]|f\b|%)"
_NAME = (
    r"(?:r|rr|roll|gmroll|dice|init|initiative|attack|cast|check|save|sheet|char|character|hp|xp|help|ping"
    r"|play|skip|queue|pause|resume|np|rank|level|daily|balance|bal|profile|avatar|remind|remindme|purge"
    r"|clear|poll|8ball|flip|coinflip|bump|afk|proxy|switch|register|giphy|tenor|gif|oracle"
    r"|lookup|game|spell|bag|coins|inventory|randchar|table|date|adventure|tirar|rolar|ra|rc|rd|rh|sc)"
)
_WHOLE_WORD = r"(?![\w'’/])"
_EXCLAMATION = (
    r"(?:a l[ao]s?|al|v[aá]mo\w*|ven(?:ga)?|hola|no|s[ií]|ay|oh|eh|oye|alto|basta|corre\w*|cuidado|ayuda\w*"
    r"|socorro|qu[eé]|c[oó]mo|por|espera\w*|mira|fuera|dios|maldi\w+|cállate|silencio|rápido|adi[oó]s|gracias)"
)
"""Those who cannot type "¡" open a Spanish exclamation with "!"."""
_ARGUMENT = r"""(?:[0-9]| -[a-z]| "| <?@|://)"""

_CERTAIN = re.compile(
    rf"(?:pk[;!] ?|tul!|tupper!)[a-z]"
    rf"|[a-z]{{0,4}}[!/.。?$%&+;:>=~,-]{{1,2}}(?:{_ROLL} ?)?(?<!\.\.){_DICE}(?<![$.,+-][0-9]d[0-9])"
    rf"|[!/.?$%&+;>=~-]{{1,2}}(?:p|play) <?https?://"
    rf"|!{_NAME}{_WHOLE_WORD}(?!.*!$)",
    re.IGNORECASE,
)
# "/me waves" is an action, "-stop" dialogue, and "no!stop" a slip.
_LIKELY = re.compile(
    rf"!(?!{_EXCLAMATION}\b)[a-z]++(?: [a-z]++){{0,3}}$|![a-z](?! l[ao]s? ) |![a-zа-я]\w*+(?= ).*?{_ARGUMENT}"
    r"|[b-df-hj-np-tv-z]![a-z]++(?= |$)"
    rf"|(?:[/.。?$%&;=]|;;|!!|[b-df-hj-np-tv-z]{{1,3}}[!.;?$]|[aeo]!)(?i:{_NAME})(?= |$)(?! (?:me|us)\b)"
)
_ENDS_AS_PROSE = re.compile(r"[.!?…/*]\Z")


def is_command(line: str) -> bool:
    return bool(_CERTAIN.match(line) or (_LIKELY.match(line) and not _ENDS_AS_PROSE.search(line)))
