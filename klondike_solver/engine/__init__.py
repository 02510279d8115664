"""Translate, load and call the kernel: a position goes in, and a whole answer comes out."""
