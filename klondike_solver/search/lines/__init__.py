"""Lines of play on the plain game: made from the kernel's steps, tidied, and cut into plays."""
