"""What the players wrote: keeping it, and giving it back as a book."""
