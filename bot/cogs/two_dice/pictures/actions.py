"""Actions at a glance: one alone and large, or several with a row each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.cogs.two_dice import words
from bot.games.two_dice.action import Action
from bot.games.two_dice.character import Who
from bot.games.two_dice.dice import TYPE_NAMES, Degree
from bot.games.two_dice.stages import Line
from bot.language import Text, tr, trc, trn
from bot.ui.drawing import Die
from bot.ui.drawing.canvas import Box
from bot.ui.drawing.lettering import SERIF, Style, drawable
from bot.ui.drawing.look import DUSK, GOLD, IVORY, MARGIN, MIST, ROSE, WIDTH
from bot.ui.drawing.tray import Tray
from bot.ui.message.screen import Picture

MOST_ROWS = 8

_VERDICTS = words.DEGREE | {Degree.OVERWHELMING: Text("Overwhelming")}
_INKS = {Degree.FAILURE: MIST, Degree.SUCCESS: IVORY, Degree.OVERWHELMING: GOLD}
_SMALL = Style(21)
_NAME = Style(26)
_ROW = 72
_DICE_LEFT = 254
_QUICK_ROWS = 3


@dataclass(frozen=True)
class ShownAction:
    action: Action
    lead: str = ""
    """In a Contest, the word for winning or tying."""
    struck: bool = False

    @property
    def verdict(self) -> str:
        return tr("Struck") if self.struck else _VERDICTS[self.action.degree]()

    @property
    def note(self) -> str:
        """What the dice do not say for themselves."""
        notes = {self.lead: bool(self.lead), tr("by ruling"): self.action.degree != self.action.rolled}
        return "" if self.struck else ", ".join(note for note, holds in notes.items() if holds)

    @property
    def dice(self) -> list[Die]:
        dice = dice_of(self.action)
        return [replace(die, success=None, dropped=True, marks=0) for die in dice] if self.struck else dice

    def __str__(self) -> str:
        verdict = f"{self.verdict} ({self.note})" if self.note else self.verdict
        return tr(
            "{name}, {type}: {dice}. {verdict}.",
            name=self.action.who.label,
            type=TYPE_NAMES[self.action.type],
            dice=self.dice,
            verdict=verdict,
        )


def dice_of(action: Action) -> list[Die]:
    marks = {complication.number: len(complication.marks) for complication in action.complications}
    return [
        Die(die.face, die.sides, die.face in action.type.faces, marks=marks.get(die.face, 0))
        for die in (action.action_die, action.approach_die)
    ]


def actions_picture(actions: Sequence[Action], winners: Collection[Who] = ()) -> Picture:
    """One roll, a group's, or a Contest's."""
    leads = {
        who.id: trc("a Contest", "wins") if len(winners) == 1 else trc("a Contest", "ties") for who in winners
    }
    rows = [ShownAction(action, leads.get(action.who.id, "")) for action in actions]
    if len(rows) == 1:
        return Picture("action.png", str(rows[0]), partial(_draw_one, rows[0]))
    return _rows_picture(rows)


def round_picture(lines: Sequence[Line]) -> Picture:
    return _rows_picture([ShownAction(line.final, struck=line.struck is not None) for line in lines])


def _rows_picture(rows: Sequence[ShownAction]) -> Picture:
    alt = " ".join(map(str, rows)) or tr("Nobody has acted.")
    return Picture("actions.png", alt, partial(_draw_rows, rows), slow=len(rows) > _QUICK_ROWS)


def _draw_one(row: ShownAction) -> bytes:
    tray, action = Tray(164), row.action
    captions = trc("die", "Action"), trc("die", "Approach")
    for left, die, caption in zip((16, 138), row.dice, captions, strict=True):
        tray.die(die, left, 12, 112)
        tray.text((left + 56, 140), caption, _SMALL, align="m")
    faces = action.type.faces
    needs = tr(
        "{type} needs {lowest} to {highest}", type=TYPE_NAMES[action.type], lowest=faces[0], highest=faces[-1]
    )
    lines = [
        (needs, Style(24), MIST),
        (row.verdict, Style(42, SERIF), _INKS[action.degree]),
        (row.note, Style(24), MIST),
        (_complications(action), Style(24), ROSE),
    ]
    lines = [line for line in lines if line[0]]
    top = (164 - sum(style.leading + 4 for _, style, _ in lines)) / 2
    for text, style, ink in lines:
        tray.text((278, top + style.leading / 2 + 2), text, style, ink)
        top += style.leading + 4
    return tray.png()


def _complications(action: Action) -> str:
    severe = sum(complication.severe for complication in action.complications)
    if len(action.complications) == 2 and severe:
        return trn("2 complications, {n} severe", "2 complications, {n} severe", severe)
    if len(action.complications) == 2:
        return tr("2 complications")
    return tr("Severe complication") if severe else tr("Complication") if action.complications else ""


def _draw_rows(rows: Sequence[ShownAction]) -> bytes:
    shown, rest = rows[:MOST_ROWS], len(rows[MOST_ROWS:])
    tray = Tray(len(shown) * _ROW + 16 + (34 if rest else 0))
    for place, row in enumerate(shown):
        top = 8 + place * _ROW
        if place:
            tray.fill(Box(MARGIN, top - 1, WIDTH - MARGIN, top + 1), DUSK)
        _draw_row(tray, row, place + 1, top)
    if rest:
        more = trn("and {n:,} more", "and {n:,} more", rest)
        tray.text((WIDTH / 2, len(shown) * _ROW + 26), more, _SMALL, align="m")
    return tray.png()


def _name(who: Who, place: int) -> str:
    """However long the name, the number that tells like NPCs apart stays."""
    if not (name := drawable(who.name, "")):
        return tr("No. {place} in the list", place=place)
    ordinal = f" {who.ordinal}" if who.ordinal else ""
    return _NAME.clip(name, _DICE_LEFT - MARGIN - 4 - _NAME.width(ordinal)) + ordinal


def _draw_row(tray: Tray, row: ShownAction, place: int, top: int) -> None:
    action = row.action
    name = _name(action.who, place)
    tray.text((MARGIN, top + 24), name, _NAME, MIST if row.struck else GOLD if row.lead else IVORY)
    faces = action.type.faces
    tray.text((MARGIN, top + 51), f"{TYPE_NAMES[action.type]} {faces[0]}–{faces[-1]}", _SMALL)
    for number, die in enumerate(row.dice):
        tray.die(die, _DICE_LEFT + number * 68, top + 4, 64)
    left, ink = _DICE_LEFT + 148, MIST if row.struck else _INKS[action.degree]
    tray.text((left, top + (24 if row.note else 36)), row.verdict, Style(26, SERIF), ink)
    if row.note:
        tray.text((left, top + 51), row.note, _SMALL, GOLD if row.lead else MIST)
