"""Contests and Rounds."""
