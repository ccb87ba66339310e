"""Rolling actions, ruling on them, and their odds."""
