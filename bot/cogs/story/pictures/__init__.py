"""Posted pictures: showing a writer theirs, and putting each in the book or taking it out."""
