"""Scripts that make files for the package. Run each as ``python -m tools.NAME``."""
