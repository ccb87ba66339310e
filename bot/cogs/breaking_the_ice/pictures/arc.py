"""The arc of Attraction: how high it rose on each Date, and what lasted."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from bot.cogs.breaking_the_ice.pictures.couple import colour_of, drawn_name
from bot.games.breaking_the_ice.sheet import DATES, PLAYERS, Sheet
from bot.language import tr, trc, trn
from bot.ui.drawing.canvas import Canvas, Paper, Point
from bot.ui.drawing.colours import visible_on
from bot.ui.drawing.lettering import BOLD, SERIF, Style
from bot.ui.drawing.look import MIST, NIGHT, ROSE, WIDTH, Colour, mix
from bot.ui.message.screen import Picture

HEIGHT = 380
TOP, FLOOR = 120, 296
LEFT, RIGHT = 44, WIDTH - 44
DATE_WIDTH = (RIGHT - LEFT) / DATES

_NAMES = 64
"""The height of the line that names the two."""
_TEXT = Style(22)


@dataclass(frozen=True)
class Marker:
    at: Point
    level: int
    lasting: bool


def arc_picture(sheet: Sheet) -> Picture:
    return Picture("arc.png", arc_in_words(sheet), partial(_draw, sheet), slow=True)


def arc_in_words(sheet: Sheet) -> str:
    dates = (
        trn(
            "Date {date}: it reached {reached}, and {n} lasted.",
            "Date {date}: it reached {reached}, and {n} lasted.",
            levels.kept,
            date=date,
            reached=levels.reached,
        )
        for date, levels in enumerate(sheet.arc, 1)
    )
    return " ".join([tr("Attraction began at 1."), *dates])


def markers(sheet: Sheet, floor: float = FLOOR) -> list[Marker]:
    levels = [(0.0, 1, True)]
    for date, each in enumerate(sheet.arc):
        levels += [(date + 0.55, each.reached, False), (date + 1, each.kept, True)]
    step = (FLOOR - TOP) / max(3, *(level for _, level, _ in levels))
    return [Marker((LEFT + x * DATE_WIDTH, floor - level * step), level, lasts) for x, level, lasts in levels]


def curve(through: list[Marker]) -> list[Point]:
    """It is flat at each marker, so that it never swings past a value that the game reached."""
    shares = [step / 24 for step in range(1, 25)]
    return [through[0].at] + [
        (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share * share * (3 - 2 * share))
        for (x0, y0), (x1, y1) in pairwise(marker.at for marker in through)
        for share in shares
    ]


def arc_on_paper(sheet: Sheet) -> bytes:
    """The book has named the two by then."""
    paper = Paper(HEIGHT - _NAMES)
    _draw_arc(paper, sheet, FLOOR - _NAMES)
    return paper.printable()


def _draw(sheet: Sheet) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    _draw_names(canvas, sheet)
    _draw_arc(canvas, sheet, FLOOR)
    return canvas.png()


def _draw_arc(canvas: Canvas, sheet: Sheet, floor: float) -> None:
    scheme = canvas.scheme
    points, rose = markers(sheet, floor), visible_on(scheme.ground, ROSE, 3.5)
    lasting = [marker for marker in points if marker.lasting]
    for line, share in ((curve(points), 0.14), (curve(lasting), 0.36)):
        canvas.shape([*line, (line[-1][0], floor), (LEFT, floor)], mix(scheme.ground, ROSE, share))
    _draw_dates(canvas, floor)
    canvas.line(curve(points), rose, 4)
    for marker in points:
        _draw_marker(canvas, marker.at, marker.lasting, rose)
        canvas.text((marker.at[0], marker.at[1] - 30), str(marker.level), Style(26, BOLD), scheme.ink)
    legend = (170, False, trc("Attraction", "reached")), (340, True, trc("Attraction", "lasted"))
    for x, lasts, meaning in legend:
        _draw_marker(canvas, (x, floor + 58), lasts, rose)
        canvas.text((x + 22, floor + 58), meaning, _TEXT, scheme.quiet, "l")


def _draw_names(canvas: Canvas, sheet: Sheet) -> None:
    room = WIDTH / 2 - 44
    names = [drawn_name(sheet, who) for who in PLAYERS]
    style = Style(32, SERIF).shrunk(max(names, key=len), room, 24)
    first, second = (style.clip(name, room) for name in names)
    inks = [visible_on(NIGHT, colour_of(sheet, who), 6) for who in PLAYERS]
    middle = (WIDTH + style.width(first) - style.width(second)) / 2
    canvas.text((middle - 22, 38), first, style, inks[0], "r")
    canvas.text((middle, 38), "&", style, MIST)
    canvas.text((middle + 22, 38), second, style, inks[1], "l")


def _draw_dates(canvas: Canvas, floor: float) -> None:
    scheme = canvas.scheme
    canvas.line([(LEFT, floor), (RIGHT, floor)], scheme.rule, 2)
    for date in range(DATES + 1):
        x = LEFT + date * DATE_WIDTH
        canvas.line([(x, floor), (x, floor + 10)], scheme.rule, 2)
        if date:
            canvas.text((x - DATE_WIDTH / 2, floor + 22), tr("Date {date}", date=date), _TEXT, scheme.ink)


def _draw_marker(canvas: Canvas, at: Point, lasting: bool, colour: Colour) -> None:
    if lasting:
        canvas.heart(at, 35, canvas.scheme.ground)
        canvas.heart(at, 28, colour)
    else:
        canvas.disc(at, 9, colour)
        canvas.disc(at, 5.5, canvas.scheme.ground)
