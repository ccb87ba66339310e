"""Breaking the Ice, by Emily Care Boss. Its rules read in the order `setup`, `webs`, `turn`, `dates`."""
