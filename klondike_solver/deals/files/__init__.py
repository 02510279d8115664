"""Users' files, whatever they hold: bytes to lines, JSON, and what to say about them."""
