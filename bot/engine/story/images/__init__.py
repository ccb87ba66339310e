"""Turning an upload into an image that is safe to store: a portrait, or a picture for the book."""
