"""The calls of a C or JavaScript program."""
