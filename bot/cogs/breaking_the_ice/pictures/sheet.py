"""The couple's sheet: a card for each character, and under them what they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from bot.cogs.breaking_the_ice.pictures.couple import EMOJI, colour_of, drawn_name
from bot.cogs.breaking_the_ice.words import category_name, level_counts
from bot.engine.player_text import map_words
from bot.games.breaking_the_ice.sheet import PLAYERS, Category, Character, Sheet
from bot.games.protocol import Seat
from bot.games.text import PHRASE_LIMIT
from bot.language import tr
from bot.ui.drawing.canvas import Box, Canvas
from bot.ui.drawing.colours import ink_on, visible_on
from bot.ui.drawing.lettering import BOLD, SERIF, Style, drawable
from bot.ui.drawing.look import IVORY, NIGHT, ROSE, WIDTH, Colour, mix
from bot.ui.message.screen import Picture
from bot.ui.message.text import labelled, without_spoilers

_NAME = Style(30, SERIF)
_LABEL = Style(20, BOLD)
_TEXT = Style(22)
_EDGE = 10
_LEFT, _RIGHT = 2 * _EDGE + 4, WIDTH - 2 * _EDGE
_SPACE = 6
_LEVEL = 30
_MOST_BOXES = 10
_MOST_LETTERS = 16 * PHRASE_LIMIT
"""On one card. Any more would make a picture too tall to read."""


@dataclass(frozen=True)
class Rows:
    """Each heading, and the lines that stand beside it."""

    lines: dict[str, list[str]]
    left: float

    @property
    def height(self) -> int:
        return sum(len(lines) * _TEXT.leading + _SPACE for lines in self.lines.values())


def sheet_picture(sheet: Sheet) -> Picture:
    return Picture("sheet.png", _alt(sheet), partial(_draw, sheet), slow=True)


def _alt(sheet: Sheet) -> str:
    # Text by text, since stray bars in one would pair with those that open a spoiler in the next.
    sheet = map_words(sheet, without_spoilers)
    levels = tr(
        "Attraction {level}: {permanent}, {temporary}.",
        level=sheet.attraction,
        **level_counts(sheet.permanent, sheet.temporary),
    )
    names = "; ".join(sheet.compatibilities)
    shared = [tr("Compatibilities: {names}.", names=names)] if names else []
    return " ".join([*(_described(sheet, who) for who in PLAYERS), levels, *shared])


def _facts(character: Character) -> dict[str, Sequence[str]]:
    facts = {category_name(each): character.traits_of(each) for each in Category}
    facts[tr("Conflict")] = (character.conflict,)
    return {heading: texts for heading, texts in facts.items() if any(texts)}


def _described(sheet: Sheet, who: Seat) -> str:
    character = sheet.characters[who]
    name = labelled(sheet.name_of(who), character.colour or tr("no colour yet"))
    facts = (labelled(heading, "; ".join(texts)) for heading, texts in _facts(character).items())
    return ". ".join([name, *facts]) + "."


def _draw(sheet: Sheet) -> bytes:
    cards = [(_name(sheet, who), _rows(_facts(sheet.characters[who]))) for who in PLAYERS]
    shared = _shared(sheet)
    heights = [_band(name) + rows.height + _EDGE for name, rows in cards]
    canvas, top = Canvas(WIDTH, sum(heights) + shared.height + 4 * _EDGE), _EDGE
    for who, height in enumerate(heights):
        _draw_card(canvas, Box(_EDGE, top, WIDTH - _EDGE, top + height), colour_of(sheet, who), *cards[who])
        top += height + _EDGE
    _write(canvas, shared, top, ROSE)
    _draw_levels(canvas, sheet, shared.left, top + _SPACE + _TEXT.leading / 2)
    return canvas.png()


def _name(sheet: Sheet, who: Seat) -> list[str]:
    return _NAME.wrap(drawn_name(sheet, who), _RIGHT - _LEFT)


def _band(name: Sequence[str]) -> int:
    return len(name) * _NAME.leading + _EDGE


def _shared(sheet: Sheet) -> Rows:
    """The first row is left blank for a box a level, unless there are too many to count."""
    counts = [*level_counts(sheet.permanent, sheet.temporary).values()]
    facts: dict[str, Sequence[str]] = {tr("Attraction"): counts if sheet.attraction > _MOST_BOXES else []}
    return _rows(facts | ({tr("Compatibilities"): sheet.compatibilities} if sheet.compatibilities else {}))


def _rows(facts: Mapping[str, Sequence[str]]) -> Rows:
    left = _LEFT + max(map(_LABEL.width, facts), default=0) + _EDGE
    is_crowded = sum(len(text) for texts in facts.values() for text in texts) > _MOST_LETTERS
    most = _MOST_LETTERS // len(facts) if is_crowded else _MOST_LETTERS
    lines = {heading: _TEXT.wrap(_run_on(texts, most), _RIGHT - left) for heading, texts in facts.items()}
    return Rows(lines, left)


def _run_on(texts: Sequence[str], most: int) -> str:
    """All of them or none, since a list that stopped short would pass for the whole."""
    if sum(map(len, texts)) > most:
        return tr("Too many to draw. /date sheet lists them all.")
    return "\N{NO-BREAK SPACE}· ".join(drawable(text, EMOJI) for text in texts)


def _draw_card(canvas: Canvas, card: Box, colour: Colour, name: Sequence[str], rows: Rows) -> None:
    tint, band = mix(NIGHT, colour, 0.18), card._replace(bottom=card.top + _band(name))
    canvas.box(card, 16, tint)
    canvas.box(band, 16, colour)
    canvas.box(band._replace(top=band.bottom - 18), 0, colour)
    canvas.box(card, 16, None, visible_on(NIGHT, colour, 2))
    canvas.lines((_LEFT, band.centre[1]), name, _NAME, ink_on(colour), "l")
    _write(canvas, rows, band.bottom, visible_on(tint, colour, 6))


def _write(canvas: Canvas, rows: Rows, top: float, accent: Colour) -> None:
    for heading, lines in rows.lines.items():
        height = len(lines) * _TEXT.leading
        canvas.text((_LEFT, top + _SPACE + _TEXT.leading / 2), heading, _LABEL, accent, "l")
        canvas.lines((rows.left, top + _SPACE + height / 2), lines, _TEXT, IVORY, "l")
        top += _SPACE + height


def _draw_levels(canvas: Canvas, sheet: Sheet, left: float, middle: float) -> None:
    """A permanent level is a filled box, and a temporary one is ticked."""
    for level in range(sheet.attraction if sheet.attraction <= _MOST_BOXES else 0):
        box, lasts = Box.around((left + (level + 0.4) * _LEVEL, middle), 24, 24), level < sheet.permanent
        canvas.box(box, 6, ROSE if lasts else None, ROSE)
        if not lasts:
            canvas.tick(box.centre, 16, IVORY)
