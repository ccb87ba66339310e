// The print edition. The manuscript comes as JSON, and a string is never read as markup.

#let input(name, default) = if name in sys.inputs { json(bytes(sys.inputs.at(name))) } else { default }
#let pictures = input("pictures", (:))
#let (language, ..regions) = input("language", "en").split("-")

// Libertinus comes with Typst, and has the Greek and Cyrillic italics that ours lack.
#let serif = ("Source Serif Pro", "Libertinus Serif", ..input("fallbacks", ()))
#let sans = ("Source Sans Pro", ..serif)
#let line-height = 14.6pt
#let (measure-width, measure-height) = (4.05in, 33 * line-height)
#let indent = 1.3em
#let grey = luma(30%)

// Ornaments and type

#let diamond(size) = polygon(fill: black, (0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size))
#let taper(from, to) = polygon(fill: black, (from, 0pt), (to, 0.45pt), (from, 0.9pt))
#let ornament(arm) = box(grid(
  columns: 3, column-gutter: 4pt, align: horizon,
  ..if text.dir == rtl { array.rev } else { it => it }((taper(arm, 0pt), diamond(4.6pt), taper(0pt, arm))),
))

// Small capitals leave the text as it was typed, for whoever searches the PDF.
#let capitals(body, size: 9.6pt) = text(font: sans, size: size, weight: 600, tracking: 0.07em, smallcaps(all: true, body))
#let ink(node) = if "style" in node { rgb(node.style.split(": ").last()).darken(15%) } else { black }
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }

// Space is in lines of text.
#let spaced(above, below, ..options, body) = block(
  width: 100%, above: above * line-height + 4.1pt, below: below * line-height + 4.1pt, ..options, body,
)
#let centred(body) = {
  set par(justify: false, first-line-indent: 0pt)
  set text(hyphenate: false)
  align(center, body)
}

// Display type shrinks if it is long, and until its longest word fits.
#let display(node, size, body) = context {
  let words = plain(node).split(regex("[ \u{200b}]|\p{Han}"))
  let widest = calc.max(1pt, ..words.map(word => measure(text(size: size, word)).width))
  let long = if plain(node).clusters().len() > 60 { 0.7 } else { 1 }
  set par(leading: 0.2em)
  text(size: size * calc.min(long, 0.98 * measure-width / widest), body)
}

// An unbreakable block drops what does not fit, so only a short one is kept whole.
#let together(space, most-of-a-page, body) = context {
  let is-short = measure(body, width: measure-width).height < most-of-a-page * measure-height
  spaced(space, space, breakable: not is-short, body)
}

// As large as fits, and never under 300 pixels to the inch.
#let picture(node, most-width, most-height) = {
  let (address, width, height) = pictures.at(node.src)
  let pixel = calc.min(1in / 300, most-width / width, most-height / height)
  let size = "width='" + str(width) + "' height='" + str(height) + "'"
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' " + size + "><image " + size + " href='" + address + "'/></svg>"
  image(bytes(svg), format: "svg", width: width * pixel, height: height * pixel)
}

// The manuscript's elements

#let book = input("body", (children: ()))
#let sections(name) = book.children.filter(section => section.kind == "section." + name)
#let section(name) = sections(name).first()
#let word(id) = plain(section("words").children.find(node => node.id == id))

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
  if "value" in node { node.value + "." } else { "–" }, set-all(node.children),
))
#let member(size) = (node, set-all) => together(2, 0.6, centred({
  show <name>: set text(size: size, fill: ink(node))
  set-all(node.children)
}))
#let typed(node, set-all) = spaced(0.3, 0.3, {
  let is-long = plain(node).clusters().len() > 200
  set par(justify: true, first-line-indent: indent, spacing: 4.1pt) if is-long
  set text(hyphenate: true) if is-long
  align(if is-long { start } else { center }, set-all(node.children))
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
  "span.mention": unstyled,
  "span.emoji": unstyled,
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
  "pre": styled(body => spaced(0.5, 0.5, inset: (x: indent), par(justify: false, body))),
  "ul": styled(spaced.with(0.5, 0.5)),
  "ol": styled(spaced.with(0.5, 0.5)),
  "li": list-item(1),
  "li.nested": list-item(2),
  "div.passage": unstyled,
  "p.speaker": (node, set-all) => spaced(0.9, -0.1, sticky: true, {
    set par(justify: false)
    text(fill: ink(node), hyphenate: false, capitals(set-all(node.children)))
  }),
  "hr.scene-break": (..) => spaced(0.7, 0.3, sticky: true, centred(text(tracking: 0.9em, "***"))),
  "p.ornament": (..) => spaced(1.3, 1.3, sticky: true, centred(context ornament(26pt))),
  "div.aside": styled(body => spaced(0.6, 0.6, inset: (x: indent), centred(text(size: 9.2pt, body)))),
  "header.break": styled(spaced.with(2, 1, sticky: true)),
  "p.label": (node, set-all) => spaced(0.7, 0, sticky: true, centred(
    text(fill: ink(node), capitals(set-all(node.children))),
  )),
  "p.last-words": styled(body => spaced(2, 1, centred(emph(body)))),
  "div.member": member(16pt),
  "div.member.minor": member(12.5pt),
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
    spaced(0.9, 0, context ornament(38pt))
  }))),
  "h2": (node, set-all) => spaced(0.5, 0, display(node, 21pt, set-all(node.children))),
  "h1": (node, set-all) => spaced(1.4, 1, display(node, 30pt, set-all(node.children))),
  "p.subtitle": styled(body => spaced(0, 1.5, text(size: 13pt, style: "italic", body))),
  "p.byline": styled(body => spaced(0, 0.6, text(size: 13pt, body))),
  "p.days": styled(body => spaced(0, 0, text(size: 9pt, fill: grey, body))),
  "p.note": (node, set-all) => par(
    justify: false, first-line-indent: 0pt, spacing: 9pt,
    strong(node.number) + h(0.6em) + set-all(node.children),
  ),
  "div.colophon": styled(body => centred(text(size: 8.8pt, body))),
)

