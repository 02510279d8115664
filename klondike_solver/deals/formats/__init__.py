"""One module for each format of position, and the catalogue that chooses among them."""
