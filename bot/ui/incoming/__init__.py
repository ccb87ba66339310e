"""From an interaction to the function that handles it."""
