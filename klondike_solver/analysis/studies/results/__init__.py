"""The CSV file of a study."""
