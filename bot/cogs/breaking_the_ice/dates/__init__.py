"""Between Turns, between Dates and at the ending."""
