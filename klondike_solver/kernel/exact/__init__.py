"""The depth-first search that decides whether a position can be won. Start at loop.py."""