#let set-all(nodes) = for node in nodes {
  if type(node) == str { node } else {
    assert(node.kind in rules, message: "The print template does not know " + node.kind)
    set text(dir: if node.dir == "rtl" { rtl } else { ltr }) if "dir" in node
    set par(linebreaks: "simple") if "quickly" in node
    rules.at(node.kind)(node, set-all)
  }
}

// The pages

#let shortened(words, style) = {
  let letters = words.clusters()
  let fitting = calc.min(letters.len(), 80)
  while measure(style(letters.slice(0, fitting).sum(default: ""))).width > 0.9 * measure-width { fitting -= 4 }
  style(if fitting < letters.len() { letters.slice(0, fitting).join().trim() + "…" } else { words })
}

// The book's title is on the left and the chapter's on the right, but not where a chapter opens.
#let running-head(name, opening) = context {
  let page = here().page()
  if page > locate(opening).page() {
    let style = words => text(fill: grey, capitals(size: 9pt, words))
    centred(shortened(if calc.even(page) { word("title") } else { name }, style))
  }
}
#let folio = context centred(text(size: 9pt, counter(page).display()))

// A heading is only what the contents and the bookmarks find.
#let anchor(name, opening) = place[#heading(name)#opening]
#let numbered-pages(name, opening, body) = page(
  header: running-head(name, opening), footer: folio, numbering: "1", body,
)

#let right-hand-page(body) = {
  pagebreak(to: "odd", weak: true)
  page(body)
}

#let contents() = context {
  v(5 * line-height)
  spaced(0, 2, centred(text(size: 17pt, word("contents"))))
  set par(justify: false)
  for opening in query(heading) {
    let number = counter(page).at(opening.location()).first()
    spaced(0.45, 0.45, inset: (x: indent), link(opening.location(), grid(
      columns: (1fr, 2.2em), align: (start, end + bottom),
      [#opening.body #box(width: 1fr, repeat(gap: 0.45em, justify: false, text(fill: grey, ".")))], str(number),
    )))
  }
}

#let front-matter() = {
  let frontispiece = section("frontispiece").children
  page(centred(pad(top: 8 * line-height, capitals(size: 14pt, word("title")))))
  page(for node in frontispiece { align(center + horizon, picture(node, measure-width, measure-height)) })
  page(centred({
    v(2fr)
    set-all(section("titles").children)
    spaced(1.5, 1.5, context ornament(54pt))
    v(3fr)
    set-all(section("byline").children)
    v(1fr)
  }))
  let dedication = section("dedication").children
  if dedication != () {
    right-hand-page(centred({
      v(1fr)
      pad(x: 2 * indent, emph(set-all(dedication)))
      v(3fr)
    }))
  }
  right-hand-page(contents())
  pagebreak(to: "odd")
  counter(page).update(1)
}

#let spoilers(notes) = {
  right-hand-page(centred({
    anchor(word("spoilers"), <spoilers>)
    v(1fr)
    spaced(0, 1, text(size: 21pt, word("spoilers")))
    emph(word("warning"))
    v(2fr)
  }))
  numbered-pages(word("spoilers"), <spoilers>, set-all(notes))
}

#let whole-book() = {
  set document(title: word("title").replace("\u{200b}", ""), author: word("authors").replace("\u{200b}", ""))
  let (..goes-on, colophon) = section("colophon").children
  let chapters = sections("chapter")
  front-matter()
  for (number, (children, ..)) in chapters.enumerate(start: 1) {
    let (name, ..nodes) = children
    let opening = label("chapter-" + str(number))
    numbered-pages(plain(name), opening, {
      anchor(plain(name), opening)
      set-all(nodes + if number == chapters.len() { goes-on })
    })
  }
  if section("spoilers").children != () { spoilers(section("spoilers").children) }
  // On a left-hand page, so that the number of pages is even.
  pagebreak(to: "even")
  align(bottom, set-all((colophon,)))
}

// A thick book loses more of each page in its binding. The lines keep their length.
#let gutter = 0.76in + 0.14in * calc.min(input("pages", 0) / 300, 1)
#set page(
  width: 5.5in, height: 8.5in, header-ascent: 18pt, footer-descent: 18pt,
  margin: (inside: gutter, outside: 5.5in - measure-width - gutter, top: 0.9in, bottom: 7.6in - measure-height),
)
#set text(
  font: serif, size: 10.5pt, top-edge: 0.75em, bottom-edge: -0.25em, number-type: "old-style",
  lang: language, region: regions.find(region => region.len() == 2), hyphenate: true,
)
#set par(justify: true, linebreaks: "optimized", leading: 4.1pt, spacing: 4.1pt, first-line-indent: indent)
#set strong(delta: 200)
#show heading: none

// A specimen only shows whether some font has each of its characters.
#if "specimen" in sys.inputs { par(justify: false, sys.inputs.specimen) } else { whole-book() }
