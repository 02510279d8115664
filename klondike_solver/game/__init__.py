"""What Klondike is, in plain Python: slow, and meant to be obviously right."""
