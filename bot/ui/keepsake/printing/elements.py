"""The manuscript's XHTML as plain data for the Typst template."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring

from bot.ui.keepsake.markup import is_right_to_left
from bot.ui.keepsake.printing.characters import Fonts, clusters, simplified

Node = str | dict[str, Any]
"""Text, or an element's attributes with its `kind`, such as "p.speaker", and its `children`."""

_HOLD_BLOCKS = {"body", "section", "header", "div", "figure", "blockquote", "ul", "ol"}
_INLINE = {"em", "strong", "b", "u", "s", "code", "cite", "bdi"}
_LONGEST_WORD = 24
"""So many of the widest letters fit a line. Typst would let a longer word run off the page."""
_UNBROKEN = "(?:(?![-/—][a-zA-Z])[^ \n\u200b\u0e00-\u0eff\u4e00-\u9fff\uac00-\ud7a3])"
"""Lines break by themselves after a dash, and in Thai, Lao, Chinese and Korean."""
_LONG_WORD = re.compile(f"({_UNBROKEN}{{{_LONGEST_WORD}}})({_UNBROKEN}+)")
_DRAWN_OUT = re.compile("([\u0e00-\u0eff]{1,4}?)(\\1{6,})")
"""Thai and Lao break only between words, and a letter that is held down makes one long word."""
_LAST_WORD = re.compile(f"{_UNBROKEN}*$")
_MAY_BREAK = "\u200b"


def parsed(xhtml: str) -> Element:
    body = fromstring(xhtml)
    code = {element for block in body.iter("pre") for element in block.iter()}
    for element in body.iter():
        in_code = element in code
        element.text = _tidied(element.text, in_code)
        element.tail = _tidied(element.tail, in_code and element.tag != "pre")
    _move_spoilers_to_notes(body)
    return body


def _tidied(text: str | None, in_code: bool) -> str:
    text = simplified(text or "").replace("\t", "    ")
    return text if in_code else text.replace("\n", " ")


def _move_spoilers_to_notes(body: Element) -> None:
    """Each leaves its number behind."""
    notes = body.find("section[@class='spoilers']")
    assert notes is not None
    for number, spoiler in enumerate(list(body.iter("spoiler")), 1):
        note = SubElement(notes, "p", {"class": "note", "number": str(number), "dir": "auto"})
        note.text, note[:] = spoiler.text, spoiler[:]
        spoiler.text, spoiler[:] = str(number), []


class Converter:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._word = ""
        """The end of the text so far, since a word may run on through several elements."""

    def node(self, element: Element) -> Node:
        attributes: dict[str, Any] = dict(element.attrib)
        kind = ".".join([element.tag, *attributes.pop("class", "").split()])
        if element.tag == "bdi" or attributes.get("dir") == "auto":
            attributes["dir"] = "rtl" if is_right_to_left("".join(element.itertext())) else "ltr"
        if element.tag not in _INLINE:
            self._word = ""
        if element.tag in ("p", "li", "pre") and _has_no_spaces_for_lines(element):
            attributes["quickly"] = True
        return {**attributes, "kind": kind, "children": list(self._children(element))}

    def _children(self, element: Element) -> Iterator[Node]:
        yield from self._text(element.text, element)
        for child in element:
            yield self.node(child)
            yield from self._text(child.tail, element)

    def _text(self, text: str | None, parent: Element) -> Iterator[str]:
        if text and not (parent.tag in _HOLD_BLOCKS and text.isspace()):
            whole, known = self._word + self._fonts.printable(text), len(self._word)
            self._word = _LAST_WORD.findall(whole[-_LONGEST_WORD:])[0]
            yield _DRAWN_OUT.sub(_breakable, _LONG_WORD.sub(_breakable, whole)[known:])


def _has_no_spaces_for_lines(paragraph: Element) -> bool:
    """Typst would take very long to weigh every way to break it."""
    return any(len(word) > 4 * _LONGEST_WORD for word in "".join(paragraph.itertext()).split(" "))


def _breakable(word: re.Match[str]) -> str:
    head, *rest = clusters(word[1][-1] + word[2])
    return _MAY_BREAK.join([word[1][:-1] + head, *rest])
