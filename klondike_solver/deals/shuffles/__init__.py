"""From a seed to a deck."""
