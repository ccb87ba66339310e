"""Sets each side thread as a section of the book. `docs/book.md` gives the rules."""
