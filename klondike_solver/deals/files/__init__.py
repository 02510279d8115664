"""Users' files, whatever they hold: bytes to lines, JSON, and safe replacement."""
