"""Proofread: going through the story with boxes to tick, for the posts that do not belong in the book."""

from bot.cogs.story.proofreading.offer import under_the_book

__all__ = ["under_the_book"]
