"""Title and cover: what the writers call their book, its chapters and themselves."""
