"""A position goes in; a verdict and ordinary moves come out."""
