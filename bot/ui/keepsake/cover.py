"""A book's colours, and the picture by which an e-reader shows it on its shelf."""

import colorsys
import io
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageOps

from bot.ui.drawing.colours import as_ground, ink_on, visible_on
from bot.ui.drawing.lettering import TITLING, MissingFont, Style, drawable
from bot.ui.drawing.look import IVORY, NIGHT, Colour, mix
from bot.ui.keepsake.blocks import Cover, Face
from bot.ui.keepsake.markup import plain_text

_WIDTH, _HEIGHT = 1000, 1500
_MIDDLE = _WIDTH // 2
_TEXT_WIDTH = 780
_PLATE_WIDTH = 800
_TOP, _BOTTOM = 116, _HEIGHT - 116
_GAP = 44
_SMOOTHING = 3

_GREY = 0.08
"""Below this chroma a colour has no hue worth keeping."""
_YELLOWS = (0.1, 0.22)
_AMBER = 0.085
"""A dark yellow is olive, so it is given this hue."""


@dataclass(frozen=True)
class Palette:
    """The ground is always deep, so that ivory can be read on it whatever it is made from."""

    top: Colour
    bottom: Colour
    accent: Colour

    @property
    def soft(self) -> Colour:
        return mix(IVORY, self.bottom, 0.18)

    @staticmethod
    def disc(colour: Colour) -> Colour:
        """Behind an initial. A pure red or blue would glare beside the rest."""
        _, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
        return as_ground(_shade(colour, min(max(lightness, 0.06), 0.93), min(saturation, 0.55)))

    def ring(self, colour: Colour) -> Colour:
        """Round a face, whose own colour may be the ground's."""
        return visible_on(self.top, mix(colour, IVORY, 0.45))


def palette_of(cover: Cover) -> Palette:
    """From its picture if it has one, and otherwise from its first two characters."""
    colours = _colours_in(cover.picture) if cover.picture else [face.colour for face in cover.faces[:2]]
    if not colours:
        return Palette(NIGHT, NIGHT, cover.accent)
    top, bottom = _deep(colours[0], 0.19), _deep(colours[-1], 0.13)
    vivid = max(colours, key=_chroma)
    accent = _shade(vivid, 0.76, 0.7) if _chroma(vivid) > _GREY else cover.accent
    return Palette(top, bottom, visible_on(bottom, visible_on(top, accent)))


def _colours_in(picture: bytes) -> list[Colour]:
    """The average of its upper half, and of its lower."""
    image = Image.open(io.BytesIO(picture))
    image.draft("RGB", (1, 1))
    halves = image.convert("RGB").resize((1, 2), Image.Resampling.BOX).tobytes()
    return [(halves[at], halves[at + 1], halves[at + 2]) for at in (0, 3)]


def _chroma(colour: Colour) -> float:
    return (max(colour) - min(colour)) / 255


def _deep(colour: Colour, lightness: float) -> Colour:
    if _chroma(colour) <= _GREY:  # Slate for white, and ink for black.
        return _shade(NIGHT, lightness * (0.55 + 0.6 * max(colour) / 255), 0.1)
    return _shade(colour, lightness, min(0.3 + _chroma(colour) / 2, 0.58))


def _shade(colour: Colour, lightness: float, saturation: float) -> Colour:
    hue = colorsys.rgb_to_hls(*(part / 255 for part in colour))[0]
    if lightness < 0.25 and _YELLOWS[0] < hue < _YELLOWS[1]:
        hue = _AMBER
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue


@dataclass(frozen=True)
class _Lines:
    lines: Sequence[str]
    style: Style
    ink: Colour

    @property
    def height(self) -> int:
        """With the space after them."""
        return len(self.lines) * self.style.leading + _GAP // 2


