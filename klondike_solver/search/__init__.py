"""Work that takes several calls of the kernel: a short win, a best score, or a player's move."""
