"""What is built on the searches: advice for one game, and studies of many."""
