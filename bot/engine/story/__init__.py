"""Passages: what counts as story, whose it is, and where it goes among the moves."""
