"""Studies: many deals, under several rule sets, on several workers."""
