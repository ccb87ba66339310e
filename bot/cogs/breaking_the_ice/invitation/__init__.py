"""Inviting a partner, from `/date start` until the game begins."""
