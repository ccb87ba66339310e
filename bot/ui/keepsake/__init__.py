"""The book, for any game: a `Teller` gives blocks, which are set in volumes, each a web page and an EPUB."""