def cover_picture(cover: Cover, volume: str) -> bytes:
    """Words that the fonts cannot draw are left to the title page, which follows it.

    The writers' picture is shown whole, in the room that the words leave, so neither covers the other.
    """
    palette = palette_of(cover)
    image, (above, below) = _ground(palette), _words(cover, volume, palette)
    room = _BOTTOM - _TOP - sum(each.height for each in (*above, *below))
    centre = (
        _plate(cover.picture, room - 2 * _GAP, palette) if cover.picture else _faces(cover.faces, palette)
    )
    space = (room - centre.height) // 2
    gap = min(space, max(_GAP, space // 2))
    down = _write(image, above, _TOP + space - gap + _GAP // 4) + gap - _GAP // 4
    image.paste(centre, (_MIDDLE - centre.width // 2, down), centre)
    _write(image, below, down + centre.height + gap + _GAP // 4)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _ground(palette: Palette) -> Image.Image:
    fade = Image.linear_gradient("L").resize((1, _HEIGHT))
    image = ImageOps.colorize(fade, palette.top, palette.bottom).resize((_WIDTH, _HEIGHT))
    pen = ImageDraw.Draw(image, "RGBA")
    for inset, opacity, width in ((44, 255, 3), (58, 100, 2)):
        frame = inset, inset, _WIDTH - inset, _HEIGHT - inset
        pen.rectangle(frame, outline=(*palette.accent, opacity), width=width)
    return image


def _words(cover: Cover, volume: str, palette: Palette) -> tuple[list[_Lines], list[_Lines]]:
    """Those above the picture or the faces, and those below."""
    kind = _drawn(cover.kind)
    title = _drawn(cover.title) or kind
    above = [
        _set("" if title == kind else _drawn(kind.upper()), Style(30), palette.accent, 1),
        _set(title, _title_style(title, has_picture=bool(cover.picture)), IVORY, 5),
        _set(_drawn(cover.subtitle), Style(42 if len(cover.subtitle) < 70 else 32, TITLING), palette.soft, 4),
    ]
    below = [
        _set(_drawn(cover.byline), Style(44 if len(cover.byline) < 70 else 34, TITLING), palette.soft, 3),
        _set(_drawn(volume.upper()), Style(30), palette.accent, 1),
    ]
    return [each for each in above if each.lines], [each for each in below if each.lines]


def _title_style(title: str, *, has_picture: bool) -> Style:
    """The largest that breaks no word, and takes few enough lines."""
    largest, lines = (100, 2) if has_picture else (120, 3)
    longest = max(title.split(), key=len, default="")
    styles = [Style(size, TITLING) for size in range(largest, 59, -4)]
    fitting = (
        s for s in styles if s.width(longest) <= _TEXT_WIDTH and len(s.wrap(title, _TEXT_WIDTH)) <= lines
    )
    return next(fitting, styles[-1])


def _set(text: str, style: Style, ink: Colour, most: int) -> _Lines:
    """In lines of about one length, so that no word is left by itself on the last."""
    lines = style.wrap(text, _TEXT_WIDTH, most) if text else []
    longest = max(map(style.width, text.split()), default=0)
    narrower = (style.wrap(text, width) for width in range(400, _TEXT_WIDTH, 40) if width >= longest)
    return _Lines(next((each for each in narrower if len(each) == len(lines)), lines), style, ink)


def _drawn(text: str) -> str:
    try:
        return drawable(plain_text(text), "")
    except MissingFont:
        return ""


def _write(image: Image.Image, blocks: Sequence[_Lines], down: int) -> int:
    """Says where they end."""
    pen = ImageDraw.Draw(image)
    for block in blocks:
        for number, line in enumerate(block.lines):
            baseline = down + number * block.style.leading + block.style.size * 0.9
            block.style.write(pen, (_MIDDLE, baseline), line, block.ink, "m")
        down += block.height
    return down


def _plate(picture: bytes, height: int, palette: Palette) -> Image.Image:
    mount, rule = 10, 2
    size = _PLATE_WIDTH - 2 * mount, height - 2 * mount
    original = Image.open(io.BytesIO(picture))
    scale = min(size[0] / original.width, size[1] / original.height)
    fitted = max(round(original.width * scale), 1), max(round(original.height * scale), 1)
    shown = original.convert("RGBA").resize(fitted, Image.Resampling.LANCZOS)
    return ImageOps.expand(ImageOps.expand(shown, mount - rule, (0, 0, 0, 0)), rule, palette.accent)


def _faces(faces: Sequence[Face], palette: Palette) -> Image.Image:
    size = 276 if len(faces) <= 2 else 184
    step = round(size * 1.12)
    row = Image.new("RGBA", (max(step * len(faces), 1), size))
    for place, face in enumerate(faces):
        row.paste(_medallion(face, size, palette), (place * step + (step - size) // 2, 0))
    return row


def _medallion(face: Face, size: int, palette: Palette) -> Image.Image:
    within = size - 12
    if face.portrait:
        inside = Image.open(io.BytesIO(face.portrait)).resize((within, within))
    else:
        colour, initial = palette.disc(face.colour), _drawn(face.initial)
        inside = Image.new("RGB", (within, within), colour)
        baseline = within / 2, within * 0.67
        Style(within // 2, TITLING).write(ImageDraw.Draw(inside), baseline, initial, ink_on(colour), "m")
    medallion = Image.new("RGB", (size, size), palette.ring(face.colour))
    medallion.paste(inside, (6, 6), _disc(within))
    medallion.putalpha(_disc(size))
    return medallion


def _disc(size: int) -> Image.Image:
    mask = Image.new("L", (size * _SMOOTHING, size * _SMOOTHING))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_SMOOTHING)
