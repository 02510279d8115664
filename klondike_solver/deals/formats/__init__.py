"""One module for each file format. Each has `fits` and `read`, and most have `write`."""
