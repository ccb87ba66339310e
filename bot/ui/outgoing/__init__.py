"""Sending messages to Discord."""
