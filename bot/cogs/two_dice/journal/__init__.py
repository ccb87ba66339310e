"""What the party knows and carries."""
