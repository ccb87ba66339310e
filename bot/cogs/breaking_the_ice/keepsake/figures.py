"""The word webs and the arc of Attraction, drawn for the book. Each adds its file to a teller's `images`."""

from dataclasses import dataclass, replace

from bot.cogs.breaking_the_ice.keepsake.pair import Partner
from bot.cogs.breaking_the_ice.pictures.arc import arc_in_words, arc_on_paper
from bot.cogs.breaking_the_ice.pictures.web import web_on_paper
from bot.games.breaking_the_ice.sheet import Sheet
from bot.language import tr
from bot.ui.drawing.lettering import MissingFont, drawable
from bot.ui.keepsake.markup import plain_text


@dataclass(frozen=True)
class Figure:
    file: str = ""
    """Blank if the host has no font for it."""
    alt: str = ""
    words: str = ""
    """All that it says, to be set as text, if any of that could not be drawn."""


def web_figure(partner: Partner, images: dict[str, bytes]) -> Figure:
    """A picture can cover nothing, so spoilers are left out."""
    web = tuple(replace(word, text=plain_text(word.text)) for word in partner.character.web)
    character = replace(partner.character, colour=plain_text(partner.favourite_colour), web=web)
    texts = list(filter(None, [character.colour, *(word.text for word in web)]))
    file, words = f"web-{partner.face.character}.png", " · ".join(texts)
    try:
        images[file] = web_on_paper(character, partner.face.colour)
    except MissingFont:
        return Figure(words=words)
    alt = tr("{character}'s word web: {words}.", character=plain_text(partner.face.name), words=texts)
    return Figure(file, alt, "" if all(drawable(text, "") for text in texts) else words)


def arc_figure(sheet: Sheet, images: dict[str, bytes]) -> Figure | None:
    """There is none until a Date has ended."""
    if not sheet.arc:
        return None
    images["arc.png"] = arc_on_paper(sheet)
    return Figure("arc.png", arc_in_words(sheet))
