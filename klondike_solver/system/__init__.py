"""What the machine can do to any program: run out of memory, fork, or stop in mid-write."""
