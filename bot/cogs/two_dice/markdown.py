"""Actions, harm and Contests as Markdown. Nothing here looks at the state, so the log can use it all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from bot.cogs.two_dice import words
from bot.games.two_dice.action import Action, Complication
from bot.games.two_dice.character import Character, Mark, Track, Who
from bot.games.two_dice.dice import ActionType, Degree, Ruling
from bot.games.two_dice.events import RoundPosted, Verdict
from bot.games.two_dice.stages import Blow, Line, tied
from bot.language import listed
from bot.ui.message.screen import Field
from bot.ui.message.text import bold, clip, plain, quote

_NAMES_ROOM = 300


def joined(*parts: str, by: str = "\n") -> str:
    return by.join(part for part in parts if part)


def quoted(text: str) -> str:
    """The blank line keeps whatever follows out of the quotation."""
    return f"{quote(text)}\n" if text else ""


def as_field(text: str) -> Field:
    """Fields, unlike blank lines, set one action apart from the next on every client."""
    heading, _, rest = text.partition("\n")
    return Field(heading, rest.strip())


def labels(whos: Iterable[Who]) -> list[str]:
    """Unescaped, with a run of like NPCs as one: Goblin 1–6."""
    result = []
    for _, run in groupby(enumerate(whos), lambda pair: (pair[1].name, pair[1].ordinal - pair[0])):
        first, *rest = (who for _, who in run)
        is_run = rest and first.ordinal
        result += [f"{first.label}–{rest[-1].ordinal}"] if is_run else [who.label for who in (first, *rest)]
    return result


def names(whos: Iterable[Who]) -> str:
    return listed(bold(label) for label in labels(whos))


def names_in_brief(whos: Iterable[Who]) -> str:
    """Each once, and cut short if they would crowd out the sentence around them."""
    return clip(names(dict.fromkeys(whos)), _NAMES_ROOM)


def scene(number: int, title: str) -> str:
    """Unescaped."""
    return f"Scene {number}: {title}" if title else f"Scene {number}"


def percent(chance: Fraction) -> str:
    """A half rounds up, as readers expect, where Python would round it to the even number."""
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def exact(chance: Fraction) -> str:
    return percent(chance) + (f" ({chance})" if chance.denominator > 1 else "")


def span(action_type: ActionType) -> str:
    return f"{action_type.faces[0]}–{action_type.faces[-1]}"


def dice_of(character: Character) -> str:
    return f"d{character.action_die}/d{character.approach_die}"


def extras(alike: Sequence[Character]) -> str:
    """When they fall, if they are extras."""
    return (words.EXTRAS if len(alike) > 1 else words.EXTRA)[alike[0].falls_at]


def ruled(ruling: Ruling) -> str:
    return words.RULING[ruling][0].lower()


def outcome(action: Action) -> str:
    return f"{words.DEGREE_EMOJI[action.degree]} **{words.DEGREE[action.degree]}**"


def headline(action: Action) -> str:
    return f"{bold(action.who.label)} · {action.type.title()} · {outcome(action)}"


def _remarks(action: Action) -> Iterator[str]:
    if action.type is ActionType.ENGAGE and action.action_die.sides == action.approach_die.sides == 6:
        yield words.NEVER_ENGAGES
    if action.picked:
        yield f"⚖️ Corrected from {action.picked.title()}."
    if action.ruling is not Ruling.AS_ROLLED:
        yield f"⚖️ Ruled {ruled(action.ruling)}. The dice alone: {words.DEGREE[action.rolled].lower()}."


def dice(action: Action) -> str:
    """The Action die, then the Approach die."""
    both = (
        f"d{die.sides}: {die.face} {'✓' if die.face in action.type.faces else '✗'}"
        for die in (action.action_die, action.approach_die)
    )
    return f"{' · '.join(both)} · needs {span(action.type)}"


def _because(cause: str) -> str:
    return f" ({plain(cause)})" if cause else ""


def mark(taken: Mark) -> str:
    return f"{taken.track.title()} {taken.number}{_because(taken.cause)}"


def complication(flare: Complication) -> str:
    name = "‼️ **Severe complication**" if flare.severe else "⚠️ **Complication**"
    return f"{name}: {listed(mark(each) for each in flare.marks)}"


def _intent(action: Action) -> str:
    return f"“{plain(action.intent)}”" if action.intent else ""


def action(taken: Action) -> str:
    flares = map(complication, taken.complications)
    return joined(headline(taken), _intent(taken), dice(taken), *_remarks(taken), *flares)


def group(actions: Sequence[Action]) -> tuple[str, list[Field]]:
    """What several characters tried together, said once, and how each of them fared."""
    return _intent(actions[0]), [as_field(action(replace(each, intent=""))) for each in actions]


def filled(character: Character, track: Track) -> str:
    if character.falls_at:
        return f"{track.title()} track: {character.taken(track)}, out at {character.falls_at} in all"
    return f"{track.title()} track: {character.taken(track)} of {character.slots(track)}"


def hurt(character: Character) -> list[str]:
    """How full each track is that has anything on it."""
    if character.falls_at:
        return [f"Marks {len(character.marks)}/{character.falls_at}"]
    return [f"{t.title()} {character.taken(t)}/{character.slots(t)}" for t in Track if character.taken(t)]


def harm_of(track: Track) -> str:
    return "a Wound" if track is Track.WOUND else "Stress"


def blow(dealt: Blow) -> str:
    who, cause = bold(dealt.who.label), _because(dealt.cause)
    if dealt.outright:
        return f"💀 {who} is taken out."
    if dealt.fatal:
        return f"💀 {who} takes their last {dealt.track.title()}{cause} and is out of the game."
    what = f"{dealt.track.title()} {dealt.number}" if dealt.number else harm_of(dealt.track)
    return f"{words.TRACK_EMOJI[dealt.track]} {who} takes {what}{cause}."


def line(told: Line, *, is_tied: bool = False) -> str:
    """One action of a Round, led by its initiative."""
    taken = told.final
    initiative = f"`{taken.initiative}{' tied' if is_tied else ''}`"
    if told.struck:
        why = (
            "out of the game before they could act"
            if told.struck == "removed"
            else "the action comes to nothing"
        )
        struck = f"{initiative} ~~{plain(taken.who.label)} · {taken.type.title()}~~"
        return joined(struck, _intent(taken), f"Struck: {why}.", quote(told.narration))
    return joined(f"{initiative} {action(taken)}", quoted(told.narration), *map(blow, told.blows)).rstrip()


def result(winners: Sequence[Who]) -> str:
    if len(winners) > 1:
        return f"🤝 The tie stands between {names(winners)}."
    return f"🏆 {names(winners)} wins." if winners else "Nobody wins."


def verdict(decided: Verdict) -> str:
    opposed = decided.opposition
    return f"⚖️ **Contest**\n{names(opposed.parties)}{_because(opposed.stakes)}\n{result(decided.winners)}"


def summary(posted: RoundPosted) -> list[str]:
    """What is left to tell of a Round, in parts that each start with a heading."""
    if not posted.lines:
        return []
    lines = [line(each, is_tied=tied(posted.lines, each)) for each in posted.lines[posted.already :]]
    absent = [f"⏳ **Absent**\nThe Round went on without {names(posted.absent)}."] if posted.absent else []
    return [*lines, *map(verdict, posted.verdicts), *absent]


def outcomes(lines: Sequence[Line]) -> str:
    """How a Round's actions went and whom they hurt, in one line."""
    standing = [line for line in lines if not line.struck]
    blows = [each for line in standing for each in line.blows]
    fallen = [each.who for each in blows if each.fatal]
    groups = {
        words.DEGREE[degree]: [x.who for x in standing if x.final.degree is degree]
        for degree in reversed(Degree)
    } | {
        "Struck": [line.who for line in lines if line.struck],
        "Complication": [line.who for line in standing if line.final.complications],
        "Harmed": [each.who for each in blows if each.who not in fallen],
        "Out": fallen,
    }
    in_order = {
        what: sorted(set(whos), key=lambda who: (who.name, who.ordinal)) for what, whos in groups.items()
    }
    return " ".join(f"{what}: {plain(', '.join(labels(whos)))}." for what, whos in in_order.items() if whos)
