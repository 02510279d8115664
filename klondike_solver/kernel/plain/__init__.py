"""The game on plain lists of cards, for the kernel's choices and for exports."""
