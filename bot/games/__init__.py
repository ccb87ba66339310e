"""The games' rules, pure: no Discord, SQL, clock or randomness."""
