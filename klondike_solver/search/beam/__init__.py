"""The beam search, which makes a win short."""
