"""One module for each file format. Each has `evidence` and `read`, and most have `write`."""
