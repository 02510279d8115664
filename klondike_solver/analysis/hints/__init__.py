"""What to play now: with every card known, or with only those that a player can see."""
