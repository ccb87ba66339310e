"""Turning a photo or a drawing into a portrait: a small square JPEG that holds nothing but the picture."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageDraw, ImageOps, UnidentifiedImageError

from bot.games.protocol import Refusal

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 25_000_000
SIDE = 256

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_LARGEST_STORED = 128 * 1024
_ABOVE_CENTRE = (0.5, 0.3)
"""Where a tall picture is cut, since that is where a face usually is."""

TOO_LARGE = f"That file is larger than {MOST_BYTES // 2**20} MiB. Send a smaller copy of the picture."
_TOO_MANY_PIXELS = f"That picture has more than {MOST_PIXELS // 10**6} megapixels. Send a smaller copy of it."
_NOT_A_PICTURE = (
    "That file is not a JPEG, PNG, WebP or GIF picture. Save it as one of those, and send it again."
)
_DAMAGED = "That picture is damaged or incomplete, so I cannot read it. Save it again, and send the new copy."


def portrait_from(upload: bytes) -> bytes:
    """Slow for a large photo, so call it off the event loop."""
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            square = _square(image)
    except UnidentifiedImageError:
        raise Refusal(_NOT_A_PICTURE) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(_DAMAGED) from None
    # A new canvas has none of the original's metadata, and gives a transparent drawing its paper.
    portrait, stored = Image.new("RGB", square.size, "white"), BytesIO()
    portrait.paste(square, mask=square)
    portrait.save(stored, "JPEG", quality=88, subsampling=0)
    return stored.getvalue()


def checked_portrait(image: bytes) -> bytes:
    """For an import. One of our own is left as it is, since each encoding would blur it a little more."""
    remade = portrait_from(image)
    with Image.open(BytesIO(image), formats=_FORMATS) as given:
        is_bare = all(str(key).startswith("jfif") for key in given.info)
        is_ours = (given.format, given.mode, given.size) == ("JPEG", "RGB", (SIDE, SIDE)) and is_bare
    return image if is_ours and len(image) <= _LARGEST_STORED else remade


def together(first: bytes, second: bytes) -> bytes:
    """Two portraits as overlapping discs in one square PNG, since a message has room for one thumbnail."""
    side, disc = SIDE * 13 // 8, Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(disc).ellipse((0, 0, SIDE - 1, SIDE - 1), fill=255)
    couple, drawn = Image.new("RGBA", (side, side)), BytesIO()
    for image, corner in ((first, 0), (second, side - SIDE)):
        couple.paste(Image.open(BytesIO(image)), (corner, corner), disc)
    couple.resize((SIDE, SIDE), Image.Resampling.LANCZOS).save(drawn, "PNG")
    return drawn.getvalue()


def _square(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    image.draft(None, (2 * SIDE, 2 * SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converting would clip its levels at 255, not scale them.
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    square = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=_ABOVE_CENTRE)
    if profile:
        with suppress(ImageCms.PyCMSError):
            screen, mode = ImageCms.createProfile("sRGB"), "RGBA" if square.mode == "RGBA" else "RGB"
            square = ImageCms.profileToProfile(square, BytesIO(profile), screen, outputMode=mode) or square
    return square.convert("RGBA")
