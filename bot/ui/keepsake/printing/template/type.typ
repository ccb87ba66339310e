// The inputs, and the book's type, ornaments and spacing. Inputs are JSON, and a string is never read as markup.

#let input(name, default) = if name in sys.inputs { json(bytes(sys.inputs.at(name))) } else { default }
#let pictures = input("pictures", (:))
#let (language, ..regions) = input("language", "en").split("-")

#let book = input("body", (children: ()))
#let sections(name) = book.children.filter(section => section.kind == "section." + name)
#let section(name) = sections(name).first()
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }
#let word(id) = plain(section("words").children.find(node => node.id == id))

// Libertinus comes with Typst, and has the Greek and Cyrillic italics that ours lack.
#let serif = ("Source Serif Pro", "Libertinus Serif", ..input("fallbacks", ()))
#let sans = ("Source Sans Pro", ..serif)
#let line-height = 14.6pt
#let (measure-width, measure-height) = (4.05in, 33 * line-height)
#let indent = 1.3em
#let grey = luma(30%)

#let diamond(size) = polygon(fill: black, (0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size))
#let taper(from, to) = polygon(fill: black, (from, 0pt), (to, 0.45pt), (from, 0.9pt))
#let ornament(arm) = box(grid(
  columns: 3, column-gutter: 4pt, align: horizon, taper(arm, 0pt), diamond(4.6pt), taper(0pt, arm),
))
#let double-rule(length) = box(width: length, height: 1.8pt, stroke: (y: 0.4pt))
#let hollow-diamond = box(rotate(45deg, square(size: 5pt, stroke: 0.5pt)))

// Small capitals leave the text as it was typed, for whoever searches the PDF.
#let capitals(body, size: 9.6pt) = text(
  font: sans, size: size, weight: 600, style: "normal", tracking: 0.07em, smallcaps(all: true, body),
)
// Tracking would pull Arabic's joined letters apart.
#let from-the-right = text.with(dir: rtl, tracking: 0em)
#let directed(words) = if regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}]") in words { from-the-right(words) } else { words }
#let ink(node) = if "style" in node { rgb(node.style.split(": ").last()).darken(15%) } else { black }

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
