"""Call the kernel: a position and limits go in, and a whole answer comes out."""
