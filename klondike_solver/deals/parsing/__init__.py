"""What the readers share: piles of cards, rule lines, titles, and a position being read."""
