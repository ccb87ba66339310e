"""The picture by which an e-reader shows the book on its shelf."""

import io

from PIL import Image, ImageDraw

from bot.ui.drawing.colours import ink_on, visible_on
from bot.ui.drawing.lettering import SERIF, MissingFont, Style, drawable
from bot.ui.drawing.look import IVORY, MIST, NIGHT, Colour, mix
from bot.ui.keepsake.blocks import Cover, Face
from bot.ui.keepsake.markup import plain_text

_WIDTH, _HEIGHT = 1000, 1500
_MIDDLE = _WIDTH // 2
_TEXT_WIDTH = 760
_FACES_AT = 900
_SMOOTHING = 3


def cover_picture(cover: Cover, volume: str) -> bytes:
    """Words that the fonts cannot draw are left to the title page, which follows it."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), NIGHT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((44, 44, _WIDTH - 44, _HEIGHT - 44), outline=cover.accent, width=3)
    pen.rectangle((58, 58, _WIDTH - 58, _HEIGHT - 58), outline=mix(NIGHT, cover.accent, 0.4), width=2)
    kind = _drawn(cover.kind)
    title = _drawn(cover.title) or kind
    longest = max(title.split(), key=len, default="")
    style = Style(116 if len(title) < 36 else 76, SERIF).shrunk(longest, _TEXT_WIDTH, 64)
    _write(pen, 470, title, style, IVORY, most=5)
    _write(pen, 180, "" if title == kind else _drawn(kind.upper()), Style(32), cover.accent)
    _write(pen, 1220, _drawn(cover.byline), Style(46, SERIF), MIST, most=3)
    _write(pen, 1360, _drawn(volume.upper()), Style(32), cover.accent)
    size = 256 if len(cover.faces) <= 2 else 176
    for place, face in enumerate(cover.faces):
        centre = _MIDDLE + round((place - (len(cover.faces) - 1) / 2) * size * 1.12)
        _medallion(image, face, centre, size)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _drawn(text: str) -> str:
    try:
        return drawable(plain_text(text), "")
    except MissingFont:
        return ""


def _write(pen: ImageDraw.ImageDraw, at: int, text: str, style: Style, ink: Colour, most: int = 1) -> None:
    lines = style.wrap(text, _TEXT_WIDTH, most)
    for number, line in enumerate(lines):
        down = (number - (len(lines) - 1) / 2) * style.leading + style.size / 3
        style.write(pen, (_MIDDLE, at + down), line, ink, "m")


def _medallion(image: Image.Image, face: Face, centre: int, size: int) -> None:
    if face.portrait:
        inside = Image.open(io.BytesIO(face.portrait)).resize((size, size))
    else:
        inside, initial = Image.new("RGB", (size, size), face.colour), _drawn(face.initial)
        baseline = size / 2, size * 0.67
        Style(size // 2, SERIF).write(ImageDraw.Draw(inside), baseline, initial, ink_on(face.colour), "m")
    ring = Image.new("RGB", (size + 12, size + 12), visible_on(NIGHT, face.colour))
    for layer in (ring, inside):
        corner = centre - layer.width // 2, _FACES_AT - layer.width // 2
        image.paste(layer, corner, _disc(layer.width))


def _disc(size: int) -> Image.Image:
    mask = Image.new("L", (size * _SMOOTHING, size * _SMOOTHING))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_SMOOTHING)
