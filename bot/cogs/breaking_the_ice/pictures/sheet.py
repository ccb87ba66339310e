"""The couple's sheet: one character on either side, and what they share between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.cogs.breaking_the_ice.pictures.couple import colour_of, drawn_name
from bot.cogs.breaking_the_ice.words import level_counts
from bot.games.breaking_the_ice.sheet import PLAYERS, Sheet
from bot.games.protocol import Seat
from bot.language import listed, tr, trn
from bot.ui.drawing.canvas import Box, Canvas
from bot.ui.drawing.colours import ink_on, visible_on
from bot.ui.drawing.lettering import BOLD, SERIF, Style, drawable
from bot.ui.drawing.look import GOLD, IVORY, MIST, NIGHT, ROSE, SLATE, WIDTH, Colour, mix
from bot.ui.message.screen import Picture

_NAME = Style(34, SERIF)
_HEADING = Style(18, BOLD)
_TEXT = Style(21)
_EDGE = 12
_SIDE = 198
_SIDE_ROOM = _SIDE - 20
_MIDDLE_ROOM = WIDTH - 2 * (_EDGE + _SIDE) - 14
_LEVEL = 32
_LEVELS_A_ROW = 5
_MOST_LEVELS = 20
_BOXES_TOP = 128


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[str]
    style: Style
    ink: Colour
    space_above: int = 7

    @property
    def height(self) -> int:
        return self.space_above + len(self.lines) * self.style.leading


def sheet_picture(sheet: Sheet) -> Picture:
    return Picture("sheet.png", _alt(sheet), partial(_draw, sheet), slow=True)


def _alt(sheet: Sheet) -> str:
    colours = [character.colour or tr("no colour yet") for character in sheet.characters]
    pair = listed(f"{sheet.name_of(who)} ({colours[who]})" for who in PLAYERS)
    levels = tr(
        "Attraction {level}: {permanent}, {temporary}.",
        level=sheet.attraction,
        **level_counts(sheet.permanent, sheet.temporary),
    )
    names = "; ".join(sheet.compatibilities)
    shared = tr("Compatibilities: {names}.", names=names) if names else tr("Compatibilities: none yet.")
    return f"{pair}. {levels} {shared}"


def level_boxes(sheet: Sheet) -> str:
    """A letter a box: permanent, temporary, or empty to fill the row. Too many to count are left out."""
    boxes = "p" * sheet.permanent + "t" * sheet.temporary
    return boxes + "e" * (-len(boxes) % _LEVELS_A_ROW) if len(boxes) <= _MOST_LEVELS else ""


def _draw(sheet: Sheet) -> bytes:
    heads, sides = [_head(sheet, who) for who in PLAYERS], [[*_side(sheet, who)] for who in PLAYERS]
    middle = [*_middle(sheet)]
    band = max(map(_height, heads)) + 30
    below_boxes = _BOXES_TOP + len(level_boxes(sheet)) // _LEVELS_A_ROW * _LEVEL
    height = max(_EDGE + band + max(map(_height, sides)), below_boxes + _height(middle)) + 16 + _EDGE
    canvas = Canvas(WIDTH, height)
    for who, left in zip(PLAYERS, (_EDGE, WIDTH - _EDGE - _SIDE), strict=True):
        colour, card = colour_of(sheet, who), Box(left, _EDGE, left + _SIDE, height - _EDGE)
        canvas.box(card, 18, _tint(colour))
        canvas.box(card._replace(bottom=_EDGE + band), 18, colour)
        canvas.box(card._replace(top=_EDGE + band - 20, bottom=_EDGE + band), 0, colour)
        canvas.box(card, 18, None, visible_on(NIGHT, colour, 2))
        _write(canvas, heads[who], card.centre[0], _EDGE + (band - _height(heads[who])) / 2)
        _write(canvas, sides[who], card.centre[0], _EDGE + band)
    _draw_attraction(canvas, sheet)
    _write(canvas, middle, WIDTH / 2, below_boxes)
    return canvas.png()


def _tint(colour: Colour) -> Colour:
    return mix(NIGHT, colour, 0.18)


def _head(sheet: Sheet, who: Seat) -> list[Paragraph]:
    name, ink = drawn_name(sheet, who), ink_on(colour_of(sheet, who))
    style = _NAME.shrunk(name, _SIDE_ROOM, 26 if len(name) < 24 else 22)
    head = [Paragraph(style.wrap(name, _SIDE_ROOM, 4), style, ink, 0)]
    if colour := drawable(sheet.characters[who].colour, ""):
        head.append(Paragraph(_TEXT.wrap(colour, _SIDE_ROOM, 2), _TEXT, ink, 2))
    return head


def _side(sheet: Sheet, who: Seat) -> Iterator[Paragraph]:
    character, colour = sheet.characters[who], colour_of(sheet, who)
    accent = visible_on(_tint(colour), colour, 6)
    yield from _section(tr("TRAITS"), [trait.text for trait in character.traits], accent, _SIDE_ROOM, most=7)
    if character.conflict:
        yield from _section(tr("CONFLICT"), [character.conflict], accent, _SIDE_ROOM, most=1, lines=4)


def _middle(sheet: Sheet) -> Iterator[Paragraph]:
    if not level_boxes(sheet):
        yield Paragraph([*level_counts(sheet.permanent, sheet.temporary).values()], _TEXT, IVORY, 0)
    yield from _section(tr("COMPATIBILITIES"), sheet.compatibilities, GOLD, _MIDDLE_ROOM, most=4, lines=3)


def _section(
    heading: str, texts: Sequence[str], accent: Colour, room: int, most: int, lines: int = 2
) -> Iterator[Paragraph]:
    """The first few that can be drawn, and a count of the rest."""
    yield Paragraph([heading], _HEADING, accent, 16)
    shown = [drawn for text in texts if (drawn := drawable(text, ""))][:most]
    yield from (Paragraph(_TEXT.wrap(text, room, lines), _TEXT, IVORY) for text in shown)
    if not texts:
        yield Paragraph([tr("none yet")], _TEXT, MIST)
    elif rest := len(texts) - len(shown):
        more = trn("and {n:,} more", "and {n:,} more", rest)
        yield Paragraph([more if shown else tr("see the message")], _TEXT, MIST)


def _height(paragraphs: Sequence[Paragraph]) -> int:
    return sum(paragraph.height for paragraph in paragraphs)


def _write(canvas: Canvas, paragraphs: Sequence[Paragraph], x: float, top: float) -> None:
    for paragraph in paragraphs:
        middle = top + (paragraph.space_above + paragraph.height) / 2
        canvas.lines((x, middle), paragraph.lines, paragraph.style, paragraph.ink)
        top += paragraph.height


def _draw_attraction(canvas: Canvas, sheet: Sheet) -> None:
    canvas.heart((WIDTH / 2, 56), 82, ROSE)
    canvas.text((WIDTH / 2, 52), str(sheet.attraction), Style(34, BOLD), NIGHT)
    canvas.text((WIDTH / 2, _BOXES_TOP - 16), tr("ATTRACTION"), _HEADING, ROSE)
    for number, level in enumerate(level_boxes(sheet)):
        row, column = divmod(number, _LEVELS_A_ROW)
        box = Box.around((WIDTH / 2 + (column - 2) * _LEVEL, _BOXES_TOP + (row + 0.5) * _LEVEL), 26, 26)
        canvas.box(box, 6, ROSE if level == "p" else None, SLATE if level == "e" else ROSE)
        if level == "t":
            canvas.tick(box.centre, 16, IVORY)
