"""The commands. Each only builds a question from its options, and shows the answer."""
