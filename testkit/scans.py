"""The functions that go through players' text, by hand or by running patterns in a loop."""

from bot.cogs.breaking_the_ice.setup.web_text import read_web
from bot.engine.export.layout import checksum
from bot.engine.story.earlier_releases.quotations import repeating
from bot.engine.story.passage import Passage, tidy_passage
from bot.engine.story.proxy_names import proxy_key, readings, rivals
from bot.engine.story.table_talk.guessing import looks_like_chatter
from bot.engine.story.table_talk.proxy_replies import without_proxy_reply
from bot.engine.story.table_talk.sifting import in_character
from bot.games.names import caseless
from bot.ui.drawing.colours import find_colour
from bot.ui.keepsake.markup import prose
from bot.ui.message.markdown import to_html
from bot.ui.message.text import plain


def _edited_quotation(text):
    quoted = Passage(1, None, 1, "Ada", 0, 2, text, "quoted")
    return repeating([quoted], [Passage(2, 1, 1, "Ada", 0, 1, " ".join(text.split()[::-1]), edited=True)])


SCANS = {
    "table talk": lambda text: in_character(without_proxy_reply(text)),
    "a guess at chatter": looks_like_chatter,
    "a passage": tidy_passage,
    "Markdown": to_html,
    "Markdown with links": lambda text: to_html(text, links=True),
    "a book's prose": prose,
    "escaping": plain,
    "a pasted web": lambda text: read_web(text, "teal", 0),
    "a name": proxy_key,
    "a character's name": caseless,
    "a proxy's name": lambda text: [*readings(text), *rivals(text, "\0")],
    "a colour": find_colour,
    "an export's checksum": checksum,
    "an edited quotation": _edited_quotation,
}
