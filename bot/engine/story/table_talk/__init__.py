"""Telling what the players say to each other from what their characters say and do."""
