"""What to answer, chosen from several searches. The library and the exports share it all."""
