"""A word web as a mind map that grows from the favourite colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.cogs.breaking_the_ice.pictures.couple import EMOJI, colour_of
from bot.cogs.breaking_the_ice.setup.web_text import web_description
from bot.games.breaking_the_ice.sheet import PLAYERS, WEB_WORDS, Character, Sheet
from bot.games.protocol import Seat
from bot.language import tr
from bot.ui.drawing import mind_map
from bot.ui.drawing.canvas import Box, Canvas, Paper, Point
from bot.ui.drawing.colours import ink_on, visible_on
from bot.ui.drawing.lettering import SERIF, Style, drawable
from bot.ui.drawing.look import DUSK, MARGIN, WIDTH, Colour, mix
from bot.ui.drawing.mind_map import Node
from bot.ui.message.screen import Picture

_HUB = Style(26, SERIF)
_WORD = Style(22)
_EDGE = 10
_ROOM = WIDTH - 2 * _EDGE
_PADDING = 10


@dataclass(frozen=True)
class Label:
    lines: Sequence[str]
    box: Box
    branch: Sequence[Point]


def webs_picture(sheet: Sheet, *, growing: bool = False) -> Picture:
    alt = "\n".join(_alt(sheet, who) for who in PLAYERS)
    return Picture("webs.png", alt, partial(_draw, sheet, growing=growing), slow=True)


def web_on_paper(character: Character, colour: Colour) -> bytes:
    """It raises `MissingFont` if the host cannot draw some of the letters."""
    web = labels(character)
    paper = Paper(_height(web))
    _draw_web(paper, web, colour, 0, mark_newest=False)
    return paper.printable()


def _alt(sheet: Sheet, who: Seat) -> str:
    web = web_description(sheet.characters[who])
    return tr("{character}'s word web: {words}", character=sheet.name_of(who), words=web)


def labels(character: Character) -> list[Label]:
    """The colour and then each word, placed about x = 0. A colour with no words is a plain patch."""
    hub = drawable(character.colour, EMOJI) if character.colour else ""
    texts = [hub, *(drawable(word.text, EMOJI) for word in character.web)]
    parents = [0, *(0 if word.parent is None else word.parent + 1 for word in character.web)]
    widths = (190, 135) if any(_WORD.width(text) > 190 for text in texts[1:]) else (190,)
    maps = [web for widest in widths if (web := _radiating(texts, parents, widest))]
    return min(maps, key=_height) if maps else _outlined(texts, parents)


def _radiating(texts: Sequence[str], parents: Sequence[int], widest: int) -> list[Label]:
    lines, nodes = _measured(texts, parents, [230, *[widest] * len(texts)])
    places = mind_map.radiate(nodes, _ROOM) or ()
    return [Label(lines[number], place.box, place.branch) for number, place in enumerate(places)]


def _outlined(texts: Sequence[str], parents: Sequence[int]) -> list[Label]:
    tree: list[Node] = []
    for parent in parents:
        # The margin would leave a very long chain no room, so its last words are listed under one another.
        too_deep = parent and mind_map.depth(tree, parent) == WEB_WORDS
        tree.append(Node(0, 0, tree[parent].parent if too_deep else parent))
    parents = [node.parent for node in tree]
    indents = (mind_map.depth(tree, number) * mind_map.INDENT for number in range(len(tree)))
    lines, nodes = _measured(texts, parents, [_ROOM - indent - 3 * _PADDING for indent in indents])
    return [Label(lines[n], place.box, place.branch) for n, place in enumerate(mind_map.outline(nodes))]


def _measured(
    texts: Sequence[str], parents: Sequence[int], widths: Sequence[int]
) -> tuple[list[list[str]], list[Node]]:
    wrapped, nodes = [], []
    for number, text in enumerate(texts):
        style, padding = (_WORD, _PADDING) if number else (_HUB, 1.5 * _PADDING)
        lines = style.wrap(text, widths[number])
        width = max(map(style.width, lines)) + 2 * padding
        wrapped.append(lines)
        nodes.append(Node(width, len(lines) * style.leading + padding, parents[number]))
    return wrapped, nodes


def _draw(sheet: Sheet, *, growing: bool) -> bytes:
    webs = [labels(character) for character in sheet.characters]
    canvas = Canvas(WIDTH, sum(map(_height, webs)))
    top = 0.0
    for who, web in enumerate(webs):
        if top:
            canvas.line([(MARGIN, top), (WIDTH - MARGIN, top)], DUSK, 2)
        unfinished = growing and len(web) <= WEB_WORDS
        _draw_web(canvas, web, colour_of(sheet, who), top, mark_newest=unfinished)
        top += _height(web)
    return canvas.png(exact_colours=not growing)  # A growing web is drawn again at every word.


def _bounds(web: Sequence[Label]) -> Box:
    lefts, tops, rights, bottoms = zip(*(label.box for label in web), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _height(web: Sequence[Label]) -> float:
    bounds = _bounds(web)
    return bounds.bottom - bounds.top + 2 * _EDGE


def _draw_web(canvas: Canvas, web: Sequence[Label], colour: Colour, top: float, *, mark_newest: bool) -> None:
    ground, ink = canvas.scheme.ground, canvas.scheme.ink
    bounds, bright = _bounds(web), visible_on(ground, colour)
    right, down = WIDTH / 2 - bounds.centre[0], top + _EDGE - bounds.top
    hub, *words = web
    for word in words:
        canvas.line([(x + right, y + down) for x, y in word.branch], bright, 3.5)
    canvas.box(hub.box.moved(right, down), 22, colour, bright, 3)
    canvas.lines(hub.box.moved(right, down).centre, hub.lines, _HUB, ink_on(colour))
    for word in words:
        box, newest = word.box.moved(right, down), word is words[-1] and mark_newest
        canvas.box(box, 17, ink if newest else mix(ground, bright, 0.24), bright)
        canvas.lines(box.centre, word.lines, _WORD, ground if newest else ink)
