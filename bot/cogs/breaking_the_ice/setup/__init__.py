"""From the invitation to the Setting."""
