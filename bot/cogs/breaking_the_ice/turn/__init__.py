"""A Turn's panel, buttons, forms and odds."""
