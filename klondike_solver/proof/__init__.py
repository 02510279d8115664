"""Proofs of loss. Nothing here shares any code with the searches. Start with `checker.py`."""
