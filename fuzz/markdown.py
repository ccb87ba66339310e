"""Fuzzes the Markdown renderer: any text gives well-formed XML, with only our markup and no spoiler bare.

uv run --with atheris python fuzz/markdown.py -max_total_time=60 -timeout=2 -max_len=4000
"""

import sys
from xml.etree import ElementTree

import atheris

with atheris.instrument_imports(include=["bot.ui.message", "markdown_it"]):
    from bot.ui.message.markdown import as_span, to_html

# Coverage cannot see inside a regular expression, so half the inputs are built from its pieces.
PIECES = (
    *"*_~|`\\<>[]()#-.:&\"' \n\n\t\r\x00aé1",
    *("||", "**", "__", "~~", "```", "\n> ", "\n>>> ", "\n- ", "\n1. ", "\n-# ", "\n## ", "]("),
    *("<@1>", "<#2>", "<:a:3>", "<t:9999999999:R>", "</a b:4>", "https://a.b", "javascript:", "<script>"),
)
INLINE = {"br", "em", "strong", "u", "s", "span", "code", "a"}
BLOCKS = {"p", "pre", "blockquote", "ul", "ol"}
ATTRIBUTES = {"class", "dir", "tabindex", "value", "href", "rel", "target"}


def check(typed: str, links: bool) -> None:
    html = to_html(typed, mention=lambda code: as_span(code, dict.fromkeys((1, 2), "<&\x00")), links=links)
    page = ElementTree.fromstring(f"<blockquote>{html}</blockquote>")
    for element in page.iter():
        allowed = {"blockquote": BLOCKS, "ul": {"li"}, "ol": {"li"}}.get(element.tag, INLINE)
        assert {child.tag for child in element} <= allowed
        assert set(element.attrib) <= ATTRIBUTES
        if element.tag == "a":
            assert links
            assert element.attrib["href"].startswith(("http://", "https://"))
    if "|" not in typed:
        assert "secret" not in to_html(f"||{typed} secret||", links=links, cover=lambda html: "")


def try_input(data: bytes) -> None:
    links = data[:1] != b"" and data[0] % 2 == 1
    if data[:1] < b"\x80":
        check("".join(PIECES[byte % len(PIECES)] for byte in data[1:])[:4000], links)
    else:
        check(data[1:].decode(errors="surrogateescape"), links)


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
