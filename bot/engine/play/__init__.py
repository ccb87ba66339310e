"""Whether a move is allowed at a table, and what it does there."""
