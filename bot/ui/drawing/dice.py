"""The dice picture: captioned groups, flowing across the tray like words across a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from bot.language import current, speaking, tr, trn
from bot.ui.drawing.die import Die
from bot.ui.drawing.lettering import Style, drawable
from bot.ui.drawing.look import WIDTH
from bot.ui.drawing.tray import Tray
from bot.ui.message.screen import Picture

MOST_DICE = 48
"""Beyond this many the picture says how many it leaves out."""

_CAPTION = Style(23)
_CAPTION_HEIGHT = 27
_EDGE = 12
_GAP = 20
_ROOM = WIDTH - 2 * _EDGE
Sizes = tuple[tuple[int, int], ...]
"""A die's size, and how many rows of it are allowed before a smaller one is tried."""
_LARGE: Sizes = ((112, 1), (92, 1), (72, 1), (64, 1), (72, 2), (60, 3))
LOW: Sizes = ((64, 1), (56, 1), (48, 1), (44, 2))
"""For a panel, which has little height to spare."""
_SMALLEST = 48
_MOST_ROWS = 5
_QUICK_DICE = 30


@dataclass(frozen=True)
class Group:
    caption: str
    dice: Sequence[Die]

    def __str__(self) -> str:
        return tr(
            "{caption}: {faces}.", caption=self.caption or tr("Dice"), faces=", ".join(map(str, self.dice))
        )


Row = list[Group]


def dice_picture(groups: Sequence[Group], alt: str = "", sizes: Sizes = _LARGE) -> Picture:
    """Without `alt`, the alt text lists every die."""
    groups = tuple(Group(group.caption, tuple(group.dice)) for group in groups if group.dice)
    alt = alt or " ".join(map(str, groups)) or tr("No dice.")
    many = sum(len(group.dice) for group in groups) > _QUICK_DICE
    draw = partial(_draw, groups, sizes) if many else partial(draw_or_recall, groups, sizes, current().code)
    return Picture("dice.png", alt, draw, slow=many)


def arrange(groups: Sequence[Group], sizes: Sizes = _LARGE) -> tuple[int, list[Row]]:
    """The size of a die, and the rows."""
    groups = list(_first_dice(groups))
    for size, most in sizes:
        if len(rows := _rows(groups, size)) <= most:
            return size, rows
    return _SMALLEST, _rows(groups, _SMALLEST)[:_MOST_ROWS]


def _first_dice(groups: Sequence[Group]) -> Iterator[Group]:
    room = MOST_DICE
    for group in groups:
        if dice := group.dice[:room]:
            yield Group(_CAPTION.clip(drawable(group.caption, ""), _ROOM - _GAP), dice)
        room -= len(dice)


def _rows(groups: Sequence[Group], size: int) -> list[Row]:
    rows: list[Row] = []
    across = _ROOM // size
    for group in groups:
        for start in range(0, len(group.dice), across):
            part = replace(
                group, caption="" if start else group.caption, dice=group.dice[start : start + across]
            )
            if rows and _row_width([*rows[-1], part], size) <= _ROOM:
                rows[-1].append(part)
            else:
                rows.append([part])
    return rows


def _width(group: Group, size: int) -> int:
    return max(len(group.dice) * size, round(_CAPTION.width(group.caption)) + size // 6)


def _row_width(row: Row, size: int) -> int:
    return sum(_width(group, size) + _GAP for group in row) - _GAP


def _row_height(row: Row, size: int) -> int:
    return size + 2 + (_CAPTION_HEIGHT if any(group.caption for group in row) else 0)


def _draw(groups: Sequence[Group], sizes: Sizes) -> bytes:
    size, rows = arrange(groups, sizes)
    unseen = sum(len(group.dice) for group in groups) - sum(len(group.dice) for row in rows for group in row)
    tray = Tray(sum(_row_height(row, size) for row in rows) + 2 * _EDGE + (_CAPTION_HEIGHT if unseen else 0))
    left = (WIDTH - max((_row_width(row, size) for row in rows), default=0)) // 2
    bottom = _EDGE
    for row in rows:
        bottom += _row_height(row, size)
        _draw_row(tray, row, left, bottom - size, size)
    if unseen:
        more = drawable(trn("and {n:,} more", "and {n:,} more", unseen), "")
        tray.text((WIDTH / 2, bottom + _CAPTION_HEIGHT / 2 + 2), more, _CAPTION, align="m")
    return tray.png()


@lru_cache(maxsize=256)
def draw_or_recall(groups: Sequence[Group], sizes: Sizes, language: str) -> bytes:
    """Pictures of a few dice are cached, since the same faces come up often. Drawing may add words."""
    with speaking(language):
        return _draw(groups, sizes)


def _draw_row(tray: Tray, row: Row, left: int, top: int, size: int) -> None:
    for group in row:
        if group.caption:
            tray.text((left + size // 9, top - _CAPTION_HEIGHT / 2), group.caption, _CAPTION)
        for place, die in enumerate(group.dice):
            tray.die(die, left + place * size, top, size)
        left += _width(group, size) + _GAP
