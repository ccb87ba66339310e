// How each tag and class of the manuscript is set.

// A rule takes the element, and a function that sets a list of children.
#let styled(style) = (node, set-all) => style(set-all(node.children))
#let unstyled = styled(body => body)
#let typed-heading(size) = styled(body => spaced(0.8, 0.2, sticky: true, {
  set par(justify: false)
  text(size: size, weight: 600, hyphenate: false, body)
}))
#let lines(node) = node.children.split((kind: "br", children: ())).filter(line => line != ())
#let list-item(depth) = (node, set-all) => spaced(0, 0, inset: (x: depth * indent), grid(
  columns: (auto, 1fr), column-gutter: 0.5em,
  if "value" in node { node.value + "." } else { "–" },
  { set par(first-line-indent: 0pt); set-all(node.children) },
))
// Under a character's name each label runs into its line, so that the entry stays on one page.
#let run-in(nodes) = nodes.fold((), (done, node) => {
  if node.kind == "p" and done.any(each => each.kind == "h3") and done.last().kind == "p.label" {
    done.slice(0, -1) + ((kind: "labelled line", children: (done.last(), node)),)
  } else { done + (node,) }
})
#let labelled-line((children: (label, value), ..), set-all) = spaced(0.3, 0.3, par(
  capitals(set-all(label.children)) + h(0.7em) + lines(value).map(set-all).join("\u{a0}· "),
))
#let member(size) = (node, set-all) => together(2, 0.68, centred({
  show <name>: set text(size: size, fill: ink(node))
  set-all(run-in(node.children))
}))
#let typed(node, set-all) = spaced(0.3, 0.3, {
  let is-long = plain(node).clusters().len() > 200
  set par(justify: true, first-line-indent: indent, spacing: 4.1pt) if is-long
  set text(hyphenate: true) if is-long
  align(if is-long { start } else { center }, set-all(node.children))
})
// A map is set small enough not to wrap.
#let code-block(node, set-all) = spaced(0.5, 0.5, inset: (x: indent), {
  let columns = node.at("style", default: "").match(regex("--columns: (\\d+)"))
  set text(size: 1em * calc.min(1, 50 / int(columns.captures.first()))) if columns != none
  par(justify: false, set-all(node.children))
})
#let illustration = styled(body => together(1.2, 0.95, centred(body)))

#let rules = (
  "em": styled(emph),
  "cite": styled(emph),
  "strong": styled(strong),
  "b": styled(strong),
  "u": styled(underline),
  "s": styled(strike),
  "bdi": unstyled,
  "br": (..) => linebreak(),
  "code": styled(text.with(font: ("DejaVu Sans Mono", ..serif), size: 0.8em, hyphenate: false, ligatures: false)),
  "spoiler": (node, _) => box(text(fill: grey, capitals(size: 9pt, "[" + word("spoiler") + " " + plain(node) + "]"))),
  // Writers start a paragraph with one new line as often as with two.
  "p": (node, set-all) => lines(node).map(line => par(set-all(line))).join(),
  "p.h1": typed-heading(13pt),
  "p.h2": typed-heading(11.5pt),
  "p.h3": typed-heading(10.5pt),
  "p.small": styled(body => spaced(0.25, 0.25, text(size: 8.8pt, body))),
  "blockquote": styled(body => spaced(0.5, 0.5, inset: (x: 1.5 * indent), text(size: 10pt, body))),
  "pre": code-block,
  "ul": styled(spaced.with(0.5, 0.5)),
  "ol": styled(spaced.with(0.5, 0.5)),
  "li": list-item(1),
  "li.nested": list-item(2),
  "div.passage": unstyled,
  "p.speaker": (node, set-all) => spaced(1, 0.06, sticky: true, {
    set par(justify: false)
    text(fill: ink(node), hyphenate: false, capitals(set-all(node.children)))
  }),
  "hr.scene-break": (..) => spaced(0.7, 0.3, sticky: true, centred(text(tracking: 0.9em, "***"))),
  "p.ornament": (..) => spaced(1.2, 1.2, sticky: true, centred(ornament(26pt))),
  "div.aside": styled(body => spaced(0.6, 0.6, inset: (x: indent), centred(text(size: 9.2pt, body)))),
  "header.break": styled(spaced.with(2, 1, sticky: true)),
  "header.thread": (node, set-all) => spaced(2, 0.7, sticky: true, {
    show <name>: set text(size: 13pt, style: "italic")
    if node.children.first().kind == "h3" { set-all(node.children) } else { centred(hollow-diamond) }
  }),
  "hr.thread-end": (..) => spaced(1.4, 1.4, sticky: true, centred(double-rule(0.45 * measure-width))),
  "p.label": (node, set-all) => spaced(0.7, 0, sticky: true, centred(
    text(fill: ink(node), capitals(set-all(node.children))),
  )),
  "p.last-words": styled(body => spaced(2, 1, centred(emph(body)))),
  "div.member": member(16pt),
  "div.member.minor": member(12.5pt),
  "labelled line": labelled-line,
  "p.portrait": (node, _) => spaced(0, 0.6, sticky: true, centred(
    box(radius: 50%, clip: true, picture(node.children.first(), 1.25in, 1.25in)),
  )),
  "h3": styled(body => spaced(0, 0.3, sticky: true, centred([#text(body)<name>]))),
  "div.typed": typed,
  "div.subtitle": styled(emph),
  "div.subtitle.typed": (node, set-all) => emph(typed(node, set-all)),
  "div.answer": styled(body => spaced(1.8, 1.8, {
    show <name>: set text(size: 12.5pt, style: "italic")
    body
  })),
  "figure": illustration,
  "figure.picture": illustration,
  "figure.web": illustration,
  "figure.arc": illustration,
  "img": (node, _) => box(picture(node, measure-width, 0.72 * measure-height)),
  "figcaption.small": styled(body => spaced(0.4, 0, text(size: 8.8pt, style: "italic", body))),
  "header.chapter": styled(body => spaced(0, 2.4, sticky: true, centred({
    v(5 * line-height)
    body
    spaced(0.9, 0, ornament(38pt))
  }))),
  "h2": (node, set-all) => spaced(0.5, 0, display(node, 21pt, set-all(node.children))),
  "h1": (node, set-all) => spaced(1.4, 1, display(node, 30pt, set-all(node.children))),
  "p.subtitle": styled(body => spaced(0, 1.5, text(size: 13pt, style: "italic", body))),
  "p.byline": styled(body => spaced(0, 0.6, text(size: 13pt, body))),
  "p.days": styled(body => spaced(0, 0, text(size: 9pt, fill: grey, body))),
  "div.dedication": styled(body => pad(x: 2 * indent, emph(body))),
  "p.note": (node, set-all) => par(
    justify: false, first-line-indent: 0pt, spacing: 9pt,
    strong(node.number) + h(0.6em) + set-all(node.children),
  ),
  "div.colophon": styled(body => centred(text(size: 8.8pt, body))),
)

#let set-all(nodes) = for node in nodes {
  if type(node) == str { node } else {
    assert(node.kind in rules, message: "The print template does not know " + node.kind)
    set text(dir: ltr) if "dir" in node
    show: if node.at("dir", default: "") == "rtl" { from-the-right } else { body => body }
    set par(linebreaks: "simple") if "quickly" in node
    rules.at(node.kind)(node, set-all)
  }
}
