"""Pictures as text, which is all that Typst takes without a file."""

import io
from base64 import b64encode
from typing import Any

from PIL import Image


def for_typst(picture: bytes) -> dict[str, Any]:
    """The template wraps the address in an SVG, from which Typst copies the picture as it is."""
    image = Image.open(io.BytesIO(picture))
    opaque = _on_white(image) if image.has_transparency_data else picture
    address = f"data:{image.get_format_mimetype()};base64,{b64encode(opaque).decode()}"
    return {"address": address, "width": image.width, "height": image.height}


def _on_white(image: Image.Image) -> bytes:
    paper, file = Image.new("RGBA", image.size, "white"), io.BytesIO()
    Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB").save(file, "PNG")
    return file.getvalue()
