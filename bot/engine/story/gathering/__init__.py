"""Keeping the stored story up with its channel, which feeds the story and does not own it."""
