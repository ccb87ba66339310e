"""The safety tools, and announcing their use with no name."""
