"""Proofs of loss. Nothing here uses the searches, or any part of them. Start with `checker.py`."""
