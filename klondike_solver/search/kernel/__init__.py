"""The compiled searches: the only code that knows Numba. docs/search.md is the guide."""
