"""Lists of moves, in each notation that is read."""
