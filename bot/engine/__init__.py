"""Tables, seats, and the one way in which a move happens."""
