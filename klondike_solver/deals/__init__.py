"""Where positions come from: shuffles and files."""
