"""The free roller's notation and selection, as pure as the games."""
