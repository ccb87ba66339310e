"""From the genre to the Setting."""
