// The pages, from the half title to the colophon.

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
    let style = words => text(fill: grey, capitals(size: 9pt, directed(words)))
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
  page(centred(pad(top: 8 * line-height, capitals(size: 14pt, directed(word("title"))))))
  page(for node in frontispiece { align(center + horizon, picture(node, measure-width, measure-height)) })
  page(centred({
    v(2fr)
    set-all(section("titles").children)
    spaced(1.5, 1.5, ornament(54pt))
    v(3fr)
    set-all(section("byline").children)
    v(1fr)
  }))
  let dedication = section("dedication").children
  if dedication != () {
    right-hand-page(centred({
      v(1fr)
      set-all(dedication)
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
  binding: if language in ("ar", "he") { right } else { left },
  width: 5.5in, height: 8.5in, header-ascent: 18pt, footer-descent: 18pt,
  margin: (inside: gutter, outside: 5.5in - measure-width - gutter, top: 0.9in, bottom: 7.6in - measure-height),
)
#set text(
  font: serif, size: 10.5pt, top-edge: 0.75em, bottom-edge: -0.25em, number-type: "old-style",
  dir: ltr, lang: language, region: regions.find(region => region.len() == 2), hyphenate: true,
)
#set par(justify: true, linebreaks: "optimized", leading: 4.1pt, spacing: 4.1pt, first-line-indent: indent)
#set par(justification-limits: (spacing: (min: 80%, max: 150%)))
#set strong(delta: 200)
#show heading: none

// A specimen only shows whether some font has each of its characters.
#if "specimen" in sys.inputs { par(justify: false, sys.inputs.specimen) } else { whole-book() }
