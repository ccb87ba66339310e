"""Side threads: how they join a game, `/table threads`, and what they hear of the game."""
