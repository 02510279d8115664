"""Proofs of loss that anyone can check: plain Python, which shares nothing with the searches."""
