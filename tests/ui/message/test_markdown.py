from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.message.markdown import as_span, to_html
from bot.ui.message.mentions import readable
from bot.ui.message.text import plain


def shown(text, **options):
    html = to_html(text, cover=lambda html: f"[{html}]", **options)
    return html.replace(' dir="auto"', "").replace(' rel="noreferrer" target="_blank"', "")


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("*leans in* hello", "<em>leans in</em> hello"),
        ('*"No,"*she said', '<em>"No,"</em>she said'),
        ("***both*** __under__ ~~gone~~", "<em><strong>both</strong></em> <u>under</u> <s>gone</s>"),
        ("**Ada: **hi", "<strong>Ada: </strong>hi"),
        ("_soft_ snake_case_name", "<em>soft</em> snake_case_name"),
        ("2 * 3 * 4", "2 * 3 * 4"),
        ("* sighs *", "* sighs *"),
        ("-waves- 1.5 miles #1", "-waves- 1.5 miles #1"),
        (r"\*not\* \|\|this\|\| C:\dir", r"*not* ||this|| C:\dir"),
        (r"¯\_(ツ)_/¯", r"¯\_(ツ)_/¯"),
        ("one\ntwo", "one<br/>two"),
        ("    indented", "    indented"),
        (">.< no", "&gt;.&lt; no"),
        ("<b>x</b> &amp; <script>", "&lt;b&gt;x&lt;/b&gt; &amp;amp; &lt;script&gt;"),
        ("`*a* ||b||`", "<code>*a* ||b||</code>"),
        ("a ||*b*|| c", "a [<em>b</em>] c"),
        ("||https://a.example/x|| y", "[https://a.example/x] y"),
        ("https://a.example/_x_/y", "https://a.example/_x_/y"),
        ("[here](https://a.example)", "[here](https://a.example)"),
        ("a\x00\x0b\ufffe\ud800b", "ab"),
    ],
)
def test_a_paragraph_looks_as_it_did_in_discord(typed, html):
    assert shown(typed) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("a\n\nb", "<p>a</p><p>b</p>"),
        ("> a\n> b\nc", "<blockquote><p>a<br/>b</p></blockquote><p>c</p>"),
        ("> a\n>\n> b", "<blockquote><p>a</p><p>b</p></blockquote>"),
        ("a\n>>> b\n\nc", "<p>a</p><blockquote><p>b</p><p>c</p></blockquote>"),
        ("*a\n\nb*", "<p><em>a</em></p><p><em>b</em></p>"),
        ("||a\n\n> b\n- c||", "<p>[a]</p><blockquote><p>[b]</p></blockquote><ul><li>[c]</li></ul>"),
        ("||```\nx\n```||", "<pre>[<code>x</code>]</pre>"),
        ("> ||a\nb ||c||", "<blockquote><p>||a</p></blockquote><p>b [c]</p>"),
        ("## Dawn\n-# later\nthen", '<p class="h2">Dawn</p><p class="small">later</p><p>then</p>'),
        ("3. a\n2. b", '<ol><li value="3">a</li><li value="2">b</li></ol>'),
        ("- a\n  - b\nc", '<ul><li>a</li><li class="nested">b</li></ul><p>c</p>'),
        ("a ```py\n*x* <\n``` b", "<p>a </p><pre><code>*x* &lt;</code></pre><p> b</p>"),
    ],
)
def test_lines_form_blocks_as_in_discord(typed, html):
    assert shown(typed) == html


def test_codes_become_names():
    names = {1: "<Ada>", 2: "inn"}
    typed = "<@1> <@!9> <@&3> <#2> <a:wave_hi:5> <t:86400:D> </table recap:7>"
    assert (
        readable(typed, names) == "@<Ada> @someone @unknown-role #inn :wave_hi: 2 January 1970 /table recap"
    )
    assert (
        shown("<@1>", mention=lambda code: as_span(code, names))
        == '<p><span class="mention">@&lt;Ada&gt;</span></p>'
    )


def test_links_form_only_where_allowed_and_only_to_the_web():
    typed = "[*a*](https://a.example/1) [b](ftp://a.example) https://a.example/2."
    assert shown(typed, links=True) == (
        '<p><a href="https://a.example/1"><em>a</em></a> b '
        '<a href="https://a.example/2">https://a.example/2</a>.</p>'
    )


PIECES = [*'*_~|`\\<>[]()#- \n\na&"\x01', "||", "**", "```", "> ", ">>> ", "1. ", "-# ", "<@1>", "http://a.b"]
typed_text = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(typed_text, st.booleans())
def test_any_text_gives_well_formed_xml_with_only_our_elements(typed, links):
    page = ElementTree.fromstring(f"<p>{to_html(typed, links=links)}</p>")
    ours = {"p", "br", "em", "strong", "u", "s", "span", "code", "pre", "blockquote", "ul", "ol", "li"}
    assert {element.tag for element in page.iter()} <= ours | ({"a"} if links else set())


def test_escaped_text_comes_back_as_it_was_typed():
    typed = "*a* __b__ `c` <#a> [d](https://e.example)"
    assert "".join(ElementTree.fromstring(to_html(plain(typed), links=True)).itertext()) == typed
