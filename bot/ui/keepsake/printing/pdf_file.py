"""A volume as a PDF for a print shop."""

import json

from bot.ui.keepsake.markup import macros
from bot.ui.keepsake.printing import extent
from bot.ui.keepsake.printing.characters import Fonts
from bot.ui.keepsake.printing.elements import Converter, parsed
from bot.ui.keepsake.printing.installation import check_installed
from bot.ui.keepsake.printing.pictures import for_typst
from bot.ui.keepsake.printing.process import ask_typst
from bot.ui.keepsake.typography import story_language
from bot.ui.keepsake.volume import Volume


def pdf(volume: Volume) -> bytes:
    """It waits for another process, so call it off the event loop."""
    check_installed()
    book = volume.book
    xhtml = str(macros(book.templates, "print.html").manuscript(volume))
    body = parsed(xhtml)
    fonts = Fonts(list(body.itertext()))
    shown = {image.attrib["src"] for image in body.iter("img")}
    images = {**book.images, "frontispiece.jpg": book.cover.picture or b""}
    inputs = {
        "body": Converter(fonts).node(body),
        "pictures": {name: for_typst(images[name]) for name in shown},
        "language": story_language(),
        "pages": extent.pages(xhtml) + extent.CHAPTER_PAGES * len(volume.chapters),
    }
    as_json = {name: json.dumps(value, ensure_ascii=False) for name, value in inputs.items()}
    return ask_typst(families=fonts.families, inputs=as_json)
