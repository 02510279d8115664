"""The game as every search sees it: sets of cards, the stock, steps and forced moves."""
