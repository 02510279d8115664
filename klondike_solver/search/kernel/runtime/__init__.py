"""What compiled code needs, whatever it computes: decorators, arrays and the cache."""
