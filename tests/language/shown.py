"""Every text that a request to Discord shows, and the Latin words in it that should not be there."""

import io
import re
import zipfile
from html.parser import HTMLParser

_READ = {"content", "title", "description", "label", "placeholder", "name", "text"}
_READ_IN_MARKUP = {"alt", "title", "aria-label"}
_NOT_WORDS = re.compile(
    r"""<[^<>\n]*\d>|<t:[^>]*>|(?<!\\)`[^`]*`|https?://\S+   # Discord's codes, code and addresses
      | (?<![A-Za-z])/[a-z]+ | \S+\.(?:json|gz|html|epub|txt)\b  # Commands and files
      | \b[0-9a-f]{16,}\b | \d*d[\d…]+(?:k[hl])? | \b(?:G|PG|R|NC|UTC|UTF)\b  # Fingerprints, dice and Ratings
      | Breaking\ the\ Ice | Two\ Dice | Tableside | "format":\ "tableside" """,
    re.VERBOSE,
)


def latin_words(text):
    return re.findall("[A-Za-z]+", _NOT_WORDS.sub(" ", text))


def texts_in(body, key=""):
    """A box's or a field's `value` is read, and an option's is not."""
    if isinstance(body, str):
        yield from [body] if key in _READ else []
    elif isinstance(body, list):
        for each in body:
            yield from texts_in(each, key)
    elif isinstance(body, dict) and key != "emoji":
        for name, value in body.items():
            is_read = name == "value" and key not in ("options", "choices")
            yield from texts_in(value, "text" if is_read else name)


def texts_in_book(name, data):
    if name.endswith(".epub"):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            pages = [book.read(each) for each in book.namelist() if each.endswith((".xhtml", ".ncx"))]
    else:
        pages = [data] if name.endswith(".html") else []
    for page in pages:
        reader = _Reader()
        reader.feed(page.decode())
        yield from reader.texts


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attributes):
        self.texts += [value for name, value in attributes if name in _READ_IN_MARKUP and value]

    def handle_data(self, data):
        if self.cdata_elem == "style":
            self.texts += re.findall(r'content:\s*"([^"\\]*)"', data)
        elif self.cdata_elem != "script":
            self.texts.append(data)
