"""Play without seeing face-down cards. Nothing here is ever told where an unseen card lies."""
