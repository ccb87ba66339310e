"""The free roller's notation and selection. It has no Discord, SQL or randomness."""
