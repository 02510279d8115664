"""The exact search: whether a position can be won, with every card known."""
