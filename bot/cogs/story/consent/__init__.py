"""Each player's yes or no to having their posts kept: asking for it, taking it and showing it."""
