"""From a position to a layout, and from the steps of a search back to ordinary moves."""
