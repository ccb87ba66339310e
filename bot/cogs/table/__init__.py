"""What any table offers, whatever its game."""
