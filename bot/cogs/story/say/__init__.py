"""/say, and the messages that show it."""
